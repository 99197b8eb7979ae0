"""Every tool there is, which of them this user may use, and the few that fit a message."""

import asyncio
import pkgutil
import re
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool, tool

from ..quantities.sentences import split_clauses
from ..runtime.settings import BadSetting, Settings
from ..runtime.users import may_use
from ..runtime.words import stems
from .traits import traits_of

if TYPE_CHECKING:
    from ..runtime.search import SearchIndex

Toolbox = Mapping[str, BaseTool]

TOOLS_OFFERED = 5
FOR_ANYTHING = "run_python"  # no search can tell all that code is good for
CLAUSES_SEARCHED = 3
OTHER_GROUPS = ("trip", "skills", "mcp")
QUERY_CHARACTERS = 400
DOCUMENT = re.compile(r"(?<![\w./:-])[\w./-]+\.(?:txt|md|pdf|docx)\b", re.IGNORECASE)
CORRECT = "correct this: "
# What a message plainly calls for, whatever search makes of its other words.
SIGNS = {
    "fetch_url": re.compile(r"https?://|\bwww\."),
    "read_file": re.compile(r"\w\.(txt|md|csv|tsv|json|pdf|docx|xlsx|log|py|ya?ml|toml)\b", re.IGNORECASE),
    "query_table": re.compile(r"\w\.(csv|tsv|xlsx|jsonl?|parquet)\b", re.IGNORECASE),
    "total_expenses": re.compile(r"\w\.(csv|tsv|xlsx|ofx|qfx|qif)\b", re.IGNORECASE),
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


def group_of(tool: BaseTool) -> str:
    """The module or folder of tools/ that a built-in tool is written in."""
    function = getattr(tool, "coroutine", None) or getattr(tool, "func", None) or tool
    return function.__module__.removeprefix(f"{__package__}.").partition(".")[0]


class Catalogue:
    """The user's own tools, which win a clash of names, and the built-in groups that they keep."""

    def __init__(
        self, tools: Iterable[BaseTool | Callable[..., Any]] = (), builtins: bool | Iterable[str] = True
    ) -> None:
        made = (each if isinstance(each, BaseTool) else tool(each) for each in tools)
        self.own = {each.name: each for each in made}
        self.groups = None if builtins is True else frozenset(builtins or ())
        if self.groups and not self.groups <= (known := {*map(group_of, builtin_tools()), *OTHER_GROUPS}):
            raise ValueError(f"builtins takes True, False or a list of these: {', '.join(sorted(known))}.")

    def keeps(self, group: str) -> bool:
        return self.groups is None or group in self.groups

    async def find(self, name: str) -> BaseTool | None:
        """A built-in tool that code calls by name, unless it was dropped or replaced."""
        tools = (
            self._builtin() if builtin_tools.cache_info().currsize else await asyncio.to_thread(self._builtin)
        )
        return next((each for each in tools if each.name == name and name not in self.own), None)

    async def toolbox(self) -> tuple[dict[str, BaseTool], dict[str, str]]:
        """The tools that the current user may use, and a sentence for each MCP server that is failing."""
        ready = await asyncio.to_thread(lambda: _ready([*self._builtin(), *self.own.values()]))
        if not self.keeps("mcp"):
            return ready, {}
        from .mcp import mcp_tools

        served, problems = await mcp_tools()
        return _ready(served) | ready, problems

    def _builtin(self) -> list[BaseTool]:
        if self.groups == frozenset():
            return []
        return [each for each in builtin_tools() if self.keeps(group_of(each))]


def choose(request: str, toolbox: Toolbox, sent: Container[str] = ()) -> list[str]:
    """The names of the tools that best fit a request, best first. It blocks.

    Each costs tokens, so the list ends early at a tool that is `sent` anyway, or that the request names.
    """
    if all(name in sent for name in toolbox):
        return []
    words = set(re.findall(r"\w+", request[:10_000]))
    plain = [
        name
        for name in toolbox
        if ("_" in name and name in words) or (name in SIGNS and SIGNS[name].search(request))
    ]
    if len(request) > 2 * QUERY_CHARACTERS:  # what is wanted stands at the start or the end of pasted text
        request = f"{request[:QUERY_CHARACTERS]} {request[-QUERY_CHARACTERS:]}"
    index = _index_of(toolbox)
    ranked = index.search(request, k=TOOLS_OFFERED)
    found = list(takewhile(lambda name: name not in sent and name not in plain, ranked))
    found += [FOR_ANYTHING] if found and not plain and FOR_ANYTHING in toolbox else []
    if not set(ranked) <= set(found) and len(clauses := split_clauses(request)) > 1:
        found += [name for clause in clauses[-CLAUSES_SEARCHED:] for name in index.search(clause, k=1)]
    return [name for name in dict.fromkeys(plain + found) if name not in sent]


def plainly_wanted(request: str, toolbox: Toolbox, own: Container[str]) -> tuple[str, dict[str, str]] | None:
    """A call that only reads, and can be made before the model asks for it. It blocks.

    It is of a document that the request names, or of one of the user's tools that takes no arguments,
    fits the request best of all, and shares a word with it.
    """
    if len(request) > QUERY_CHARACTERS:
        return None
    words, paths = set(stems(request)), DOCUMENT.findall(request)
    calls = {
        name
        for name, each in toolbox.items()
        if name in own and _is_harmless(each) and not each.args
        if words & set(stems(f"{name} {each.description}"))
    }
    if len(paths) == 1 and "read_file" in toolbox and "read_file" not in own:
        from .files.disk import readable

        with suppress(ValueError), readable(paths[0]):
            best = _index_of(toolbox).search(request, k=3)
            if "read_file" in best and best[0] != "list_files" and traits_of(toolbox[best[0]]).read_only:
                return "read_file", {"path": paths[0]}
    if not calls or paths:
        return None
    return next(((name, {}) for name in _index_of(toolbox).best(request) if name in calls), None)


def _is_harmless(tool: BaseTool) -> bool:
    return traits_of(tool).read_only and not traits_of(tool).asks


def _index_of(toolbox: Toolbox) -> "SearchIndex":
    return _index(
        tuple((name, each.description, *traits_of(each).examples) for name, each in toolbox.items())
    )


def _ready(tools: Iterable[BaseTool]) -> dict[str, BaseTool]:
    return {each.name: each for each in tools if not unavailable(each)}


@lru_cache(maxsize=16)
def _index(entries: tuple[tuple[str, ...], ...]) -> "SearchIndex":
    from ..runtime.search import SearchIndex

    descriptions = {name: description for name, description, *_ in entries}
    return SearchIndex(descriptions, examples={name: examples for name, _, *examples in entries})
