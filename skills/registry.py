"""Every skill there is, kept fresh, and the few that fit a message. Graphs can share one registry."""

import asyncio
import os
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool

from ..runtime import run
from ..runtime.settings import EnvSettings, home
from .chains.steps import check_chain
from .folders import Folder, Skills, Stamp, stamp
from .shelf import Shelf
from .skill import LIBRARY, Skill
from .toolbox import Toolbox

if TYPE_CHECKING:
    from langchain_core.vectorstores import VectorStore

SKILLS_OFFERED = 3
CHECKED_ALWAYS = 250  # paths, at about 2 µs each; the rest are checked on a thread, every few seconds
SWEEP_SECONDS = 2


class SkillSettings(EnvSettings):
    skills: str = ""
    """More folders, separated as PATH is."""


def standard_places() -> list[str]:
    """Where skills are looked for without being asked. On a clash of names, the earlier wins."""
    listed = [folder for folder in SkillSettings.current().skills.split(os.pathsep) if folder]
    own = home()
    return [".agents/skills", "AGENTS.md", *listed, f"{own}/skills", f"{own}/AGENTS.md", "~/.agents/skills"]


class SkillRegistry:
    """The given skills and folders, then those of the standard places, then the built-in `library`.

    With a `vector_store`, the search index is kept there, and not in each process's memory.
    """

    def __init__(
        self,
        skills: Iterable[Skill | Skills | Folder] | Folder = (),
        *,
        library: bool = True,
        vector_store: "VectorStore | None" = None,
    ) -> None:
        self._library, self._store = [LIBRARY] if library else [], vector_store
        given = [skills] if isinstance(skills, Skills | Skill | str | os.PathLike) else list(skills)
        self._own = [each for each in given if isinstance(each, Skill)]
        self._folders = [str(folder) for each in given for folder in _folders_of(each)]
        for chain in (each for each in self._own if each.steps):
            check_chain(chain)
        self._loading = threading.Lock()
        self._shelf = Shelf([], [])
        self._places: list[str] = []
        self._stamps: list[tuple[str, Stamp]] = []
        self._swept = 0.0

    async def serves(self, message: str, *, prose: bool = False) -> str | None:
        """The name of a skill that clearly serves a message which could pass for prose work or a story.

        Built-in skills are matched by meaning only for `prose`, so that a story loads no search model.
        """
        shelf = await self._fresh()
        name = shelf.called_for(message)
        if not name and shelf.has_own:
            name = await asyncio.to_thread(shelf.meant, message)
        if not name and prose:
            name = await asyncio.to_thread(shelf.meant_built_in, message)
        return name

    async def offer(self, message: str, toolbox: Toolbox) -> list[BaseTool]:
        """The skills that best fit a message, best first, as tools. A built-in one must clearly serve it."""
        from .calling import as_tools

        shelf = await self._fresh()
        return await asyncio.to_thread(lambda: as_tools(shelf.offer(message, SKILLS_OFFERED), toolbox))

    async def named(self, message: str, toolbox: Toolbox) -> tuple[BaseTool, dict[str, Any]] | None:
        """The call that "/name rest…" asks for, if there is such a skill."""
        if not (command := (await self._fresh()).command_in(message)):
            return None
        from .calling import arguments, as_tools

        skill, text = command
        return as_tools([skill], toolbox, final=True)[0], arguments(skill, text)

    def shelf(self) -> Shelf:
        """The skills as they are on disk now. It blocks."""
        with self._loading:
            if self._changed(self._stamps):
                self._load()
            self._swept = time.monotonic()
            return self._shelf

    async def _fresh(self) -> Shelf:
        sweep_is_due = len(self._stamps) > CHECKED_ALWAYS and time.monotonic() > self._swept + SWEEP_SECONDS
        if sweep_is_due or self._changed(self._stamps[:CHECKED_ALWAYS]):
            return await asyncio.to_thread(self.shelf)
        return self._shelf

    def _changed(self, stamps: list[tuple[str, Stamp]]) -> bool:
        return self._places != standard_places() or any(stamp(path) != was for path, was in stamps)

    def _load(self) -> None:
        places = standard_places()
        roots = [os.path.expanduser(place) for place in (*self._folders, *places)]  # noqa: PTH111
        stamps = {root: stamp(root) for root in roots}  # first, so that a new skill is seen at once
        found = [Skills([root]) for root, exists in stamps.items() if exists]
        problems = [problem for each in found for problem in each.problems]
        asked_for = [*self._folders, *SkillSettings.current().skills.split(os.pathsep)]
        missing = [folder for folder in asked_for if folder and not Path(folder).expanduser().exists()]
        problems += [f"There is no skill folder {folder}." for folder in missing]
        for problem in dict.fromkeys(problems):
            if problem not in self._shelf.problems:
                run.note("notice", problem)
        skills = [*self._own, *(skill for each in found for skill in each), *Skills(self._library)]
        self._shelf = Shelf(skills, problems, self._store)
        self._stamps = [*stamps.items(), *(pair for each in found for pair in each.stamps.items())]
        self._places = places


def _folders_of(given: object) -> Iterable[Folder]:
    if isinstance(given, Skill | Skills):
        return given.folders if isinstance(given, Skills) else ()
    if isinstance(given, str | os.PathLike):
        return [given]
    raise TypeError(f"{given!r} is not a skill or a folder; a function needs @skill.")
