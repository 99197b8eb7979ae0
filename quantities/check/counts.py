"""A figure that counts rows: "three invoices are overdue", "two of the five went over budget"."""

import re
from decimal import Decimal

from .cells import Column, Rows, Table
from .claims import Claim
from .gauges import against, changes, named_columns
from .lookup import Lookup, best_named
from .measures import converted, has_fraction
from .terms import counted
from .verdicts import UNBACKED, Finding
from .words import CHANGE, COMPARING, DOWN, EXTREME, NEGATION, PART, PLAIN, QUANTITY, UP, times, words

_BAR = re.compile(r"\b(?:(over|above|exceed\w*|more than|up)|under|below|less than|fewer than|down)\b")


def counting(lookup: Lookup) -> Finding | None:
    """None if it counts no rows, or if which rows it counts cannot be told."""
    claim = lookup.claim
    if claim.kind not in ("number", "duration") or has_fraction(claim.value) or claim.is_multiple:
        return None
    findings = [finding for each in lookup.evidence.records if (finding := _count(lookup, each))]
    backed = next((each for each in findings if each.status == "backed"), None)
    return backed or (findings[0] if findings and len(lookup.evidence.data) == 1 else None)


def _count(lookup: Lookup, table: Table) -> Finding | None:
    claim, said, focus = lookup.claim, lookup.claim.sentence.words, lookup.focus(table)
    noun = words(" ".join(lookup.subject.after.split()[:2]) or lookup.subject.before) - PLAIN
    if _is_a_fields(lookup, table, noun):
        return None
    whole = next(
        (each for each in claim.sentence.amounts if each.is_whole and claim.place <= each.place), None
    )
    is_of_all, passing = bool(whole and whole.value == len(table.body)), _passing(lookup, table, focus)
    is_filtered, is_several = bool(passing) or focus != table.body, len(focus) > 1
    is_asked = noun & lookup.evidence.question or (noun and noun <= table.index.keys())
    is_named = is_of_all or bool(noun & table.nouns or (is_asked and is_several))
    is_likely = claim.is_small_count and (claim.is_part or (is_filtered and is_several))
    if not (passing and _BAR.search(claim.sentence.text) if claim.unit else is_named or is_likely):
        return None
    is_given = claim is whole or claim.lead.endswith("the ")  # "the four stores" picks none of them out
    readings = [*(passing or [focus]), *([table.body, focus, *lookup.groups(table)] if is_given else [])]
    if rows := next((each for each in readings if len(each) == claim.value), None):
        return Finding("backed", counted(table, rows).source)
    if claim.value > 2 * len(table.body) + 2:
        return None  # so many more than the rows are a count of something else
    is_vague = said & (EXTREME | PART - COMPARING) - table.vocabulary and not is_of_all
    is_untested = not passing and (_BAR.search(claim.sentence.text) or said & (UP | DOWN))
    if (
        is_vague
        or is_untested
        or claim is whole
        or not claim.value
        or said & (NEGATION | words("full fully"))
    ):
        return None
    unknown = lookup.unknown(table) - noun
    is_all = not unknown and lookup.subject.says("there all total") and not claim.lead.endswith("these ")
    if not is_filtered and claim.value < len(table.body) and not is_all:
        return None  # "two invoices need attention" has a filter that no field shows
    is_sure = len(set(map(len, passing))) < 2 and not unknown
    return Finding.instead(counted(table, readings[0])) if is_sure else UNBACKED


def _is_a_fields(lookup: Lookup, table: Table, noun: frozenset[str]) -> bool:
    """Whether a field gives how many of these there are, as with "units" or "tickets closed"."""
    if lookup.claim.noun & table.nouns:
        return False
    return any(lookup.is_named(each) and each.words & (noun | QUANTITY) for each in table.amounts)


def _passing(lookup: Lookup, table: Table, rows: Rows) -> list[Rows]:
    """In each reading, the rows that are "above $100", "over budget" or "down", or have any "overtime"."""
    sentence = lookup.claim.sentence
    dated = [table.rows[at].when for at in table.named(times(lookup.subject.reference))]
    if any(dated) and lookup.subject.says("before after since"):  # with the period named, or without it
        earlier = [
            frozenset(at for at in rows if table.rows[at].when < end) for end in (min(dated), max(dated) + 1)
        ]
        return earlier if lookup.subject.says("before") else [rows - each for each in earlier]
    bar, named = _BAR.search(sentence.text.lower()), named_columns(table, sentence)
    limit = next((each for each in sentence.amounts if bar and each.span[0] == bar.end() + 1), None)
    sign = (1 if bar[1] else -1) if bar else bool(sentence.words & UP) - bool(sentence.words & DOWN)
    if limit and limit is not lookup.claim:
        columns = Lookup(limit, lookup.evidence, []).columns(table)
        columns = best_named(columns, sentence.words - table.words)
    elif bar and len(named) == 1 and named[0].words & words(sentence.text[bar.end() :]) - CHANGE:
        columns = against(table, named[0]) if bar[0] not in ("up", "down") else changes(table, named)
    elif not limit and (sign or named[1:] or sentence.words & COMPARING):
        columns = changes(table, named)
    else:
        columns, sign = [each for each in named if not all(each.values.values()) and not limit], 1
    return [
        frozenset(at for at in rows & each.values.keys() if (each.values[at] - _mark(limit, each)) * way > 0)
        for each in columns
        for way in ([sign] if sign else [1, -1])
    ]


def _mark(limit: Claim | None, column: Column) -> Decimal:
    if not limit:
        return Decimal(0)
    value = limit.value / 100 if column.is_fraction and limit.unit else limit.value
    return converted(value, limit.unit, column.unit) or value
