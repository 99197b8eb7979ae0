"""Finding the skills in folders, and noticing when they change."""

import hashlib
import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path

from ..runtime.settings import home
from ..runtime.trust import ADVICE, digest, is_trust_required, is_trusted
from .markdown import LARGEST_FILE, read_skills
from .skill import LIBRARY, Skill

Folder = str | os.PathLike[str]
Stamp = tuple[int, int, int] | None

PROJECT_PLACES = (".agents/skills", "AGENTS.md")
DEEPEST = 8
SKIPPED = {".git", ".venv", "node_modules", "__pycache__"}


class Skills(list[Skill]):
    """The skills of some folders. Given to a graph, the folders are watched for changes."""

    def __init__(self, folders: Iterable[Folder]) -> None:
        folders = list(folders)
        self.folders = [Path(folder).expanduser().absolute() for folder in folders]
        self.problems: list[str] = []
        """A sentence for each file that was skipped."""
        self.stamps: dict[str, Stamp] = {}
        """Every folder and file that was looked at, as it was then."""
        self._visited: set[tuple[int, int]] = set()
        files = (file for folder in self.folders for file in self._files(str(folder), 0))
        super().__init__(_told_apart([skill for file in files for skill in self._read(file)]))
        # The registry looks in these unasked, by these very names. A folder that was asked for is a Path.
        if self and is_trust_required() and any(folder in _project_places() for folder in folders):
            self._withhold_unless_trusted()

    def _withhold_unless_trusted(self) -> None:
        self.stamps |= {str(file): stamp(str(file)) for skill in self for file in _files_of(skill)}
        if not is_trusted("skills", project_skills()[1]):
            self.problems.append(f"The skills in {self.folders[0]} are not trusted as they are now. {ADVICE}")
            self.clear()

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


def project_skills() -> tuple[list[str], str]:
    """The current folder's own skills in words, and a digest of every file that they can open."""
    skills = Skills(map(Path, _project_places()))
    files = {file for skill in skills for file in _files_of(skill)}
    built_in = {skill.name for skill in Skills([LIBRARY])}
    names = [
        f"the skill {each.name}{', in place of the built-in one' * (each.name in built_in)}"
        for each in skills
    ]
    return names, digest((str(file), _fingerprint(file)) for file in files)


def _project_places() -> list[str]:
    """Those that are not the user's own as well, as they are in the home folder."""
    own = {(home() / "AGENTS.md").resolve(), Path("~/.agents/skills").expanduser().resolve()}
    return [place for place in PROJECT_PLACES if Path(place).resolve() not in own]


def _files_of(skill: Skill) -> Iterator[Path]:
    yield from filter(None, [skill.path])
    for folder, inner, names in os.walk(skill.folder) if skill.folder else ():
        inner[:] = set(inner) - SKIPPED
        yield from (Path(folder, name) for name in names)


def _fingerprint(file: Path) -> str:
    if not (file.is_file() and os.access(file, os.R_OK) and file.stat().st_size <= LARGEST_FILE):
        return "unreadable"
    return hashlib.sha256(file.read_bytes()).hexdigest()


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
