"""Merge joins the replies into one assistant message, the same text that was streamed."""

from langchain_core.messages import AIMessage

from .conversation import answer_id
from .state import State, Update

NOTHING_SAID = "I have no answer that I can stand behind; try asking in other words."


def merge(state: State) -> Update:
    text = "\n\n".join(reply["text"] for reply in state["replies"]) or NOTHING_SAID
    metadata = {"outside_text": state["outside_text"]}
    return {"messages": [AIMessage(text, id=answer_id(state["messages"]), response_metadata=metadata)]}
