"""What became of the calls that needed approval in a turn that was never finished."""

from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.checkpoint.base import CheckpointTuple
from langgraph.checkpoint.serde.types import INTERRUPT, RESUME
from langgraph.config import get_config

from .approval import checkpointer
from .gate import excerpt

REJECTED = "Your new message rejected the pending {name}; it did not run."
RAN = "Before the last turn was cut short, {name} ran: {result}"
MAY_HAVE_RUN = "The last turn was cut short during {name}, which may have run; check whether it took effect."


async def unfinished_calls() -> list[str]:
    """A sentence for each, from the checkpoints of the turn before this one."""
    if (saver := checkpointer()) is None:
        return []
    thread = {"thread_id": get_config().get("configurable", {})["thread_id"], "checkpoint_ns": ""}
    # This run has written at most two checkpoints of its own so far.
    for saved in [each async for each in saver.alist({"configurable": thread}, limit=3)]:
        for task, _ in _written(saved, INTERRUPT):
            loop = await saver.aget_tuple(
                {"configurable": thread | {"checkpoint_ns": f"tool_calling:{task}"}}
            )
            return list(dict.fromkeys([*_approved(loop), *_waiting(loop)] if loop else _waiting(saved)))
    return []


def _approved(loop: CheckpointTuple) -> list[str]:
    values = loop.checkpoint["channel_values"]
    messages = [
        *values.get("messages", ()),
        *(each for _, some in _written(loop, "messages") for each in some),
    ]
    results = {each.tool_call_id: each.text for each in messages if isinstance(each, ToolMessage)}
    approved = {
        *values.get("approved", ()),
        *(call for _, calls in _written(loop, "approved") for call in calls),
    }
    calls = (call for each in messages if isinstance(each, AIMessage) for call in each.tool_calls)
    return [
        RAN.format(name=call["name"], result=excerpt(results[call["id"]]))
        if call["id"] in results
        else MAY_HAVE_RUN.format(name=call["name"])
        for call in calls
        if call["id"] in approved
    ]


def _waiting(saved: CheckpointTuple) -> list[str]:
    """A pause that was answered, and whose step then never ended, may have led to its call."""
    sentence = MAY_HAVE_RUN if _written(saved, RESUME) else REJECTED
    requests = (pause.value for _, pauses in _written(saved, INTERRUPT) for pause in pauses)
    calls = (call for each in requests if isinstance(each, dict) for call in each.get("action_requests", ()))
    return [sentence.format(name=call["name"]) for call in calls]


def _written(saved: CheckpointTuple, channel: str) -> list[tuple[str, Any]]:
    return [(task, value) for task, name, value in saved.pending_writes or () if name == channel]
