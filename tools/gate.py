"""The gate that every tool call passes: approval before it, and a failure turned into words after it."""

import asyncio
import hashlib
import json
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tools import BaseTool
from langgraph.config import get_store
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command
from pydantic import ValidationError

from ..quantities.facts import Fact, Unanswerable
from ..runtime import run
from ..runtime.settings import redact
from ..runtime.users import may_use, user_key
from .approval import ask_approval, describe_call, needs_approval
from .results import ToolResult
from .traits import traits_of

EXCERPT_CHARACTERS = 300
NUMBER = re.compile(r"-?\d{1,100}(\.\d{1,100})?")

Invoke = Callable[[], Awaitable[Any]]


async def call_tool(tool: BaseTool, args: dict[str, Any], *, approved: bool = False) -> ToolResult:
    """Run a tool, first pausing for approval if it needs that and the caller has not already got it."""
    if not approved and await asyncio.to_thread(needs_approval, tool, args, run.current().trust):
        [refusal] = ask_approval([(tool.name, args, await asyncio.to_thread(describe_call, tool, args))])
        if refusal:
            return refused(refusal)
    return await run_tool(tool, args)


async def run_tool(
    tool: BaseTool, args: dict[str, Any], invoke: Invoke | None = None, place: str = ""
) -> ToolResult:
    """Run a call that is cleared to run. It never raises for the tool's own faults.

    `place` tells the call from the node's others, where it was approved in an earlier step than this one.
    """
    described, started = traits_of(tool), time.perf_counter()
    run.note("call", tool.name, args=json.loads(as_json(args)))
    try:
        if described.account and not may_use(described.account):
            raise PermissionError(f"Ask the operator to grant you {described.account}.")
        if not described.read_only:
            await _claim(tool.name, args, place)
        result = read_result(
            tool.name, await (invoke() if invoke else _invoke(tool, _without_nulls(tool, args)))
        )
    except GraphBubbleUp:
        raise
    except Exception as error:
        result = replace(failed(_explain(error)), unanswerable=isinstance(error, Unanswerable))
    if not described.pure:
        result = replace(result, content=redact(result.content), whole=redact(result.whole))
    ms = round((time.perf_counter() - started) * 1000)
    run.note(
        "tool", excerpt(result.error or result.content), tool=tool.name, failed=bool(result.error), ms=ms
    )
    return result


def failed(message: str) -> ToolResult:
    message = redact(message)
    return ToolResult(as_json({"error": message}), error=message)


def refused(why: str) -> ToolResult:
    return replace(failed(why), refused=True)


def as_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)


def excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT_CHARACTERS else f"{text[:EXCERPT_CHARACTERS]}…"


def _without_nulls(tool: BaseTool, args: dict[str, Any]) -> dict[str, Any]:
    """Models send null for an argument that they mean to leave out."""
    if None not in args.values():
        return args
    optional = {name for name, field in tool.args.items() if isinstance(field, dict) and "default" in field}
    return {name: value for name, value in args.items() if value is not None or name not in optional}


async def _invoke(tool: BaseTool, args: dict[str, Any]) -> Any:
    if tool.response_format == "content" and not tool.handle_tool_error:
        return await tool.ainvoke(args)
    # Only in this form does such a tool, as MCP's are, tell a failure from a result.
    return await tool.ainvoke({"type": "tool_call", "id": tool.name, "name": tool.name, "args": args})


async def _claim(name: str, args: dict[str, Any], place: str) -> None:
    """Record a change durably before making it: a server repeats the step whose worker died."""
    config = (var_child_runnable_config.get() or {}).get("configurable", {})
    if "thread_id" not in config or (store := get_store()) is None:
        return
    # Only what was saved at the pause is the same in a repeat: a step after it gets a new id.
    tasks = config.get("checkpoint_ns", "").split("|")
    step = as_json([config["thread_id"], [tasks[0], place] if place else tasks, name, args])
    namespace, key = ("claims", user_key()), hashlib.sha256(step.encode()).hexdigest()
    if await store.aget(namespace, key):
        raise RuntimeError(f"{name} was interrupted and is not repeated; check whether it took effect.")
    await store.aput(namespace, key, {"tool": name}, index=False)


def read_result(name: str, value: Any) -> ToolResult:
    match value:
        case ToolResult():
            return value
        case Command():
            return ToolResult("Done.", data=value)
        case Fact():
            return _from_facts([value])
        case [Fact(), *_]:
            return _from_facts(value)
        case ToolMessage(status="error"):
            return failed(value.text)
        case ToolMessage():
            return read_result(name, value.text)
        case {"error": str(message)} if len(value) == 1:
            return failed(message)
    content = str(value) if isinstance(value, str | Decimal) else as_json(value)
    number = content if NUMBER.fullmatch(content) else None
    return ToolResult(content or "(no output)", [Fact(name, redact(excerpt(content)), number)], data=value)


def _from_facts(facts: Sequence[Fact]) -> ToolResult:
    lines = [fact.text for fact in facts] + list(dict.fromkeys(fact.credit for fact in facts if fact.credit))
    return ToolResult("\n".join(lines), facts, data=[fact.as_json() for fact in facts])


def _explain(error: Exception) -> str:
    if isinstance(error, ValidationError):
        problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return f"Invalid arguments. {'; '.join(problems)}."
    if isinstance(error, KeyError) or not str(error):
        return f"{type(error).__name__}: {error}".strip(": ")
    return str(error)[:2000]
