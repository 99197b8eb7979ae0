"""A recipe: instructions that the model reads and follows, and the files of its folder."""

import os
import re
from itertools import islice
from pathlib import Path

from ..tools.parts import part_of
from ..tools.results import ToolResult
from .markdown import read_instructions, read_text
from .skill import Skill
from .toolbox import Toolbox

FILES_LISTED = 30
TOOLS_UNLOCKED = 5
# Public skills name the tools of other assistants.
COUNTERPARTS = {
    "Read": "read_file",
    "Write": "write_file",
    "Glob": "list_files",
    "WebFetch": "fetch_url",
    "WebSearch": "search_web",
}


def open_recipe(skill: Skill, toolbox: Toolbox, file: str = "", part: int = 1) -> ToolResult:
    """The instructions, or one of the skill's files. It blocks."""
    if file and file.lower() != "skill.md":
        return ToolResult(part_of(read_reference(skill, file), part) or f"{file} is empty.")
    instructions, files = read_instructions(skill) or skill.description, files_of(skill)
    wanted = [COUNTERPARTS.get(name, name) for name in skill.allowed_tools]
    wanted += [word for word in re.findall(r"\w+", instructions) if "_" in word or word == "calculate"]
    lines = [
        f"Instructions of the skill {skill.name}, to follow for this request:",
        part_of(instructions, part),
    ]
    if files:
        lines.append(f"Its files, which this tool reads when given `file`: {', '.join(files)}")
    if any(name.endswith(".py") for name in files):
        lines.append("There is no shell. To run a script, read it and pass its code to run_python.")
        wanted.append("run_python")
    unlocks = [name for name in dict.fromkeys(wanted) if name in toolbox]
    return ToolResult("\n\n".join(lines), unlocks=unlocks[:TOOLS_UNLOCKED])


def read_reference(skill: Skill, file: str) -> str:
    if not (path := _within(skill, file)):
        raise ValueError(f"The skill {skill.name} has no file {file}.")
    try:
        return read_text(path)
    except ValueError as error:
        raise ValueError(f"{file} cannot be read: {str(error).rstrip('.')}.") from None


def files_of(skill: Skill) -> list[str]:
    if not (folder := skill.folder):
        return []
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path != skill.path)
    return sorted(islice((name for name in names if _within(skill, name)), FILES_LISTED))


def _within(skill: Skill, file: str) -> Path | None:
    """The file's real place, if that is in the skill's own folder and not hidden."""
    if not skill.folder:
        return None
    folder, path = (
        Path(os.path.realpath(each, strict=False)) for each in (skill.folder, skill.folder / file)
    )
    if not path.is_relative_to(folder) or any(name[0] == "." for name in path.relative_to(folder).parts):
        return None
    return path if path.is_file() and path == path.resolve() else None
