"""Reading the thread's messages: the one to answer, and as much of the past as a prompt has room for."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage

from ..runtime.budget import clip, count_tokens, prompt_tokens

MESSAGES_REMEMBERED = 12

Messages = Sequence[BaseMessage]


def latest(messages: Messages) -> str:
    """What the user just wrote. Of a message in content blocks, the text."""
    return _text(messages[-1]) if messages and isinstance(messages[-1], HumanMessage) else ""


def answer_id(messages: Messages) -> str:
    """The id of this turn's answer. It follows from the question's, so a resumed run finds it again."""
    return f"{messages[-1].id}-answer" if messages else "answer"


def history(messages: Messages) -> list[BaseMessage]:
    """The words of the latest exchanges, in at most half a prompt."""
    kept: list[BaseMessage] = []
    room = prompt_tokens() // 2
    for message in reversed(_recent(messages)):
        if isinstance(message, HumanMessage | AIMessage) and (text := _text(message)) and room > 50:
            text = clip(text, room)
            kept.append(HumanMessage(text) if isinstance(message, HumanMessage) else AIMessage(text))
            room -= count_tokens(text)
    return kept[::-1]


def instructions(messages: Messages) -> str:
    """What a calling program put in a system message at the head of the conversation."""
    return _text(messages[0]) if messages and isinstance(messages[0], SystemMessage) else ""


def earlier_requests(messages: Messages) -> list[str]:
    return [_text(message) for message in _recent(messages) if isinstance(message, HumanMessage)]


def holds_outside_text(messages: Messages) -> bool:
    """Whether an earlier answer may quote a file, page or tool. One that `merge` did not clear may."""
    answers = (each for each in _recent(messages) if not isinstance(each, HumanMessage | SystemMessage))
    return any(answer.response_metadata.get("outside_text", True) for answer in answers)


def _recent(messages: Messages) -> Messages:
    return messages[-MESSAGES_REMEMBERED - 1 : -1]


def _text(message: BaseMessage) -> str:
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = (block if isinstance(block, str) else block.get("text") for block in blocks)
    # Half a surrogate pair, as a cut emoji leaves, can be neither sent nor stored.
    return "\n".join(text for text in texts if isinstance(text, str)).encode(errors="replace").decode()
