"""A model's answer as entries. Whatever is malformed, or has no footing in the story, is dropped."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from math import prod
from typing import Any

from ...quantities.formatting import rounded
from ...quantities.numbers import find_numbers, read_number
from ..categories import CATEGORIES
from ..entries import Entry
from .details import person_named, with_details
from .missed import missed_entry
from .request import RIGHT_CHECK, ROLES, Setting, without_marks

LONGEST_LABEL = 60
LONGEST_TIMES = 40
MOST_PEOPLE = 20
FEW = 31
"""A count up to this may be worked out from words: "me, Ben and his mom", "a fortnight"."""

_FACTOR = re.compile(r"([*/]?)(#?)([\d.]+)")
_LEFT_OUT = {
    "no": "the model read it as not spent or travelled",
    "repeat": "the model read it as counted already",
    "repayment": "the model read it as a repayment",
}


class Answer:
    """What the model said of one part of a story, in which `asked` were marked."""

    def __init__(
        self, data: object, text: str, part: range, asked: Sequence[Entry], setting: Setting
    ) -> None:
        self._data: dict[str, Any] = data if isinstance(data, dict) else {}
        self._text, self._part, self._setting = text, part, setting
        self._found = {entry.id: entry for entry in asked}
        self._labels: dict[int, dict[str, Any]] = {}

    @property
    def is_plausible(self) -> bool:
        """Whether it got the known story right, and labelled no amount that is not there."""
        known = {*self._found, *(label["id"] for label in self._listed("missed", "id"))}
        is_footed = all(label["id"] in known for label in self._listed("amounts", "id"))
        return is_footed and re.sub("[^A-F]", "", str(self._data.get("check"))) == RIGHT_CHECK

    @property
    def recap(self) -> str:
        recap = self._data.get("recap")
        return without_marks(recap).strip() if isinstance(recap, str) else ""

    @property
    def people(self) -> list[str]:
        names = self._data.get("people")
        given = names[:MOST_PEOPLE] if isinstance(names, list) else ()
        return [name for each in given if (name := person_named(each, self._text, self._setting))]

    def entries(self, taken: Sequence[Entry]) -> list[Entry]:
        """Those that it labelled validly, and those that it added. `taken` are all that code found."""
        for label in self._listed("amounts", "id"):
            if label["id"] in self._found and _is_label(label):
                self._labels.setdefault(label["id"], label)
        self._add_missed(taken)
        read = {number: entry for number in self._labels if (entry := self._read(number))}
        return with_details(read, list(self._listed("details")), self._text, self._setting)

    def _listed(self, field: str, key: str = "") -> Iterator[dict[str, Any]]:
        items = self._data.get(field)
        for item in items if isinstance(items, list) else ():
            if isinstance(item, dict) and (not key or type(item.get(key)) is int):
                yield item

    def _add_missed(self, taken: Sequence[Entry]) -> None:
        """Words that code has marked can be read anew only if the model left that mark out."""
        free = {number for number, label in self._labels.items() if label["is"] in _LEFT_OUT}
        spans = [entry.span for entry in taken if entry.id not in free]
        for label in self._listed("missed", "id"):
            if _is_label(label) and (entry := missed_entry(label, self._text, self._part, spans)):
                number = label["id"] if label["id"] not in self._found else min(0, *self._found) - 1
                self._found[number], self._labels[number] = entry, label
                spans.append(entry.span)

    def _read(self, number: int, waiting: tuple[int, ...] = ()) -> Entry | None:
        entry, label = self._found[number], self._labels[number]
        role = label["is"]
        entry = replace(entry, label=_name(label.get("for")) or entry.label, by_model=True, certain=False)
        if role in ("no", "repeat"):
            return replace(entry, counted=False, why=_LEFT_OUT[role])
        if role == "travelled" and entry.kind == "money":
            return None
        worked_out = self._multiplied(entry, label.get("times"), (*waiting, number))
        return worked_out and replace(
            worked_out,
            amount=abs(worked_out.amount) * (-1 if role == "refund" else 1),
            counted=role != "repayment",
            why=_LEFT_OUT.get(role, "the model read it"),
            category=role if role in CATEGORIES and entry.kind == "money" else "",
            payee="?" if role == "repayment" else "",
        )

    def _multiplied(self, entry: Entry, times: object, waiting: tuple[int, ...]) -> Entry | None:
        written = str(times).lower().replace(" ", "").replace("x", "*").replace("×", "*") or "1"
        if len(written) > LONGEST_TIMES or _FACTOR.sub("", written):
            return None
        factors, base = [], None
        for sign, mark, digits in _FACTOR.findall(written):
            if mark:
                base = self._other(digits, waiting)
            factor = (base and abs(base.amount * base.multiplier)) if mark else self._count(digits)
            if not factor:
                return None
            factors.append(1 / factor if sign == "/" else factor)
        multiplier = prod(factors, start=Decimal(1))
        if not _is_percentage(entry):
            return replace(entry, multiplier=multiplier) if multiplier < 10**6 else None
        if base is None or base.kind != "money":
            return entry if entry.unit != "%" else None  # as code worked it out
        rate = (entry.amount if entry.unit == "%" else next(find_numbers(entry.words)).value) / 100
        return replace(entry, amount=rounded(rate * multiplier, 2), unit=base.unit, multiplier=Decimal(1))

    def _other(self, digits: str, waiting: tuple[int, ...]) -> Entry | None:
        number = int(digits) if digits.isdecimal() else None
        if number is None or number not in self._labels or number in waiting or len(waiting) > 3:
            return None
        return self._read(number, waiting)

    def _count(self, digits: str) -> Decimal | None:
        count = read_number(digits)
        is_few = count is not None and count <= FEW and count * 2 % 1 == 0
        return count if is_few or count in self._numbers else None

    @cached_property
    def _numbers(self) -> set[Decimal]:
        return {number.value for number in find_numbers(self._text[self._part.start : self._part.stop])}


def _is_label(label: Mapping[str, Any]) -> bool:
    return label.get("is") in ROLES


def _is_percentage(entry: Entry) -> bool:
    return entry.unit == "%" or bool(re.search(r"(?i)%|per ?cent", entry.words))


def _name(given: object) -> str:
    return " ".join(given.split())[:LONGEST_LABEL] if isinstance(given, str) else ""
