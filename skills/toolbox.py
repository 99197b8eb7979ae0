"""The tools that a running skill may call: those of the user whom it runs for."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, replace
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.func import entrypoint

from ..quantities.facts import Fact
from ..runtime import run
from ..tools.approval import checkpointer
from ..tools.results import ToolResult
from ..tools.traits import traits_of

Toolbox = Mapping[str, BaseTool]

_toolbox: ContextVar[Toolbox] = ContextVar("toolbox")


@contextmanager
def using(toolbox: Toolbox) -> Iterator[None]:
    """A skill's own text is outside text too, so what its calls send out is held to the same rule."""
    token, current = _toolbox.set(toolbox), run.current()
    trust = replace(current.trust, outside_text=True, given=[*current.trust.given])
    try:
        with run.running(replace(current, trust=trust)):
            yield
    finally:
        _toolbox.reset(token)


def current_toolbox() -> Toolbox:
    return _toolbox.get({})


async def use_tool(name: str, /, **args: Any) -> ToolResult:
    """Call a tool from inside a skill, through the gate. A failure comes back in the result's `error`."""
    from ..tools.gate import call_tool, failed

    if name not in current_toolbox():
        return failed(f"The tool {name} is not available; `surefoot tools` says what switches one on.")
    tool = current_toolbox()[name]
    result = await (_once if checkpointer() and not traits_of(tool).read_only else call_tool)(tool, args)
    if traits_of(tool).lists_links and not result.error:
        vouch_for(result.content)
    return result


async def _once(tool: BaseTool, args: dict[str, Any]) -> ToolResult:
    """A later pause restarts the skill. As its own graph, the change is then read from a checkpoint."""
    from ..tools.gate import as_json, call_tool

    async def change(_: str) -> str:
        return as_json(asdict(await call_tool(tool, args)))

    kept = json.loads(str(await entrypoint()(change).ainvoke(tool.name)))
    return ToolResult(**kept | {"facts": [Fact(**fact) for fact in kept["facts"]]})


def vouch_for(text: str) -> None:
    """For the rest of the skill, count this among the text that no model composed."""
    run.current().trust.given.append(text)
