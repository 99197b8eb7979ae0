"""One ledger from two readings, the model's and code's. Where they differ, the user is told how to choose."""

from collections.abc import Sequence
from dataclasses import replace

from ...quantities.formatting import format_distance, format_money
from ..entries import Entry, Ledger, numbered
from ..reading.repeats import AGREES, SUMS
from .answer import Answer

DISTRUSTED = "The model failed a check of its reading, so its labels were not used."


def combined(ledger: Ledger, answers: Sequence[Answer], *, is_whole: bool) -> Ledger:
    """The ledger with each sound label applied. `is_whole` says that the model saw the story in one piece."""
    entries = {entry.span: entry for entry in ledger.entries}
    trusted = [answer for answer in answers if answer.is_plausible]
    for read in (entry for answer in trusted for entry in answer.entries(ledger.entries)):
        own = entries.get(read.span)
        if own is None:
            if read.counted or read.payee:
                entries[read.span] = _beside(read, replace(read, counted=False))
        # A total's items may lie in another part, where the model did not see them.
        elif is_whole or not own.why.endswith((AGREES, SUMS)):
            entries[read.span] = _beside(read, own)
    people = tuple(name for answer in trusted for name in answer.people)
    result = Ledger(numbered(entries.values()), unread=ledger.unread and not entries, people=people)
    # A note quotes the sum of the items, so it holds only while that stands.
    notes = ledger.notes if (result.cost, result.distance_m) == (ledger.cost, ledger.distance_m) else ()
    return replace(result, notes=(*notes, DISTRUSTED) if len(trusted) < len(answers) else notes)


def _beside(read: Entry, own: Entry) -> Entry:
    is_same = read.total == own.total and (read.unit == own.unit or not read.total)
    return read if is_same or read.payee else replace(read, fix=_fix(read, own))


def _fix(read: Entry, own: Entry) -> str:
    """The trip command that turns the model's reading into code's."""
    figure = (
        format_money(own.total, own.unit) if own.kind == "money" else format_distance(own.metres, own.unit)
    )
    name = read.label.removeprefix("to ").removeprefix("the ") or read.words
    if not own.counted:
        return f"remove the {name}"
    if not read.counted:
        return f"add {figure} for {name}"
    return f"the {name} was actually {figure}{' in all' if read.multiplier != 1 else ''}"
