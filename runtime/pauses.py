"""What the run's checkpointer knows about pauses for approval."""

from typing import Any

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.config import get_config


def checkpointer() -> BaseCheckpointSaver[Any] | None:
    """The saver of the running graph, whether it was compiled in or the server supplied it."""
    config = var_child_runnable_config.get() or {}
    return config.get("configurable", {}).get("__pregel_checkpointer")


async def abandoned_calls() -> list[str]:
    """The tools that were waiting for approval when this run's message arrived instead."""
    if (saver := checkpointer()) is None:
        return []
    thread = {"thread_id": get_config().get("configurable", {})["thread_id"], "checkpoint_ns": ""}
    # This run has written at most two checkpoints of its own so far.
    recent = [saved async for saved in saver.alist({"configurable": thread}, limit=3)]
    for task, pauses in (found for saved in recent for found in _pauses_in(saved)):
        # A pause that was answered, in a turn cut short since, is told by the inner loop having moved on.
        loop = await saver.aget_tuple({"configurable": thread | {"checkpoint_ns": f"tool_calling:{task}"}})
        if loop is None or _pauses_in(loop):
            requests = [pause.value for pause in pauses if isinstance(pause.value, dict)]
            return [call["name"] for request in requests for call in request.get("action_requests", ())]
    return []


def _pauses_in(saved: CheckpointTuple) -> list[tuple[str, Any]]:
    writes = saved.pending_writes or ()
    return [(task, pauses) for task, channel, pauses in writes if channel == "__interrupt__"]
