"""The text of a document: plain text, CSV, PDF, Word or Excel."""

import io
import threading
import zipfile
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import PurePath
from typing import Any, NamedTuple

from ...runtime.extras import missing_extra
from ...runtime.sizes import SIZE_LIMIT, TooLarge
from .disk import read_bytes
from .plain_text import decode
from .sheets import workbook_lines

UNPACKED_LIMIT = 10 * SIZE_LIMIT
OFFICE = "application/vnd.openxmlformats-officedocument"

_reading_pdf = threading.Lock()  # PDFium is not safe on two threads at once


def document_text(path: str, *, approved: bool = False) -> str:
    """The whole text of a file in the workspace. It reads the disk, so call it off the event loop."""
    return text_of(read_bytes(path, approved=approved), path, PurePath(path).suffix)


@lru_cache(maxsize=2)  # each part of a long document is a call of its own
def text_of(data: bytes, name: str, suffix: str) -> str:
    """The text in `data`, read as `suffix` says. `name` is for error messages."""
    form = FORMATS.get(suffix.lower())
    if form is None:
        return decode(data, name)
    if advice := missing_extra(form.module, "documents"):
        raise ValueError(f"To read {name}, {advice}.")
    try:
        with closing(form.read(data)) as lines:
            text = _join_within_limit(lines, name)
    except TooLarge:
        raise
    except Exception as error:  # each reader has its own dozen ways to fail on a damaged file
        raise ValueError(f"{name} cannot be read as {form.title}: {str(error).rstrip('.')}.") from None
    if not text.strip():
        raise ValueError(f"{name} holds no text. Scans and pictures are not read.")
    return text


def _join_within_limit(lines: Iterator[str], name: str) -> str:
    text = io.StringIO()
    for line in lines:
        text.write(line + "\n")
        if text.tell() > SIZE_LIMIT:
            raise TooLarge(f"The text of {name}")
    return text.getvalue()


def _pdf_lines(data: bytes) -> Generator[str]:
    from pypdfium2 import PdfDocument

    with _reading_pdf, closing(PdfDocument(data)) as document:
        for page in document:
            with closing(page):
                yield page.get_textpage().get_text_range().replace("\r\n", "\n").replace("\ufffe", "-")


def _word_lines(data: bytes) -> Generator[str]:
    from docx import Document

    yield from _block_lines(Document(_archive(data)).element.body)


def _block_lines(container: Any) -> Iterator[str]:
    """Paragraphs and table rows in order. python-docx's own text skips tracked insertions and form fields."""
    for block in container:
        match block.tag.rpartition("}")[2]:
            case "p":
                yield "".join(run.text for run in block.xpath(".//w:r[not(ancestor::w:moveFrom)]"))
            case "tr":
                yield "\t".join(" ".join(_block_lines(cell)) for cell in block.tc_lst)
            case _:
                yield from _block_lines(block)


def _excel_lines(data: bytes) -> Generator[str]:
    yield from workbook_lines(_archive(data))


def _archive(data: bytes) -> io.BytesIO:
    """Word and Excel files are zip archives, and a small one can unpack to gigabytes."""
    file = io.BytesIO(data)
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_LIMIT:
            raise ValueError(f"it unpacks to more than {UNPACKED_LIMIT >> 20} MB")
    return file


class Format(NamedTuple):
    title: str
    media_type: str
    module: str
    read: Callable[[bytes], Generator[str]]


FORMATS = {
    ".pdf": Format("a PDF", "application/pdf", "pypdfium2", _pdf_lines),
    ".docx": Format("a Word document", f"{OFFICE}.wordprocessingml.document", "docx", _word_lines),
    ".xlsx": Format("an Excel workbook", f"{OFFICE}.spreadsheetml.sheet", "openpyxl", _excel_lines),
}
