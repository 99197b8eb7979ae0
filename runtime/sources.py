"""What in a conversation can back a figure: the user's words, the instructions, and tools' results."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from ..quantities.check import Evidence

COMPUTED_CHARACTERS = 200  # a longer result is data that was looked up, whatever the call's arguments


def evidence_in(messages: Sequence[BaseMessage]) -> Evidence:
    """The model's own earlier words are no source, and neither is what a tool computed from its guess."""
    told = [message.text for message in reversed(messages) if isinstance(message, HumanMessage)]
    instructions = [message.text for message in messages if isinstance(message, SystemMessage)]
    results: list[tuple[str, str]] = []
    guessed: set[str] = set()
    earlier = 0
    for message in messages:
        if isinstance(message, HumanMessage):
            earlier = len(results)
        elif isinstance(message, AIMessage):
            guessed.update(message.response_metadata.get("findings", ()))
        elif isinstance(message, ToolMessage):
            content = whole_result(message)
            if message.tool_call_id not in guessed or len(content) > COMPUTED_CHARACTERS:
                results.append((message.name or "a tool", content))
    texts = [*told[:1], *instructions]
    return Evidence(texts=texts, earlier=told[1:], results=results, recent=len(results) - earlier)


def whole_result(message: ToolMessage) -> str:
    """All that a tool returned, where the model was shown only a preview of it."""
    whole = message.artifact.get("rows") if isinstance(message.artifact, dict) else None
    return whole if isinstance(whole, str) else message.text
