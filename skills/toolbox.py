"""The tools that a running skill may call: those of the user whom it runs for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.tools import BaseTool

from ..tools.results import ToolResult

Toolbox = Mapping[str, BaseTool]

_toolbox: ContextVar[Toolbox] = ContextVar("toolbox")


@contextmanager
def using(toolbox: Toolbox) -> Iterator[None]:
    token = _toolbox.set(toolbox)
    try:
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
    return await call_tool(current_toolbox()[name], args)
