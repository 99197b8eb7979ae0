"""What a table's name stands for, and how DuckDB is to read it."""

import csv
import io
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path, PurePath
from uuid import uuid4

from ...ledger.statements import csv_rows
from ...runtime.sizes import SIZE_LIMIT
from ..files.disk import file_names, read_bytes, readable
from ..files.documents import document_text, text_of
from ..files.expenses import giving_way
from ..files.plain_text import decode
from ..files.sheets import split_sheets
from .records import Records, from_cells, from_json

TABLE_BYTES = 1024**3
TIDIED_BYTES = 20 * 1024**2
"""A larger file was written by a program, and DuckDB reads it where it lies."""
TOTAL_LABEL = r"(?i)\W*(\w+ )?(sub.?)?(total[es]?|totaal|sum(me)?|gesamt)( for .*)?\W*"
READERS = {
    ".csv": "read_csv({}, all_varchar = true)",
    ".tsv": "read_csv({}, all_varchar = true)",
    ".json": "read_json({})",
    ".jsonl": "read_json({})",
    ".parquet": "read_parquet({})",
    ".xlsx": "",
}


@dataclass(frozen=True)
class Source:
    file: Path
    scan: str
    """The SQL that reads it."""
    notes: list[str] = field(default_factory=list)
    may_end_in_a_total: bool = False
    """One with no label, which only the typed columns can tell from an item."""


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def short_name(path: str) -> str:
    """ "Sales 2025.csv" is also the table sales_2025."""
    return re.sub(r"\W+", "_", PurePath(path).stem.lower()).strip("_")


def table_files() -> list[str]:
    return [name for name in file_names() if PurePath(name).suffix.lower() in READERS]


def locate(name: str) -> tuple[str, str]:
    """The file that a table's name stands for, and the sheet after its "#". No file, if it is unknown."""
    for path, _, sheet in ((name, "", ""), name.rpartition("#")):
        if PurePath(path).suffix.lower() in READERS:
            return path, sheet
    files = [each for each in table_files() if short_name(each) == short_name(f"{name}.csv")]
    return files[0] if len(files) == 1 else "", ""


def sheet_names(path: str) -> list[str]:
    return list(split_sheets(document_text(path))) if path.lower().endswith(".xlsx") else [""]


def from_file(path: str, sheet: str, scratch: Path, *, approved: bool) -> Source:
    suffix = PurePath(path).suffix.lower()
    with readable(path, approved=approved, limit=TABLE_BYTES) as file:
        if suffix == ".parquet" or (suffix != ".xlsx" and file.stat().st_size > TIDIED_BYTES):
            scan = READERS[suffix].format(literal(file))
            return _without_totals(file, scan) if suffix in (".csv", ".tsv") else Source(file, scan)
    limit = SIZE_LIMIT if suffix == ".xlsx" else TIDIED_BYTES
    return from_plain(*_tidied(read_bytes(path, approved=approved, limit=limit), path, sheet), scratch)


@lru_cache(maxsize=2)  # a table is described to the model, and then queried
def _tidied(data: bytes, path: str, sheet: str) -> tuple[bytes, Records]:
    suffix = PurePath(path).suffix.lower()
    text = text_of(data, path, suffix) if suffix == ".xlsx" else decode(data, path)
    sheets = split_sheets(text) if suffix == ".xlsx" else {"": text}
    if len(sheets) > 1 and sheet not in sheets:
        raise ValueError(f"Name a sheet of {path}: {', '.join(literal(f'{path}#{at}') for at in sheets)}.")
    text = sheets.get(sheet) or "".join(sheets.values())
    try:
        rows = csv.reader(io.StringIO(text)) if suffix == ".xlsx" else csv_rows(text)
        records = from_json(text) if "json" in suffix else from_cells(list(giving_way(rows)))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} cannot be read as a table. {error}") from None
    if records is None:
        raise ValueError(f"{path} holds no rows.")
    return plain(records)


def plain(records: Records) -> tuple[bytes, Records]:
    """The rows as CSV, which takes far less memory, and the rest."""
    width, text = len(records.headings), io.StringIO()
    rows = ((row + [""] * width)[:width] for row in giving_way(records.rows))
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode(errors="replace"), replace(records, rows=[])


def from_plain(rows: bytes, records: Records, scratch: Path) -> Source:
    (file := scratch / f"{uuid4().hex}.csv").write_bytes(rows)
    columns = ", ".join(f"{literal(name)}: 'VARCHAR'" for name in _distinct(records.headings))
    dialect = r"""auto_detect = false, header = false, new_line = '\r\n', quote = '"', escape = '"' """
    return Source(file, f"read_csv({literal(file)}, {dialect}, columns = {{{columns}}})", records.notes)


def _without_totals(file: Path, scan: str) -> Source:
    """A total has an empty cell, is called a subtotal, or is labelled as the last row is."""
    with file.open("rb") as stream:
        stream.seek(max(file.stat().st_size - 10_000, 0))
        last = stream.read().decode(errors="replace").strip("\r\n").rpartition("\n")[2]
    ending = re.split(r"[,;|\t]", last.replace('"', ""))
    label = literal(next(filter(None, ending), ""))
    cells = "coalesce(*COLUMNS(*), '') AS _first, [*COLUMNS(*)] AS _all"
    is_no_shop = f"list_count(_all) < len(_all) OR _first = {label} OR _first ILIKE '%sub%total%'"
    is_total = f"_first ~ '{TOTAL_LABEL}' AND ({is_no_shop})"
    items = f"(SELECT * EXCLUDE (_first, _all) FROM (SELECT *, {cells} FROM {scan}) WHERE NOT ({is_total}))"
    return Source(file, items, ["Any rows of totals are left out."], "" in ending)


def _distinct(headings: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for at, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"column{at}"
        while name.lower() in names:
            name += f"_{at}"
        names[name.lower()] = name
    return list(names.values())
