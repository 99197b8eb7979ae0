'''What the gate and the catalogue know about a tool, beyond its schema.

    @traits(read_only=True, online=True, examples=["will it rain in Oslo tomorrow"])
    @tool
    async def get_forecast(place: str) -> list[Fact]:
        """Get the weather forecast for a place."""

A tool returns a `Fact` or a list of them for what it computed or looked up, and plain text or JSON
data otherwise. To fail, it raises; the gate words the failure for the model.
'''

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.tools import BaseTool


@dataclass(frozen=True)
class Traits:
    read_only: bool = False
    """It changes nothing, so it runs without approval."""
    pure: bool = False
    """Its result comes from its arguments alone, so it brings no outside text into the conversation."""
    online: bool = False
    """It needs the network, so it is not offered under SUREFOOT_OFFLINE."""
    examples: Sequence[str] = ()
    """Requests that it serves, for search. The model never sees them."""
    setup: Callable[[], str | None] | None = None
    """Says what would switch it on ("set SUREFOOT_SLACK_TOKEN"), or None once it is ready."""
    account: str | None = None
    """The operator's account that it uses, such as "mail". A server's users need a grant."""
    url_argument: str | None = None
    """The argument that it fetches, through which outside text could send data out."""
    defaults: Callable[[], dict[str, Any]] = dict
    """What the settings put in place of empty arguments, for an approval to show."""
    lists_links: bool = False
    """The URLs in its result are the service's own, and cannot have been composed by the model."""
    asks: Callable[[dict[str, Any]], bool] | None = None
    """Whether a call with these arguments needs approval, though the tool is read-only. It may block."""
    warning: Callable[[dict[str, Any]], str | None] | None = None
    """A sentence for the approval of a call with these arguments. It may block."""


def traits(**given: Any) -> Callable[[BaseTool], BaseTool]:
    """Describe a tool with the fields of `Traits`."""
    described = Traits(**given)

    def describe(tool: BaseTool) -> BaseTool:
        object.__setattr__(tool, "_traits", described)  # `metadata` would be copied into every trace
        return tool

    return describe


def read_only(tool: BaseTool) -> BaseTool:
    """Mark a tool as changing nothing, so that it runs without approval."""
    return traits(read_only=True)(tool)


def calculation(*examples: str) -> Callable[[BaseTool], BaseTool]:
    """A tool whose result comes from its arguments alone, and some requests that it serves."""
    return traits(read_only=True, pure=True, examples=examples)


def lookup(*examples: str, **others: Any) -> Callable[[BaseTool], BaseTool]:
    """A tool that reads from a service on the network, and some requests that it serves."""
    return traits(read_only=True, online=True, examples=examples, **others)


def traits_of(tool: BaseTool) -> Traits:
    return getattr(tool, "_traits", None) or Traits(read_only=(tool.metadata or {}).get("read_only") is True)
