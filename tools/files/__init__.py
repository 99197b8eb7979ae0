"""Reading and writing the files of the workspace."""

from .actions import append_to_file, append_to_log, list_files, read_file, write_file
from .documents import document_text
from .expenses import total_expenses

__all__ = [
    "append_to_file",
    "append_to_log",
    "document_text",
    "list_files",
    "read_file",
    "total_expenses",
    "write_file",
]
