"""A ledger written out as Markdown that also reads well as plain text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ..quantities.formatting import format_distance, format_money, format_number
from .entries import BEST_READING, ME, Entry, Ledger

Units = Literal["metric", "imperial"] | None

MOST_ROWS, ROWS_WHEN_SHORTENED = 60, 20
LONGEST_LABEL = 60
ROAD_UNITS = {"metric": "kilometer", "imperial": "mile"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|:(?=//)|(?<=www)\.|(?<=\w)@|^[#+=]|^-(?![\d$€£])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def itemise(ledger: Ledger, units: Units = None) -> str:
    """The items and their totals, then what was left out and what is in doubt."""
    if not ledger.entries:
        hint = " Please check that each figure has its currency or unit." if ledger.unread else ""
        return f"I found no costs or distances.{hint}"
    counted = [entry for entry in ledger.entries if entry.counted]
    left_out = [entry for entry in ledger.entries if not entry.counted and not _needs_checking(entry)]
    blocks = [
        _table("Cost", [entry for entry in counted if entry.kind == "money"]),
        _table("Distance", [entry for entry in counted if entry.kind == "length"]),
        "\n\n".join(f"**{total}**" for total in _totals(ledger, units)),
        *map(escape, ledger.notes),
        _reasons("Left out:", left_out),
        _reasons("Please check:", [entry for entry in ledger.entries if _needs_checking(entry)]),
    ]
    return "\n\n".join(filter(None, blocks))


def totals_line(ledger: Ledger, units: Units = None) -> str:
    """The totals in one line, for a prompt."""
    return " ".join(f"{total}." for total in _totals(ledger, units))


def distance_unit(ledger: Ledger, units: Units = None) -> str:
    """The unit for the total distance: the preferred one, else the one that the writer went furthest in."""
    if units:
        return ROAD_UNITS[units]
    metres = Counter[str]()
    for entry in ledger.entries:
        if entry.kind == "length" and entry.counted:
            metres[entry.unit] += int(entry.metres)
    return metres.most_common(1)[0][0] if metres else "mile"


def escape(text: str) -> str:
    """Someone's words on one line, with nothing that Markdown or a terminal would act on."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(printable.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def _totals(ledger: Ledger, units: Units) -> list[str]:
    def total(name: str, kind: str, figure: str) -> str:
        doubtful = [entry for entry in ledger.entries if entry.kind == kind and not entry.certain]
        whose = "model's" if all(entry.by_model for entry in doubtful) else "best"
        return f"Total {name}: {figure}{f' ({whose} reading, not verified)' if doubtful else ''}"

    totals = []
    if cost := ledger.cost:
        totals.append(total("cost", "money", " and ".join(format_money(cost[code], code) for code in cost)))
    elif any(entry.kind == "money" and not entry.certain for entry in ledger.entries):
        totals.append(total("cost", "money", "nothing"))
    if ledger.distance_m:
        distance = format_distance(ledger.distance_m, distance_unit(ledger, units))
        totals.append(total("distance", "length", distance))
    return totals or [
        f"Nothing was counted as spent or travelled{'' if ledger.certain else ' (not verified)'}"
    ]


def _table(heading: str, entries: Sequence[Entry]) -> str:
    if not entries:
        return ""
    shown, hidden = _shorten(entries)
    rows: list[tuple[str, ...]] = [("Item", "As written", heading), *map(_row, shown)]
    if hidden:
        rows.append((f"… and {hidden:,} more, all counted", "", ""))
    if all(map(_reads_as_written, shown)):
        rows = [row[::2] for row in rows]
    *widths, last = (max(map(len, column)) for column in zip(*rows, strict=True))
    rows.insert(1, (*("-" * width for width in widths), "-" * (last - 1) + ":"))
    return "\n".join(f"| {' | '.join([*map(str.ljust, row, widths), row[-1].rjust(last)])} |" for row in rows)


def _reads_as_written(entry: Entry) -> bool:
    """Whether its words would only repeat its figure."""
    return entry.multiplier == 1 and format_number(entry.amount).replace(",", "") in entry.words.replace(
        ",", ""
    )


def _row(entry: Entry) -> tuple[str, str, str]:
    mark = " (?)" if entry.disputed or not (entry.certain or entry.by_model) else ""
    payer = f", paid by {escape(entry.payer)}" if entry.payer not in ("", ME) else ""
    label = _label(entry) or ("spending" if entry.kind == "money" else "travel")
    return f"{label[:1].upper()}{label[1:]}{payer}{mark}", escape(entry.words) + _times(entry), _figure(entry)


def _figure(entry: Entry) -> str:
    if entry.kind == "money":
        return format_money(entry.total, entry.unit)
    return format_distance(entry.metres, entry.unit)


def _times(entry: Entry) -> str:
    if 0 < entry.multiplier < 1 and "." not in (ways := format_number(1 / entry.multiplier)):
        return f" ÷ {ways}"
    return "" if entry.multiplier == 1 else f" × {format_number(entry.multiplier)}"


def _reasons(heading: str, entries: Sequence[Entry]) -> str:
    if not entries:
        return ""
    shown, hidden = _shorten(entries)
    return "\n".join([heading, "", *map(_reason, shown), *([f"- … and {hidden:,} more"] if hidden else [])])


def _reason(entry: Entry) -> str:
    label = f" ({_label(entry)})" if entry.label else ""
    if entry.disputed:
        did = f"counted it as {_figure(entry)}" if entry.counted else "left it out"
        verdict = f'the model {did}, and code differs. If the model is wrong, say "{escape(entry.fix)}"'
    else:
        verdict = f"{'counted; ' * entry.counted}{escape(entry.why.removeprefix(BEST_READING))}"
    return f"- {escape(entry.words) or '(blank)'}{label}: {verdict}"


def _label(entry: Entry) -> str:
    label = entry.label if len(entry.label) <= LONGEST_LABEL else f"{entry.label[: LONGEST_LABEL - 1]}…"
    return escape(label)


def _needs_checking(entry: Entry) -> bool:
    """Whether there is more to say against it than that its story was not plain."""
    is_guessed = entry.why.startswith(BEST_READING)
    return entry.disputed or not (entry.certain or entry.by_model or is_guessed)


def _shorten(entries: Sequence[Entry]) -> tuple[Sequence[Entry], int]:
    """The entries to show, and how many more there are."""
    shown = entries if len(entries) <= MOST_ROWS else entries[:ROWS_WHEN_SHORTENED]
    return shown, len(entries) - len(shown)
