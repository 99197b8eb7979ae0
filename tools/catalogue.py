"""Every tool there is, which of them this user may use, and the few that fit a message."""

import asyncio
import json
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool, tool
from langchain_core.utils.function_calling import convert_to_openai_tool

from ..runtime.budget import clip, count_tokens
from ..runtime.settings import BadSetting, Settings
from ..runtime.users import may_use
from .results import ToolResult
from .traits import traits, traits_of

if TYPE_CHECKING:
    from ..runtime.search import SearchIndex

Toolbox = Mapping[str, BaseTool]

TOOLS_OFFERED = 5
DEFINITION_TOKENS = 1450
QUERY_CHARACTERS = 400
CORRECT = "correct this: "
# What a message plainly calls for, whatever search makes of its other words.
SIGNS = {
    "fetch_url": re.compile(r"https?://|\bwww\."),
    "read_file": re.compile(r"\w\.(txt|md|csv|tsv|json|pdf|docx|xlsx|log|py|ya?ml|toml)\b", re.IGNORECASE),
    "total_expenses": re.compile(r"\w\.(csv|tsv|xlsx)\b", re.IGNORECASE),
}


@cache
def builtin_tools() -> tuple[BaseTool, ...]:
    """The public `@tool` functions of the modules in this folder."""
    folder = str(Path(__file__).parent)
    modules = [import_module(f".{found.name}", __package__) for found in pkgutil.iter_modules([folder])]
    public = (value for module in modules for name, value in vars(module).items() if name[0] != "_")
    return tuple({each.name: each for each in public if isinstance(each, BaseTool)}.values())


def unavailable(tool: BaseTool) -> str | None:
    """What would switch a tool on, or None if it is ready."""
    described = traits_of(tool)
    if described.account and not may_use(described.account):
        return f"ask the operator to grant you {described.account}"
    try:
        if described.setup and (missing := described.setup()):
            return missing
    except BadSetting as error:  # one account's bad setting must not cost the other tools
        return f"{CORRECT}{str(error).rstrip('.')}"
    return "unset SUREFOOT_OFFLINE" if described.online and Settings.current().offline else None


class Catalogue:
    """The built-in tools and the user's own, which win a clash of names."""

    def __init__(self, tools: Iterable[BaseTool | Callable[..., Any]] = ()) -> None:
        self.own = [each if isinstance(each, BaseTool) else tool(each) for each in tools]

    async def find(self, name: str) -> BaseTool:
        """A built-in tool that code calls by name."""
        loaded = builtin_tools.cache_info().currsize
        tools = builtin_tools() if loaded else await asyncio.to_thread(builtin_tools)
        return next(each for each in tools if each.name == name)

    async def toolbox(self) -> tuple[dict[str, BaseTool], dict[str, str]]:
        """The tools that the current user may use, and a sentence for each MCP server that is failing."""
        ready = await asyncio.to_thread(lambda: _ready([*builtin_tools(), *self.own]))
        from .mcp import mcp_tools

        served, problems = await mcp_tools()
        return _ready(served) | ready, problems


async def choose(request: str, toolbox: Toolbox) -> list[str]:
    """The names of the tools that best fit a request, best first."""
    words = set(re.findall(r"\w+_\w+", request[:10_000]))
    plain = [name for name in toolbox if name in words or (name in SIGNS and SIGNS[name].search(request))]
    if len(request) > 2 * QUERY_CHARACTERS:  # what is wanted stands at the start or the end of pasted text
        request = f"{request[:QUERY_CHARACTERS]} {request[-QUERY_CHARACTERS:]}"
    entries = tuple(
        (name, each.description, tuple(traits_of(each).examples)) for name, each in toolbox.items()
    )
    found = await asyncio.to_thread(lambda: _index(entries).search(request, k=TOOLS_OFFERED))
    return list(dict.fromkeys(plain + found))[: max(TOOLS_OFFERED, len(plain))]


def finder(toolbox: Toolbox) -> BaseTool:
    """The tool with which the model looks for more tools."""

    async def find_tools(need: str) -> ToolResult:
        names = await choose(need, toolbox)
        return ToolResult(f"You can now call: {', '.join(names)}." if names else "None found.", unlocks=names)

    return _finder().model_copy(update={"coroutine": find_tools})


def definitions(tools: Sequence[BaseTool]) -> list[dict[str, Any]]:
    """Schemas for as many of the tools, in order, as a request has room for."""
    chosen, room = [], DEFINITION_TOKENS
    for each in tools:
        definition, size = _definition(each)
        if size <= room:
            chosen.append(definition)
            room -= size
    return chosen


def _ready(tools: Iterable[BaseTool]) -> dict[str, BaseTool]:
    return {each.name: each for each in tools if not unavailable(each)}


@lru_cache(maxsize=16)
def _index(entries: tuple[tuple[str, str, tuple[str, ...]], ...]) -> "SearchIndex":
    from ..runtime.search import SearchIndex

    descriptions = {name: description for name, description, _ in entries}
    return SearchIndex(descriptions, examples={name: list(examples) for name, _, examples in entries})


@cache
def _finder() -> BaseTool:
    @traits(read_only=True, pure=True)
    @tool
    async def find_tools(need: str) -> None:
        """Look for more tools, when none of these fits the need."""

    _definition(find_tools)  # so that each turn's copy comes with it
    return find_tools


def _definition(tool: BaseTool) -> tuple[dict[str, Any], int]:
    """The schema and its size. Building one takes a millisecond, so it is kept on the tool."""
    kept = vars(tool).get("_definition")
    if kept is None or kept[0] != tool.description:
        definition = convert_to_openai_tool(tool)
        for description_tokens in (400, 60, 20, 0):
            definition = _shortened(definition, description_tokens)
            if (size := count_tokens(json.dumps(definition))) <= DEFINITION_TOKENS // 2:
                break
        kept = vars(tool)["_definition"] = (tool.description, definition, size)
    return kept[1:]


def _shortened(schema: Any, tokens: int) -> Any:
    if isinstance(schema, list):
        return [_shortened(each, tokens) for each in schema]
    if not isinstance(schema, dict):
        return schema
    short = {key: _shortened(value, tokens) for key, value in schema.items()}
    if isinstance(text := short.get("description"), str):
        room = max(tokens, 60) if "parameters" in short else tokens  # the tool's own matters most
        short["description"] = clip(text, room) if room else ""
    return short
