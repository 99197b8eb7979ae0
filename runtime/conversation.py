"""Reading the thread's messages: the one to answer, the past that the model sees, and what backs a figure."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from .budget import attachments, relevance
from .words import stems

LATEST_TURNS, OLDER_TURNS = 6, 2
MESSAGES_SEARCHED = 200

Messages = Sequence[AnyMessage]


def question(messages: Messages) -> HumanMessage:
    """The message that this turn answers. Only the turn's own tool calls can have followed it."""
    last = next((each for each in reversed(messages) if not _is_a_step(each)), None)
    return last if isinstance(last, HumanMessage) else HumanMessage("")


def text_of(message: AnyMessage) -> str:
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = (block if isinstance(block, str) else block.get("text") for block in blocks)
    # Half a surrogate pair, as a cut emoji leaves, can be neither sent nor stored.
    return "\n".join(text for text in texts if isinstance(text, str)).encode(errors="replace").decode()


def with_text(message: AnyMessage, text: str) -> AnyMessage:
    """The message with these words, beside any images and files that it has."""
    files = attachments(message)
    return message.model_copy(update={"content": [{"type": "text", "text": text}, *files] if files else text})


def answer_id(messages: Messages) -> str:
    """The id of this turn's answer. It follows from the question's, so a resumed run finds it again."""
    return f"{question(messages).id}-answer"


def instructions(messages: Messages) -> str:
    """What a calling program put in a system message at the head of the conversation."""
    return text_of(messages[0]) if messages and isinstance(messages[0], SystemMessage) else ""


def steps_in(messages: Messages) -> list[AnyMessage]:
    """What has followed the user's latest message."""
    return [*takewhile(lambda message: not isinstance(message, HumanMessage), reversed(messages))][::-1]


def earlier(messages: Messages) -> Messages:
    return messages[-MESSAGES_SEARCHED - 1 : -1]


def history(messages: Messages, *, with_tools: bool) -> list[AnyMessage]:
    """The latest turns, and the older ones whose tool results best fit the question."""
    past = earlier(messages)
    starts = [at for at, message in enumerate(past) if isinstance(message, HumanMessage)]
    turns = [past[start:end] for start, end in pairwise([*starts, len(past)])]
    older, wanted = turns[:-LATEST_TURNS], set(stems(text_of(question(messages))[:2000]))
    fits = {
        at: relevance(" ".join(each.text[:2000] for each in turn), wanted)
        for at, turn in enumerate(older)
        if with_tools and any(isinstance(each, ToolMessage) for each in turn)
    }
    recalled = sorted(sorted(filter(fits.get, fits), key=lambda at: (fits[at], at))[-OLDER_TURNS:])
    chosen = [*(older[at] for at in recalled), *turns[-LATEST_TURNS:]]
    return [message for turn in chosen for message in _sendable(turn, with_tools)]


def computed_earlier(messages: Messages) -> list[str]:
    """The parts of earlier answers that code wrote, the latest first."""
    texts = []
    for message in reversed(earlier(messages)):
        if isinstance(message, AIMessage) and "worded" in message.response_metadata:
            edges = [0, *(edge for span in message.response_metadata["worded"] for edge in span), None]
            texts.append(
                "".join(message.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            )
    return [text for text in texts if text.strip()]


def answered_calls(messages: Messages) -> list[AnyMessage]:
    """The tool calls that have their results, with those results. A provider refuses either alone."""
    results = {each.tool_call_id: each for each in messages if isinstance(each, ToolMessage)}
    kept: list[AnyMessage] = []
    for message in messages:
        if isinstance(message, AIMessage) and (
            calls := [c for c in message.tool_calls if c["id"] in results]
        ):
            findings = {"findings": message.response_metadata.get("findings", {})}
            kept.append(AIMessage("", id=message.id, tool_calls=calls, response_metadata=findings))
            kept += [results[call["id"] or ""] for call in calls]
    return kept


def _sendable(turn: Messages, with_tools: bool) -> list[AnyMessage]:
    words = [each for each in turn[1:] if isinstance(each, AIMessage) and not each.tool_calls and each.text]
    steps = answered_calls(turn) if with_tools else []
    return [_cleaned(turn[0]), *steps, *(with_text(each, text_of(each)) for each in words)]


def _cleaned(message: AnyMessage) -> AnyMessage:
    return with_text(message, text_of(message))


def _is_a_step(message: AnyMessage) -> bool:
    return isinstance(message, ToolMessage) or (isinstance(message, AIMessage) and bool(message.tool_calls))
