"""Check what a tool is told, and the answer to a calculation."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from .cells import Cell
from .checker import check_reply
from .claims import Sentence
from .evidence import Evidence
from .layout import Layout
from .lookup import Lookup
from .measures import has_fraction, show
from .scope import is_constant
from .shown import is_factor
from .sources import read_source
from .verdicts import Figure

# The numbers in these choose or compute something, and state nothing.
_INSTRUCTIONS = {"query", "sql", "code", "script", "command", "pattern", "path", "url"}
_FORMULA = re.compile(r"(?:[-+*/×÷^%().,\s\d$€£]|\b(?:[a-z]{3,9}(?=\()|x|pi|of)\b)+")


def check_arguments(args: Mapping[str, Any], evidence: Evidence) -> list[Figure]:
    """The wrong and unbacked figures in a call's text, formulas and data. Spans are within an argument."""
    evidence = replace(evidence, calculation=False)
    found = [figure for text in _strings(args) for figure in _in_text(text, evidence)]
    tables = read_source("the call", json.dumps(args, default=str)).tables
    for column in (each for table in tables if not table.is_prose for each in table.amounts):
        # A count, a size or a limit is the model's to choose. Money and rows of data are not.
        if column.name in column.table.rows[0].keys:
            continue  # it is text, and checked above
        if column.measure == "money" or (
            column.table.index and len(column.values) > 1 and column.table.rows[0].keys
        ):
            found += (figure for at in column.values for figure in _in_cell(Cell(column, at), evidence))
    return list(dict.fromkeys(figure for figure in found if figure.status != "backed"))


def unsourced(text: str, evidence: Evidence) -> list[str]:
    """The figures in a calculation's answer that no source gave, even if their shown working is right."""
    figures = _figures(text, replace(evidence, calculation=True))
    return list(
        dict.fromkeys(
            each.text for each in figures if each.status != "backed" or each.source.endswith("worked out")
        )
    )


def _figures(text: str, evidence: Evidence) -> list[Figure]:
    return [figure for verdict in check_reply(text, evidence) for figure in verdict.figures]


def _strings(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case Mapping():
            yield from (
                text for name, each in value.items() if name not in _INSTRUCTIONS for text in _strings(each)
            )
        case list() | tuple():
            yield from (text for each in value for text in _strings(each))
        case _:
            return


def _in_text(text: str, evidence: Evidence) -> Iterator[Figure]:
    if not _FORMULA.fullmatch(text) or re.fullmatch(r"[\d.,$€£]+|[\d/-]{8,10}|-?[\d.]+, ?-?[\d.]+", text):
        yield from _figures(text, evidence) if not re.fullmatch(r"[-\d.,$€£ ]+", text) else ()
        return
    if not (evidence.is_fresh or any(table.amounts for table in evidence.tables)):
        return
    for claim in Sentence(text.translate(str.maketrans("*-/", "×+÷")), Layout()).amounts:
        lookup = Lookup(claim, evidence, [])
        is_rate = is_factor(claim) and has_fraction(claim.value) and claim.value < 10
        if not (lookup.holders or is_rate or is_constant(lookup)):
            worked_out = _figures(f"The total is {claim.value:,f}.", replace(evidence, strict=True))
            if not any(each.status == "backed" for each in worked_out):
                yield Figure(claim.written, claim.span, "unbacked", "no source gives it")


def _in_cell(cell: Cell, evidence: Evidence) -> Iterator[Figure]:
    """A bare number is checked as the line that says what it is: "Oct revenue: 142,700"."""
    column, written = cell.column, f"{cell.value:f}"
    keys = cell.row.keys.values() if len(column.values) > 1 else ()
    label = " ".join([*keys, *sorted(column.words)])
    amount = show(cell.value, column.unit) if column.unit else f"{cell.value:,f}"
    line = f"{label}: {amount}"
    figures = _figures(
        line, replace(evidence, strict=evidence.is_fresh or column.measure == "money" or bool(evidence.data))
    )
    return (
        replace(each, text=written, span=(0, len(written))) for each in figures if each.span[1] == len(line)
    )
