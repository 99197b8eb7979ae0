"""Which of a conversation's text is the user's own, and which came from outside."""

from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool

from ..runtime.run import Trust
from .traits import Traits, traits_of


def trust_in(
    messages: Sequence[BaseMessage], toolbox: Mapping[str, BaseTool], before: Trust | None = None
) -> Trust:
    """`before` is what is known of the conversation up to these messages."""
    before = before or Trust()
    said = [typed(message) for message in messages if isinstance(message, HumanMessage)]
    results = [
        (message, traits_of(tool) if (tool := toolbox.get(message.name or "")) else Traits())
        for message in messages
        if isinstance(message, ToolMessage)
    ]
    outside = [(message, described) for message, described in results if not described.pure]
    public = [message for message, each in outside if each.online and not each.account]
    links = [message for message, each in outside if each.lists_links]
    is_quoted = any(map(quotes_outside_text, messages))
    return Trust(
        outside_text=before.outside_text or is_quoted or bool(outside),
        is_private=before.is_private or len(public) < len(outside) or (is_quoted and not public),
        request=said[-1] if said else before.request,
        given=[*before.given, *said, *(each.text for each in links if each.status != "error")],
        public=[*before.public, *(each.text for each in public if each.status != "error")],
    )


def typed(message: BaseMessage) -> str:
    """A user's own words, without any text that was piped in beside them."""
    texts = (
        each if isinstance(each, str) else each.get("text")
        for each in _blocks(message)
        if not _is_outside(each)
    )
    return "\n".join(text for text in texts if isinstance(text, str))


def quotes_outside_text(message: BaseMessage) -> bool:
    """Whether a message holds piped text or a file, or is an answer that is not known to quote none."""
    if isinstance(message, AIMessage):
        return not message.tool_calls and message.response_metadata.get("outside_text", True)
    return isinstance(message, HumanMessage) and any(map(_is_outside, _blocks(message)))


def _blocks(message: BaseMessage) -> list[str | dict[str, Any]]:
    return [message.content] if isinstance(message.content, str) else message.content


def _is_outside(block: str | dict[str, Any]) -> bool:
    if isinstance(block, str):
        return False
    extras = block.get("extras")
    return block.get("type") != "text" or (isinstance(extras, dict) and bool(extras.get("outside_text")))
