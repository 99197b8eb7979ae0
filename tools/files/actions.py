"""The file tools. They are synchronous, so they run on a thread and never block the event loop."""

from datetime import datetime
from pathlib import PurePath

from langchain_core.tools import tool

from ...runtime import run
from ..parts import PART_CHARACTERS, part_of
from ..results import ToolResult
from ..traits import traits
from .disk import (
    append_lines,
    folder_entries,
    reads_a_secret,
    replacement_warning,
    secret_warning,
    write_bytes,
)
from .documents import FORMATS, document_text


@traits(
    read_only=True,
    asks=reads_a_secret,
    warning=secret_warning,
    examples=[
        "what does notes.txt say",
        "summarize report.pdf",
        "open contract.docx and find the notice period",
        "which customers are listed in clients.xlsx",
        "show me the contents of data/results.csv",
    ],
)
@tool
def read_file(path: str, part: int = 1) -> str | ToolResult:
    """Read a text, PDF, Word or Excel file."""
    text = document_text(path, approved=True)
    if part == 1 and len(text) > PART_CHARACTERS:
        return ToolResult(part_of(text, part), whole=text)
    return part_of(text, part) or f"{path} is empty."


@traits(
    read_only=True,
    examples=[
        "what files do I have",
        "list the documents in the reports folder",
        "show the contents of this directory",
        "is there a file about the budget here",
        "how big are the files in my workspace",
    ],
)
@tool
def list_files(folder: str = ".", part: int = 1) -> str:
    """List the files in a folder."""
    return part_of("\n".join(folder_entries(folder)), part) or "The folder is empty."


@traits(
    warning=lambda args: replacement_warning(args.get("path")),
    examples=[
        "save this to notes.txt",
        "write a packing list to a file",
        "create todo.md with these three items",
        "put that summary in a document called recap.md",
        "overwrite config.json with the new values",
    ],
)
@tool
def write_file(path: str, content: str) -> str:
    """Create or replace a text file."""
    _require_text_format(path)
    write_bytes(path, content.encode())
    return f"Wrote {path}."


@traits(
    examples=[
        "add milk to shopping.txt",
        "append this line to my notes",
        "put another row at the end of expenses.csv",
        "add a task to todo.md and keep the rest",
        "tack this paragraph onto the draft file",
    ]
)
@tool
def append_to_file(path: str, content: str) -> str:
    """Add lines to the end of a text file."""
    _require_text_format(path)
    append_lines(path, content)
    return f"Added to {path}."


@traits(
    examples=[
        "log that the deploy finished",
        "add an entry to my work log",
        "record with a timestamp that I took my medicine",
        "note in the journal that we reached camp",
        "keep a dated record of this event",
    ]
)
@tool
def append_to_log(message: str, path: str = "log.txt") -> str:
    """Add a line with the current date and time to a log file."""
    _require_text_format(path)
    now = datetime.now(run.preferences().zone).isoformat(timespec="seconds")
    entry = f"{now} {' '.join(message.split())}"  # on one line, so that it cannot pass for two entries
    append_lines(path, entry)
    return f"Added to {path}: {entry}"


def _require_text_format(path: str) -> None:
    if form := FORMATS.get(PurePath(path).suffix.lower()):
        raise ValueError(f"Plain text would not open as {form.title}. End the name in .txt, .md or .csv.")
