"""The tools of estimate-task."""

import re
from collections.abc import Iterator
from decimal import Decimal

from langchain_core.tools import tool
from typing_extensions import TypedDict

from ...ledger.itemise import escape
from ...quantities.facts import Fact
from ...quantities.formatting import format_number
from ...tools.files import document_text
from ...tools.files.disk import folder_entries
from ...tools.results import ToolResult
from ...tools.traits import read_only, traits
from ..folders import DEEPEST, SKIPPED

MOST_FILES, MOST_CHARACTERS = 100, 120_000
PATH = re.compile(
    r"`([^`\n]+)`|(?<![\w./-])"
    r"([\w.-]*/[\w./-]*|[\w.-]+\.[A-Za-z]\w{0,7}\b|[\w-]+(?= (?:folder|directory|package)))"
)


class Subtask(TypedDict):
    subtask: str
    low_hours: Decimal
    high_hours: Decimal


@read_only
@tool
def read_code(task: str) -> ToolResult:
    """Read the files and folders of the workspace that a task names."""
    texts: dict[str, str] = {}
    unread: list[str] = []
    for path in dict.fromkeys(quoted or bare.rstrip(".") for quoted, bare in PATH.findall(task)):
        for file in _files(path, 0) if path.strip("/") else ():
            try:
                texts[file] = document_text(file)
            except ValueError as error:
                unread.append(str(error))
            if len(texts) + len(unread) > MOST_FILES or sum(map(len, texts.values())) > MOST_CHARACTERS:
                raise ValueError(
                    f"That is over {MOST_FILES} files or {MOST_CHARACTERS:,} characters; name less code."
                )
    if not texts:
        raise ValueError(" ".join([*unread[:3], "Name the files or folders that the task touches."]))
    text = "\n\n".join(f"=== {file} ===\n{text}" for file, text in texts.items())
    return ToolResult(f"Read {', '.join(texts)}.", data={"text": text, "read": list(texts), "unread": unread})


@traits(read_only=True, pure=True)
@tool
async def add_up_hours(subtasks: list[Subtask], read: list[str], unread: list[str]) -> ToolResult:
    """Set out the subtasks, with the sum of their ranges."""
    ranges = [sorted([each["low_hours"], each["high_hours"]]) for each in subtasks]
    low, high = (sum(ends, Decimal(0)) for ends in zip(*ranges, strict=True))
    rows = [
        f"| {escape(each['subtask'])} | {_range(*ends)} |"
        for each, ends in zip(subtasks, ranges, strict=True)
    ]
    table = ["| Subtask | Hours |", "|---|---:|", *rows, f"| **Total** | **{_range(low, high)}** |"]
    note = " ".join([f"The ranges are the model's judgement, from {', '.join(read)}.", *unread[:3]])
    facts = [
        Fact("estimate-task", f"{end} estimate: {format_number(hours)} hours", f"{hours:f}", "hour")
        for end, hours in (("Low", low), ("High", high))
    ]
    return ToolResult("\n".join([*table, "", escape(note)]), facts)


def _files(path: str, depth: int) -> Iterator[str]:
    try:
        entries = folder_entries(path) if depth < DEEPEST else []
    except ValueError:  # not a folder; reading it will say if it is not a file either
        yield path
        return
    for entry in entries:
        name = entry[:-1] if entry.endswith("/") else entry.rpartition(" (")[0]
        if name not in SKIPPED:
            yield from _files(f"{path.rstrip('/')}/{name}", depth + 1)


def _range(low: Decimal, high: Decimal) -> str:
    return "–".join(dict.fromkeys([format_number(low), format_number(high)]))


TOOLS = (read_code, add_up_hours)
