"""Keeping a request within the model's token allowance."""

import json
import string
from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from .settings import ModelSettings

OUTPUT_TOKENS = 1500  # a reasoning model spends part of this before its first word
MARGIN_TOKENS = 500
CUT = " […cut to fit]"

_COSTLY = (string.digits + string.punctuation + "\n\t").encode()


def count_tokens(text: str) -> int:
    """A slightly high estimate. Tokenizers differ by model and need a download."""
    data = text.encode(errors="replace")
    costly = len(data) - len(data.translate(None, _COSTLY))
    return int(len(data) / 3.8 + costly * 0.4 + (len(data) - len(text)) * 0.2) + 1


def prompt_tokens() -> int:
    """How many tokens the prompt of one request may hold."""
    return max(ModelSettings.current().request_tokens - OUTPUT_TOKENS - MARGIN_TOKENS, 1000)


def clip(text: str, tokens: int) -> str:
    return text if count_tokens(text) <= tokens else _head(text, max(tokens - 8, 1)) + CUT


def in_parts(text: str, tokens: int) -> list[str]:
    """Split text into pieces of at most `tokens`, at line or sentence ends where there are any."""
    parts, start = [], 0
    while start < len(text):
        parts.append(_head(text[start : start + tokens * 4], tokens))
        start += len(parts[-1])
    return parts


def message_tokens(message: BaseMessage) -> int:
    calls = json.dumps(message.tool_calls) if isinstance(message, AIMessage) and message.tool_calls else ""
    return count_tokens(message.text + calls) + 4


def fit(messages: Sequence[BaseMessage], tokens: int) -> list[BaseMessage]:
    """Give up the oldest exchanges first, then the oldest tool results, and only then cut the rest."""
    kept = list(messages)
    excess = sum(map(message_tokens, kept)) - tokens
    first = int(isinstance(kept[0], SystemMessage))
    request = next((n for n in reversed(range(len(kept))) if isinstance(kept[n], HumanMessage)), first)
    while excess > 0 and request > first:
        excess -= message_tokens(kept.pop(first))
        request -= 1
    for index in sorted(range(len(kept)), key=lambda n: _last_to_cut(kept[n])):
        if excess <= 0:
            break
        before = message_tokens(kept[index])
        shorter = clip(kept[index].text, max(before - excess - 4, 60))
        kept[index] = kept[index].model_copy(update={"content": shorter})
        excess -= before - message_tokens(kept[index])
    return kept


def _last_to_cut(message: BaseMessage) -> tuple[bool, bool]:
    return isinstance(message, SystemMessage), not isinstance(message, ToolMessage)


def _head(text: str, tokens: int) -> str:
    head = text[: tokens * 4]
    while (size := count_tokens(head)) > tokens and len(head) > 1:
        head = head[: max(len(head) * tokens // size - 1, 1)]
    if len(head) == len(text):
        return text
    ends = (head.rfind(mark, len(head) // 2) for mark in ("\n", ". ", " "))
    return head[: next((end + 1 for end in ends if end > 0), len(head))]
