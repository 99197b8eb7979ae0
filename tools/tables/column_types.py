"""Gives columns of text their types. A column gets one only if every cell fits it or stands for no value."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...ledger.statements.cells import decimal_mark, read_day, read_figure
from ...ledger.statements.vocabulary import OVER_FIGURES, Role, role_of, words_of
from .sources import literal, quoted

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

ROWS_SAMPLED = 200
MOST_DIGITS, MOST_DECIMALS = 18, 8
BLANKS = ("", "-", "–", "n/a", "N/A", "#N/A", "NA", "null", "NULL", "NaN", "nan")
EITHER_WAY = re.compile(r"^[^$£\d]*\d{1,3}[.,]\d{3}\D*$")  # unless a sign says that it is English
SERIAL_DAY = re.compile(r"[34]\d{4}(\.\d+)?")  # 1982 to 2036
TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
SPELLED = ("%d %b {}", "%d-%b-{}", "%d %B {}", "%b %d, {}", "%B %d, {}", "%b %d {}")


class Reading(NamedTuple):
    """One way to read a column, in SQL that gives NULL for a cell that does not fit."""

    column: str
    sql: str
    type: str
    first: str = ""
    """For a date such as 03/04/2025: "day" or "month"."""
    notes: Sequence[str] = ()


def typed_columns(connection: "DuckDBPyConnection", scan: str) -> tuple[str, list[str]]:
    """The select list that gives a scan its types, and what the reader should know of it."""
    kinds = {name: kind for name, kind, *_ in connection.execute(f"DESCRIBE FROM {scan}").fetchall()}
    loose = [name for name, kind in kinds.items() if kind in ("VARCHAR", "DOUBLE", "FLOAT")]
    sample = connection.execute(
        f"SELECT {', '.join([*map(_text, loose), '1'])} FROM {scan} LIMIT {ROWS_SAMPLED}"
    )
    cells = dict(zip(loose, zip(*sample.fetchall(), strict=True), strict=False))
    usual = decimal_mark(
        figure for each in cells.values() for cell in each if (figure := read_figure(cell or ""))
    )
    readings = [each for name in cells for each in _readings(name, list(filter(None, cells[name])), usual)]
    checks = ", ".join(["1", *map(_check, readings)])
    _, *found = connection.execute(f"SELECT {checks} FROM {scan}").fetchall()[0]
    chosen: dict[str, str] = {}
    notes = []
    for reading, (misfit, blanks, blank, digits, decimals) in zip(readings, found, strict=True):
        cells[reading.column] += (misfit,)  # it may lie past the sample
        if misfit or (
            reading.type == "DECIMAL" and (digits + decimals > MOST_DIGITS or decimals > MOST_DECIMALS)
        ):
            continue
        if reading.column not in chosen:
            exact = f"DECIMAL({MOST_DIGITS}, {decimals})" if decimals else "BIGINT"
            chosen[reading.column] = (
                f"({reading.sql})::{exact if reading.type == 'DECIMAL' else reading.type}"
            )
            notes += reading.notes
            skipped = f"has no value in {blanks:,} of its rows ({blank!r}), which sums and averages skip."
            notes += [f"{reading.column} {skipped}"] * bool(blanks)
        elif reading.first:
            notes.append(f"The dates in {reading.column} could also be read with the {reading.first} first.")
    for name in cells.keys() - chosen.keys():
        odd = [cell for cell in cells[name] if cell and not read_figure(cell)]
        if odd and len(odd) * 2 < sum(map(bool, cells[name])):
            notes.append(f"{name} is read as text, since it holds {odd[0][:30]!r}.")
    plain = {name: f"nullif(trim({quoted(name)}), '')" for name, kind in kinds.items() if kind == "VARCHAR"}
    return ", ".join(f"{(plain | chosen).get(name, quoted(name))} AS {quoted(name)}" for name in kinds), notes


def _text(name: str) -> str:
    cell = f"trim({quoted(name)}::VARCHAR)"
    return f"CASE WHEN {cell} IN ({', '.join(map(literal, BLANKS))}) THEN NULL ELSE {cell} END"


def _check(reading: Reading) -> str:
    """A misfit; how many cells stand for no value, and one; the most digits before and after the point."""
    text, cell = _text(reading.column), f"nullif(trim({quoted(reading.column)}::VARCHAR), '')"
    blanks = f"count({cell}) - count({text}), max(if({text} IS NULL, {cell}, NULL))"
    sizes = [f"max(length(split_part({reading.sql}, chr(46), {at})))" for at in (1, 2)]
    digits = ", ".join(sizes) if reading.type == "DECIMAL" else "0, 0"
    return f"row(max(if({reading.sql} IS NULL, {text}, NULL)), {blanks}, {digits})"


def _readings(name: str, cells: list[str], usual_mark: str) -> list[Reading]:
    """Those that the first cells suggest, the likeliest first."""
    text, figures = _text(name), [figure for cell in cells if (figure := read_figure(cell.rstrip("%")))]
    is_dated = role_of(name, OVER_FIGURES) is Role.DATE and len(words_of(name)) < 3  # not "Sales to date"
    if cells and is_dated and all(map(SERIAL_DAY.fullmatch, cells)):
        day = f"DATE '1899-12-30' + try_cast(split_part({text}, '.', 1) AS USMALLINT)"
        return [Reading(name, day, "DATE", notes=[f"{name} is read as a spreadsheet's count of days."])]
    if cells and len(figures) == len(cells) and not any(re.match(r"0\d|\+\d{9}", cell) for cell in cells):
        marks = {figure.mark for figure in figures} - {""} | {"%" for cell in cells if "%" in cell}
        if len(marks) > 1:  # several currencies must not be summed
            return []
        mark, point = "".join(marks), decimal_mark(figures) or usual_mark or "."
        notes = [f"{name} is in {mark}."] if mark else []
        if not (decimal_mark(figures) or usual_mark) and (unclear := [*filter(EITHER_WAY.search, cells)]):
            notes.append(f"In {name}, as in {unclear[0]}, a point marks decimals and a comma thousands.")
        exact = Reading(name, _number(text, mark, point), "DECIMAL", notes=notes)
        is_long = any(re.search(rf"\.\d{{{MOST_DECIMALS}}}|\d[eE]", cell) for cell in cells)
        return [exact, *[Reading(name, f"try_cast({text} AS DOUBLE)", "DOUBLE")] * is_long]
    kind = "TIMESTAMP" if any(":" in cell for cell in cells) else "DATE"
    orders = ["day", "month"] if usual_mark == "," else ["month", "day"]
    orders = [first for first in orders if cells and all(read_day(cell, first == "day") for cell in cells)]
    if orders and re.match(r"\d{4}", cells[0]):
        return [Reading(name, f"try_cast({text} AS TIMESTAMP)", kind)]
    if len(orders) > 1 and not re.match(
        r"\d+[-/]\d", cells[0]
    ):  # the month is a word, or dots follow the day
        orders = ["day"]
    return [Reading(name, _date(text, first), kind, first) for first in orders]


def _number(text: str, mark: str, point: str) -> str:
    """The cell as "-1234.50", from "(1,234.50)" or "-1.234,50 €"."""
    group = "," if point == "." else "."
    bare = f"regexp_replace(replace({text}, {literal(mark or '+')}, ''), '[\\s\u00a0\u202f''’+]', '', 'g')"
    written = rf"[-−(]?(\d+|\d{{1,3}}([{group}]\d{{2,3}})*[{group}]\d{{3}})?([{point}]\d+)?[-)]?"
    digits = f"nullif(replace(regexp_replace({bare}, '[^0-9{point}]', '', 'g'), ',', '.'), '')"
    sign = f"if(regexp_matches({text}, '[-−(]'), '-', '')"
    return rf"""CASE WHEN regexp_full_match({text}, '-?\d+([{point}]\d+)?') THEN replace({text}, ',', '.')
        WHEN regexp_full_match({bare}, '{written}') THEN {sign} || {digits} END"""


def _date(text: str, first: str) -> str:
    order = "%d/%m" if first == "day" else "%m/%d"
    days = [*(order.replace("/", gap) + gap + "{}" for gap in "/.-"), *SPELLED]
    formats = [day.format(year) + time for time in TIMES for day in days for year in ("%y", "%Y")]
    return f"try_strptime({text}, [{', '.join(map(literal, formats))}])"
