"""Give one figure its status."""

import re
from decimal import Decimal

from .cells import Table
from .claims import Claim
from .evidence import Evidence
from .faults import misplaced, misread, whole
from .lookup import Lookup
from .measures import NAMING, is_bound
from .scope import needs_source
from .shown import Lists, worked
from .terms import Term, find
from .verdicts import Finding
from .words import COMPARING, CUES, EACH, EXTREME, MEAN, PART, PLAIN, TOTAL, words
from .workings import Workings

_DATED = re.compile(r"\d{4}|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\d*")
_UNBACKED = Finding("unbacked", "no source gives it")


def judge(claim: Claim, evidence: Evidence, stated: list[Claim], lists: Lists) -> Finding | None:
    """None for a figure that needs no source and has none."""
    if claim.kind == "code":
        return _identifier(claim, evidence)
    lookup = Lookup(claim, evidence)
    is_needed, terms = needs_source(lookup), worked(claim) if claim.kind not in NAMING else []
    shown = next((term for term in terms if term.gives(claim)), None)
    if terms and not shown:
        # If a source gives the result, the slip is in another figure of the working.
        return Finding.instead(terms[0], is_clear=terms[0].how == "converted" or not lookup.holders)
    total = whole(lookup) if is_needed and not (shown and shown.how == "converted") else None
    if total and not total.gives(claim):
        is_clear = (
            claim.subject.layers[0] <= PLAIN | words("day trip distance miles")
            and not shown
            and "this" not in claim.lead
        )
        return Finding.instead(total, is_clear)
    if shown:
        return Finding("backed", shown.source)
    faults: list[Finding] = []
    untruths: list[Finding] = []
    for cell in lookup.holders:
        if untruths and cell.column.table.is_prose:
            break  # it only tells the same entry again
        if found := misplaced(lookup, cell):
            faults.append(found)
        elif found := misread(lookup, cell):
            untruths.append(found)
        else:
            is_meant = is_needed or cell.column.unit or cell.said_in(claim.subject.names)
            return Finding("backed", cell.source) if is_meant else None
    if untruths and is_needed:
        return untruths[0]
    totals, is_plain_list = lists.totals(claim) if claim.kind not in NAMING else ([], False)
    if term := find(claim, totals):
        return Finding("backed", term.source)
    if not is_needed:
        return Finding.instead(totals[0], is_clear=True) if is_plain_list else None
    finding = _from_workings(lookup, Workings(lookup, stated), faults)
    if is_plain_list and finding.status == "unbacked":
        # With data at hand the list may be only a part of what the total covers.
        return Finding.instead(
            totals[0], not evidence.data or abs(claim.value - totals[0].value) < abs(claim.value) / 10
        )
    # Small counts are everywhere, and among many results a date may come from the call that made one.
    is_open = (
        (claim.sort == "number" and not evidence.calculation)
        or (
            claim.is_small_count
            and not evidence.calculation
            and not any(map(lookup.is_named, (c for t in evidence.tables for c in t.amounts)))
        )
        or (claim.kind in NAMING and evidence.data[1:])
    )
    return None if is_open and finding.status == "unbacked" else finding


def _from_workings(lookup: Lookup, workings: Workings, faults: list[Finding]) -> Finding:
    claim = lookup.claim
    reading = _one_reading(lookup, workings)
    is_clear = reading is not None and not lookup.unknown(reading[0]) and reading[1].how != "counted"
    is_plain = not claim.subject.cues & (TOTAL | COMPARING | EACH | PART)
    if claim.kind not in NAMING and not lookup.evidence.calculation:
        if term := workings.found(is_pinned=is_clear or (bool(faults) and is_plain)):
            return Finding("backed", term.source)
        slips = {term.value: term for _, term in workings.readings if _is_slip(claim, term)}
        if len(slips) == 1 and not faults:
            return Finding.instead(*slips.values(), is_clear=True)
    elif any((each.value, each.unit) == (claim.value, claim.unit) for each in workings.stated):
        return Finding("backed", "as above, restated")
    if reading and not reading[1].gives(claim) and not claim.subject.cues & EXTREME:
        # A word that only the question has may ask for something that the table lacks.
        said = claim.subject.layers[0] - CUES
        is_clear = (
            is_clear
            and said <= reading[0].vocabulary
            and bool(claim.subject.names & reading[0].vocabulary or reading[1].how)
        )
        return Finding.instead(reading[1], is_clear or (bool(faults) and not reading[1].how))
    return faults[0] if faults else _UNBACKED


def _one_reading(lookup: Lookup, workings: Workings) -> tuple[Table, Term] | None:
    """What the sources give for this subject, if the words leave no doubt of what they mean."""
    claim, subject = lookup.claim, lookup.subject
    if not workings.readings or (subject.is_shared and claim.kind != "percent"):
        return None
    (table, term), said = workings.readings[0], subject.names | subject.reference
    values = {
        each.value
        for other, each in workings.readings
        if not said & other.vocabulary < said & table.vocabulary
    }
    unknown, is_filtered = (
        lookup.unknown(table),
        lookup.focus(table) != table.body or bool(lookup.groups(table)),
    )
    is_named = any(said & column.words - PLAIN for column in lookup.columns(table))
    if (
        len(values) > 1
        or table.is_prose
        or subject.cues & (PART | EACH - MEAN) - table.vocabulary - COMPARING
    ):
        return None
    if len(unknown) > (is_filtered or is_named):
        return None
    if claim.kind in NAMING and lookup.evidence.data[1:] and not is_named:
        return None
    if term.how == "counted":
        is_said = is_filtered or subject.cues & {"there", "all", "total"} or term.value < len(table.body)
        is_sure = (
            is_said
            and not unknown
            and len(lookup.evidence.data) == 1
            and not claim.sentence.words & (EXTREME | PART - table.vocabulary)
        )
    elif term.how in ("summed", "averaged"):
        is_sure = subject.cues & (TOTAL | MEAN) or (
            is_filtered
            and not unknown
            and not table.is_ledger
            and not any(_DATED.fullmatch(word) for word in said & table.index.keys())
        )
    elif term.how:
        is_sure = is_filtered and (term.is_signed or term.how != "as a difference")
    else:
        is_counted = claim.is_small_count and not any(map(lookup.is_named, lookup.columns(table)))
        is_sure = (
            (
                is_filtered
                or is_named
                or (
                    not said - PLAIN
                    and any(table.is_bare or lookup.is_sure(each) for each in lookup.columns(table))
                )
            )
            and not subject.cues & TOTAL - table.vocabulary
            and not is_counted
        )
    return (table, term) if is_sure else None


def _is_slip(claim: Claim, term: Term) -> bool:
    """Whether the figure is the term with two digits swapped, or with one of many changed."""
    if (claim.unit and term.unit and term.unit not in claim.units) or is_bound(claim.lead):
        return False
    places = max(0, -int(claim.value.as_tuple().exponent))
    own, other = (f"{value.copy_abs():.{places}f}".replace(".", "") for value in (claim.value, term.value))
    return (len(own) > 2 and _is_swapped(own, other)) or (len(own) > 4 and _differences(own, other) == 1)


def _differences(first: str, second: str) -> int:
    return sum(map(str.__ne__, first, second)) if len(first) == len(second) else len(first) + len(second)


def _is_swapped(first: str, second: str) -> bool:
    return _differences(first, second) == 2 and sorted(first) == sorted(second)


def _identifier(claim: Claim, evidence: Evidence) -> Finding | None:
    """An identifier is wrong when it is a source's with two digits swapped, and unbacked if only like one."""
    written, shape = claim.written, re.compile(re.sub(r"\d", r"\\d", claim.written))
    for source in evidence.sources:
        is_number = written.isdecimal() and source.between("", claim.value, claim.value)
        if (
            written in source.codes
            or is_number
            or any(words(written) <= each.vocabulary for each in source.tables)
        ):
            return Finding("backed", source.name)
    alike = {code: source for source in evidence.sources for code in source.codes if shape.fullmatch(code)}
    swapped = [code for code in alike if _is_swapped(written, code)]
    if len(swapped) == 1:
        return Finding(
            "wrong", f"{alike[swapped[0]].name} has {swapped[0]}", Term(Decimal(0), "code", swapped[0])
        )
    return (
        _UNBACKED
        if any(not written.isdecimal() or _differences(written, code) == 1 for code in alike)
        else None
    )
