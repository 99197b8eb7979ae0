"""Read a source into cells, whether it is JSON, CSV, a Markdown table or prose."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from ..currencies import CODES
from ..dates import MONTHS
from ..sentences import sentence_spans
from .cells import RESULT, Row, Source, Table
from .claims import MIXED, Sentence
from .layout import Layout, pieces
from .measures import NAMING, as_date, date_digits, unit_called, unit_of_field
from .records import DEEPEST, Record, as_list, fields, split_grids, split_json
from .words import GRAMMAR, NO_WORDS, PLAIN, QUANTITY, TOTAL, Words, date_words, field_words, times, words

_NUMBER = re.compile(r"[-+]?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d\d?)?")
_ISO = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d).{0,20})?)?")
_NAMING_FIELD = re.compile(r"(?:^|[\W_])(?i:ids?|zip|code|sku|phone|year|date|period|quarter|four)$|[a-z]Id$")
_SERIAL = re.compile(r"\b[\w-]*\d{3}[\w-]*")
_SCALES = {"k": 3, "thousand": 3, "million": 6, "mn": 6, "billion": 9, "bn": 9}
_NOT_MONEY = QUANTITY | words("item order seat rate number")

Path = tuple[str, ...]


def read_source(name: str, text: str) -> Source:
    """A thread's sources come back at every turn, so each is read once. Few long ones are kept."""
    return (_read_long if len(text) > 20_000 else _read_short)(name, text)


def _read(name: str, text: str) -> Source:
    reader = Reader(name)
    reader.text(text.strip("\ufeff \r\n"), (), NO_WORDS)
    return reader.source


_read_short, _read_long = lru_cache(maxsize=512)(_read), lru_cache(maxsize=16)(_read)


class Reader:
    def __init__(self, name: str) -> None:
        self.source = Source(name)
        self._tables: dict[Path | None, Table] = {}
        self._lists = 0

    def text(self, text: str, path: Path, names: Words) -> None:
        values, text = ([Decimal(text)], "") if _NUMBER.fullmatch(text) else split_json(text)
        self.data(values[0] if len(values) == 1 else values, path, Row(names, {}), {})
        grids, prose = split_grids(text)
        for grid in grids:
            self.data(grid, (*path, str(len(self._tables))), Row(names | words(prose[:400]) - PLAIN, {}), {})
        self._prose(prose, names)

    def data(self, data: Any, path: Path, parent: Row, units: dict[str, str]) -> None:
        self._lists += 1
        family, rows = self._lists, list[Row]()
        for each in as_list(data) if len(path) < DEEPEST else ():
            if isinstance(each, list):
                self.data(each, (*path, ""), parent, units)
            else:
                rows.append(row := Row(parent.words, {}, family))
                self._record(each if isinstance(each, dict) else {"": each}, path, row, units)
        # A word that is some row's own key tells the rows apart, even if their parent has it too.
        own = [words(" ".join(row.keys.values())[:200]) for row in rows] if parent.words else []
        contested = parent.words & NO_WORDS.union(*own)
        for row, keys in zip(rows, own, strict=False):
            row.words, row.keys = row.words - (contested - keys), row.keys or parent.keys

    def _record(self, record: Record, path: Path, row: Row, units: dict[str, str]) -> None:
        table, found, inherited = self._table(path), list(fields(record)), row.words
        table.rows.append(row)
        units = units | dict(_declared_units(found))
        if not any("max" in name for name, _ in found) and any(name.endswith("_min") for name, _ in found):
            units["low"] = "minute"  # with no maximum beside it, "min" is no minimum
        if units and any("cent" in field_words(name) for name, _ in found):
            units["the coin"] = "cent"  # beside a field in cents, one that is not is no money
        self.source.currencies.update(CODES.intersection(units.values()))
        nested = [(name, raw) for name, raw in found if isinstance(raw, list) or _is_text(raw)]
        for name, raw in found:
            if raw is True:
                row.words |= field_words(name)
            elif raw is not None and raw is not False and not isinstance(raw, list) and not _is_text(raw):
                is_serial = isinstance(raw, str) and len(raw) > 7 and raw.isdecimal() and [*record] == [""]
                self._field(table, "id" if is_serial else name, str(raw), units)
        label = words(next(iter(row.keys.values()), "")[:30])
        row.is_total = len(table.rows) > 2 and bool(label & TOTAL) and label <= PLAIN
        for name, raw in nested:
            if isinstance(raw, list):
                self.data(raw, (*path, name), row, units)
            elif len(path) < DEEPEST:
                self.text(raw, (*path, name), row.words | field_words(name))
                row.words |= words(raw[:200]) - GRAMMAR - inherited

    def _field(self, table: Table, name: str, written: str, units: dict[str, str]) -> None:
        row, value = table.rows[-1], _read_value(written)
        if written.isdecimal() and _NAMING_FIELD.search(name):
            when = (
                Decimal(written) * 10_000
                if len(written) == 4 and field_words(name) & words("year date period")
                else 0
            )
            value = _Value((), words(f"q{written}" if "quarter" in name.lower() else written), Decimal(when))
        elif name.lower() == "month" and written.isdecimal() and 0 < int(written) < 13:
            value = _Value((), _with_periods(words(MONTHS[int(written) - 1].title())))
            written = MONTHS[int(written) - 1].title()
        if value.key or not value.amounts:
            row.keys[name], row.words, row.when = written, row.words | value.key, row.when or value.when
            is_code = not (value.when or value.amounts or times(value.key) == value.key)
            self.source.codes.update(() if value.when else _SERIAL.findall(written[:60]))
            self.source.codes.update([written] if is_code and MIXED.fullmatch(written) else ())
        names = field_words(name) or table.words | words("result answer")
        for amount, unit in value.amounts:
            unit, worth = (unit, 1) if unit else _unit_of(name, tuple(units.items()))
            table.add(name or RESULT, names, unit, amount * worth if worth != 1 else amount)

    def _prose(self, text: str, names: Words) -> None:
        layout = Layout()
        for raw in (each for span in sentence_spans(text) for each in pieces(text[span.start : span.stop])):
            layout.enter(raw)
            # Number words matter in what a person says, and are too slow to seek in a long page.
            sentence = Sentence(raw if len(text) < 2000 or re.search(r"\d", raw) else "", layout)
            self.source.codes.update(claim.written for claim in sentence.claims if claim.kind == "code")
            self._sentence(sentence, names)
            layout.leave(raw, sentence.words or words(raw[:200]), bool(sentence.amounts))

    def _sentence(self, sentence: Sentence, names: Words) -> None:
        """A terse line such as "Monday: high 4°C, low 1°C" is a row. In other prose each figure is one."""
        colon = sentence.wording.find(": ", 0, 60) + 1
        label, claims = (
            sentence.words_in(0, colon) - GRAMMAR,
            [each for each in sentence.claims if each.kind not in ("code", "rank")],
        )
        own = {claim: claim.subject.layers[0] - label for claim in claims}
        is_row = (
            label
            and len(sentence.amounts) > 1
            and all(len(each) < 4 for each in own.values())
            and len({(own[c], c.unit) for c in claims}) == len(claims)
        )
        for claim in claims:
            table = self._table(("", "") if is_row else None)
            if not is_row:
                said = own[claim].union(names, label, *sentence.layout.above()[-1:]) - (PLAIN - TOTAL)
                table.rows.append(
                    Row(said, {"": sentence.text[max(0, claim.span[0] - 50) : claim.span[1] + 30].strip()})
                )
            elif claim is claims[0]:
                table.rows.append(Row(label | names, {"": sentence.text[: colon - 1].strip("\r\n -")}))
            name = " ".join(sorted(own[claim])) or claim.kind if is_row else ""
            table.add(name, own[claim] if is_row else NO_WORDS, claim.unit, claim.value)

    def _table(self, path: Path | None) -> Table:
        """The table of the records at a path, or with no path that of the prose."""
        if path not in self._tables:
            nouns = [self.source.name, *(part for part in path or () if part and not part.isdecimal())]
            self._tables[path] = Table(self.source.name, field_words(nouns[-1]), is_prose=path is None)
            self.source.tables.append(self._tables[path])
        return self._tables[path]


def _is_text(raw: object) -> bool:
    is_long = isinstance(raw, str) and (raw.count(" ") > 6 or "\n" in raw or raw.startswith(('{"', "[{")))
    return is_long and re.search(r"\d", str(raw)) is not None


def _declared_units(found: list[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    """By the field that each is for: {"units": {"temp": "°C"}} gives "temp", and {"currency": "usd"} ""."""
    for name, raw in found:
        names = field_words(name) if isinstance(raw, str) else NO_WORDS
        is_unit = names & words("unit currency")
        if is_unit and (size := words(raw[:40]) & _SCALES.keys()):  # "USD thousands"
            yield "the scale", min(size)
            yield from (("", code) for code in CODES.intersection(raw[:40].split()))
        elif is_unit and (unit := unit_called(raw[:20])):
            yield min(names - words("unit currency code daily hourly"), default=""), unit[0]
        elif isinstance(raw, str) and raw in CODES:
            yield f"the {name}", raw


@lru_cache(maxsize=4096)
def _unit_of(name: str, declared_units: tuple[tuple[str, str], ...]) -> tuple[str, Decimal]:
    """A field's unit, and the worth of one of its numbers in that unit."""
    units = dict(declared_units)
    names, general = field_words(name), units.get("", "")
    unit, worth = unit_of_field(name.rpartition(".")[2]) or ("", Decimal(1))
    if general in CODES and "cent" in names:
        unit = general
    declared = next((units[word] for word in sorted(names & units.keys())), "")
    is_count = names & _NOT_MONEY or "the coin" in units
    general = "" if general in CODES and is_count and not names & words("price cost") else general
    sizes = names | {units.get("the scale", "") if general and not unit else ""}
    return unit or declared or general, worth * 10 ** max(_SCALES.get(each, 0) for each in (*sizes, ""))


class _Value(NamedTuple):
    amounts: tuple[tuple[Decimal, str], ...]
    key: Words = NO_WORDS
    when: Decimal = Decimal(0)


@lru_cache(maxsize=4096)
def _read_value(written: str) -> _Value:
    if _NUMBER.fullmatch(written):
        return _Value(((Decimal(written), ""),))
    if iso := _ISO.fullmatch(written):
        with suppress(ValueError):
            day = date(int(iso[1]), int(iso[2]), int(iso[3] or 1))
            clock = [(Decimal(int(iso[4]) * 60 + int(iso[5])), "time")] if iso[4] else []
            if iso[3]:
                return _Value(((date_digits(day), "date"), *clock), _day_words(day), date_digits(day))
            return _Value((), _with_periods(words(f"{day:%B %Y}")), date_digits(day))
    if year := re.fullmatch(r"FY(20\d\d)", written):
        return _Value((), words(year[1]), Decimal(year[1]) * 10_000)
    if len(written) > 40 or re.fullmatch(r"\D*|[A-Za-z][\w@.-]*|\d+[A-J]?|\d+[a-z][^\W\d]*\d\w*", written):
        return _Value((), _with_periods(words(written[:200]) - (GRAMMAR if " " in written else NO_WORDS)))
    sentence = Sentence(written, Layout())
    claims = [claim for claim in sentence.claims if claim.kind not in ("code", "rank")]
    if len(claims) == 1 and claims[0].kind not in NAMING and not sentence.words:
        return _Value(((claims[0].value * (-1 if written[0] == "(" else 1), claims[0].unit),))
    amounts = tuple((claim.value, claim.unit) for claim in claims if claim.unit)
    if claims and claims[0].kind == "date":
        return _Value(amounts, _day_words(as_date(claims[0].value)), claims[0].value)
    return _Value(amounts, _with_periods((sentence.words if amounts else words(written)) - GRAMMAR))


def _day_words(day: date) -> Words:
    return _with_periods(date_words(day) | words(f"{day:%a}" if day.year > 1000 else ""))


def _with_periods(said: Words) -> Words:
    """A month is also named by its quarter and its half of the year."""
    months = [at for at, name in enumerate(MONTHS) if name[:3] in said]
    return said.union(*((f"q{at // 3 + 1}", f"h{at // 6 + 1}") for at in months))
