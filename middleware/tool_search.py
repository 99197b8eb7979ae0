"""Many tools at the price of a few: search picks those that fit, with no model call spent on it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from itertools import accumulate, takewhile
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, tool

from ..tools.catalogue import Toolbox, choose
from ..tools.definitions import size_of
from ..tools.results import ToolResult
from ..tools.traits import traits

FOUND_TOKENS = 900  # no further tool joins those that search found, once they take this many

Request = ModelRequest[Any]


@traits(read_only=True, pure=True)
@tool
def find_tools(need: str) -> str:
    """Look for more tools, if none of these fits."""
    return "The tools that best fit are now on offer."


class ToolSearch(AgentMiddleware[Any, Any]):
    """Sends the model the tools that best fit the user's message, and `find_tools` to look for more."""

    def __init__(self, always: Sequence[str] = ()) -> None:
        """`always` names tools to send in every request. They go first, so that a prefix cache holds."""
        self.always, self.tools = always, [find_tools]

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Any]) -> ModelResponse[Any]:
        return handler(self._narrowed(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        return await handler(await asyncio.to_thread(self._narrowed, request))

    def first_choice(self, request: Request, toolbox: Toolbox) -> tuple[Sequence[str], Sequence[str]]:
        """The tools that are always sent, and those that fit this turn."""
        asked = (each.text for each in reversed(request.messages) if isinstance(each, HumanMessage))
        return self.always, choose(next(asked, ""), toolbox, self.always)

    def _narrowed(self, request: Request) -> Request:
        toolbox = {each.name: each for each in request.tools if isinstance(each, BaseTool)}
        toolbox.pop(find_tools.name, None)
        always, chosen = self.first_choice(request, toolbox)
        sent = [toolbox[name] for name in always if name in toolbox]
        names = dict.fromkeys([*_found_since(request, toolbox), *chosen])  # in order of need
        found = [toolbox[name] for name in names if name in toolbox and name not in always]
        sizes = accumulate(map(size_of, found), initial=0)
        found = [each for each, before in zip(found, sizes, strict=False) if before < FOUND_TOKENS]
        offered = [*sent, *([find_tools] if len(sent + found) < len(toolbox) else []), *found]
        return request.override(tools=[*offered, *(each for each in request.tools if isinstance(each, dict))])


def _found_since(request: Request, toolbox: Toolbox) -> list[str]:
    """What the model has looked for in this turn, and what results have pointed to, the latest first."""
    found: list[str] = []
    for step in takewhile(lambda each: not isinstance(each, HumanMessage), reversed(request.messages)):
        if isinstance(step, ToolMessage):
            found += ToolResult.of(step).unlocks
        elif isinstance(step, AIMessage):
            needs = (call["args"].get("need") for call in step.tool_calls if call["name"] == find_tools.name)
            found += [name for need in needs for name in choose(str(need), toolbox)]
    return found
