"""Keeping a request within the model's token allowance."""

import json
import re
import string
from collections.abc import Sequence
from typing import Any

from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
)

from . import run
from .words import stems

OUTPUT_TOKENS = 1500  # a reasoning model spends part of this before its first word
MARGIN_TOKENS = 500
ATTACHMENT_TOKENS = 1000
CUT = " […cut to fit]"
LINE = re.compile(r"(?s).{1,200}?(?:\n|\},|\. |\Z)|.{200}")  # or a record of JSON, or a sentence

_COSTLY = (string.digits + string.punctuation + "\n\t").encode()


def count_tokens(text: str) -> int:
    """A slightly high estimate. Tokenizers differ by model and need a download."""
    data = text.encode(errors="replace")
    costly = len(data) - len(data.translate(None, _COSTLY))
    return int(len(data) / 3.8 + costly * 0.4 + (len(data) - len(text)) * 0.2) + 1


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
    files = len(attachments(message)) * ATTACHMENT_TOKENS
    return count_tokens(message.text + calls) + files + 4


def tool_tokens(definitions: Sequence[object]) -> int:
    return count_tokens(json.dumps(definitions, default=str)) if definitions else 0


def attachments(message: BaseMessage) -> list[dict[str, Any]]:
    """The images and files of a user's message."""
    blocks = message.content if isinstance(message, HumanMessage) else ()
    return [block for block in blocks if isinstance(block, dict) and block.get("type") != "text"]


def fit(messages: Sequence[AnyMessage], tokens: int) -> list[AnyMessage]:
    """Cut earlier turns' results, the least relevant first; then the oldest turns; and only then this one."""
    kept = list(messages)
    if (excess := sum(map(message_tokens, kept)) - tokens) <= 0:
        return kept
    first = int(isinstance(kept[0], SystemMessage))
    request = next((n for n in reversed(range(len(kept))) if isinstance(kept[n], HumanMessage)), first)
    wanted = set(stems(kept[request].text[:2000]))
    earlier = [n for n in range(request) if isinstance(kept[n], ToolMessage)]
    excess = _cut(kept, sorted(earlier, key=lambda n: relevance(kept[n].text, wanted)), excess, wanted)
    while request > first and (excess > 0 or not isinstance(kept[first], HumanMessage)):
        excess -= message_tokens(kept.pop(first))
        request -= 1
    if excess > 0:
        run.note("notice", "The request was too large for the model, so part of it was cut.", cut=True)
        _cut(kept, sorted(range(len(kept)), key=lambda n: _last_to_cut(kept[n])), excess, wanted)
    return kept


def relevance(text: str, wanted: set[str]) -> int:
    """How many of these stems a text holds."""
    return len(wanted.intersection(stems(text[:20_000])))


def _cut(messages: list[AnyMessage], order: Sequence[int], excess: int, wanted: set[str]) -> int:
    """Shorten messages in this order, until the excess is gone. Returns what is left of it."""
    for index in order:
        if excess <= 0:
            break
        message = messages[index]
        before, room = count_tokens(message.text), max(count_tokens(message.text) - excess, 60)
        if room < before:
            is_result = isinstance(message, ToolMessage)
            text = _relevant_lines(message.text, room, wanted) if is_result else clip(message.text, room)
            content = [{"type": "text", "text": text}, *files] if (files := attachments(message)) else text
            messages[index] = message.model_copy(update={"content": content})
            excess -= before - count_tokens(text)
    return excess


def _relevant_lines(text: str, tokens: int, wanted: set[str]) -> str:
    """The first line, which may be a header, and then those that best fit the request, in their own order."""
    lines = LINE.findall(text)
    kept, tokens = set(), tokens - 8
    for at in sorted(range(len(lines)), key=lambda at: (at > 0, -relevance(lines[at], wanted))):
        if (tokens := tokens - count_tokens(lines[at])) < 0:
            break
        kept.add(at)
    return "".join(lines[at] for at in sorted(kept)) + CUT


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
