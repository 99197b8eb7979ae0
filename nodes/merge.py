"""Merge joins the replies into one assistant message, the same text that was streamed."""

from langchain_core.messages import AIMessage, UsageMetadata

from ..runtime.conversation import answer_id
from .reply import GAP
from .state import State, Update

NOTHING_SAID = "I have no answer that I can stand behind; try asking in other words."


def merge(state: State) -> Update:
    answer = AIMessage(
        GAP.join(reply["text"] for reply in state["replies"]) or NOTHING_SAID,
        id=answer_id(state["messages"]),
        response_metadata={"outside_text": state["outside_text"], "worded": state["worded"]},
        usage_metadata=_usage(state),
    )
    return {"messages": [answer]}


def _usage(state: State) -> UsageMetadata:
    calls = [step["detail"] for step in state["trace"] if step["kind"] == "model"]
    read, written = (sum(call.get(key) or 0 for call in calls) for key in ("tokens_in", "tokens_out"))
    return UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)
