"""Finding the skills in folders, and noticing when they change."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from .markdown import read_skills
from .skill import Skill

Folder = str | os.PathLike[str]
Stamp = tuple[int, int, int] | None

DEEPEST = 8
SKIPPED = {".git", ".venv", "node_modules", "__pycache__"}


class Skills(list[Skill]):
    """The skills of some folders. Given to a graph, the folders are watched for changes."""

    def __init__(self, folders: Iterable[Folder]) -> None:
        self.folders = [Path(folder).expanduser().absolute() for folder in folders]
        self.problems: list[str] = []
        """A sentence for each file that was skipped."""
        self.stamps: dict[str, Stamp] = {}
        """Every folder and file that was looked at, as it was then."""
        self._visited: set[tuple[int, int]] = set()
        files = (file for folder in self.folders for file in self._files(str(folder), 0))
        super().__init__(_told_apart([skill for file in files for skill in self._read(file)]))

    def _files(self, path: str, depth: int) -> Iterator[str]:
        self.stamps[path] = stamp(path)
        try:
            status = Path(path).stat()
            if (identity := (status.st_dev, status.st_ino)) in self._visited:  # links can form a loop
                return
            self._visited.add(identity)
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except NotADirectoryError:
            yield path
            return
        except OSError as error:
            if self.stamps[path]:
                self.problems.append(f"Skipped the folder {path}: {error.strerror}.")
            return
        for entry in entries:
            if entry.name.lower() == "skill.md" or (depth == 0 and entry.name.lower() == "agents.md"):
                yield entry.path
        for entry in entries:
            if depth < DEEPEST and entry.name not in SKIPPED and os.path.isdir(entry):  # noqa: PTH112
                yield from self._files(entry.path, depth + 1)

    def _read(self, file: str) -> list[Skill]:
        self.stamps[file] = stamp(file)
        try:
            return _parsed(file, self.stamps[file])
        except Exception as error:  # whatever is wrong with one file, the others must load
            self.problems.append(f"Skipped {file}: {str(error).rstrip('.')}.")
            return []


def load_skills(folders: Iterable[Folder] | Folder) -> Skills:
    """The skills in and below these folders. A broken one is logged, listed in `.problems` and skipped."""
    skills = Skills([folders] if isinstance(folders, str | os.PathLike) else folders)
    skills.problems += [f"There is no folder {folder}." for folder in skills.folders if not folder.exists()]
    for problem in skills.problems:
        logging.getLogger("surefoot").warning(problem)
    return skills


def stamp(path: str) -> Stamp:
    """What changes when a file is edited, or when a folder gains or loses an entry."""
    try:
        status = os.stat(path)  # noqa: PTH116 (a third of the time, and this runs on every message)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns ^ status.st_mtime_ns << 1


@lru_cache(maxsize=50_000)
def _parsed(file: str, _: Stamp) -> list[Skill]:
    return read_skills(Path(file))


def _told_apart(skills: list[Skill]) -> Iterator[Skill]:
    """Keep every skill that repeats a name, under its folder's name or a number."""
    taken = {skill.name for skill in skills}
    numbers: dict[str, Iterator[int]] = {}
    for skill in skills:
        if skill.name in numbers:
            name = skill.folder.name if skill.folder else skill.name
            while name in taken:
                name = f"{skill.name}-{next(numbers[skill.name])}"
            taken.add(name)
            yield replace(skill, name=name)
        else:
            numbers[skill.name] = count(2)
            yield skill
