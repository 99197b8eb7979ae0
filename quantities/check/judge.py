"""Give one figure its status."""

import re
from decimal import Decimal

from .cells import Table
from .claims import Claim
from .counts import counting
from .evidence import TRIP, Evidence
from .faults import mispaired, misread
from .lookup import Lookup
from .measures import NAMING, converted, is_bound
from .ranks import ordered
from .rivals import misplaced
from .scope import is_advice, is_recalled, is_supposed, needs_source
from .shown import Lists, worked
from .terms import Term, find, level
from .totals import WHOLE, whole
from .verdicts import UNBACKED, Finding
from .words import COMPARING, CUES, EACH, EXTREME, MEAN, MONTH, PART, PLAIN, TOTAL, words
from .workings import Workings

_DATED = re.compile(rf"\d{{4}}|(?:{MONTH})\d*")


def judge(claim: Claim, evidence: Evidence, stated: list[Claim], lists: Lists) -> Finding | None:
    """None for a figure that needs no source and has none."""
    finding = _against(claim, evidence, stated, lists)
    if not finding or finding.status != "wrong" or evidence.this_turn is evidence:
        return finding
    # After a trip, "the total is $195" may be of invoices, and "a taxi costs $70" of any taxi.
    if (own := _against(claim, evidence.this_turn, stated, lists)) and own.status != "unbacked":
        return own
    if evidence.items and evidence.results:
        other = _against(claim, evidence.without_ledger, stated, lists)
        if other and other.status == "backed":
            return other
    is_meant = _is_misremembered(Lookup(claim, evidence, stated), finding)
    return finding if is_meant else Finding("unbacked", finding.source)


def _is_misremembered(lookup: Lookup, finding: Finding) -> bool:
    """Whether a figure that only earlier turns refute was meant as theirs: miscopied, or told as past."""
    claim, evidence = lookup.claim, lookup.evidence
    if finding.right and (finding.right.unit == "code" or _is_slip(claim, finding.right)):
        return True
    if finding.source.startswith(TRIP) and evidence.ledger_from == "earlier":
        return False
    if evidence.calculation or any(claim.kind in each.measures for each in evidence.this_turn.sources):
        return False
    is_listed = any(not (cell.column.table.is_prose or cell.column.table.is_bare) for cell in lookup.holders)
    if is_listed and not claim.subject.cues & TOTAL:
        return True  # another row's
    asked = evidence.question - CUES
    if any(asked & each.index.keys() and asked <= each.vocabulary for each in evidence.records):
        return True  # "and August?"
    return is_recalled(claim) and (is_listed or not lookup.holders)


def _against(claim: Claim, evidence: Evidence, stated: list[Claim], lists: Lists) -> Finding | None:
    lookup = Lookup(claim, evidence, stated)
    if claim.kind == "code":
        return _identifier(lookup)
    if claim.sort == "number" and evidence.is_crowded:
        return None  # "two tickets" may be the user's wish, and any of many fields may seem to name it
    records = evidence.records if not evidence.is_crowded else []
    if claim.is_spoken and not any(each.named(claim.subject.cues) for each in records):
        return None  # "half of the fun"
    if claim.kind == "rank":
        return ordered(lookup) if not is_supposed(claim) else None
    is_needed, terms = needs_source(lookup), worked(claim)
    shown = next((term for term in terms if term.gives(claim)), None)
    if terms and not shown:
        # If a source gives the result, the slip is in another figure of the working.
        return Finding.instead(terms[0], is_clear=terms[0].how == "converted" or not lookup.holders)
    is_converted = shown and shown.how == "converted"
    total = whole(lookup) if is_needed and claim.sort == "amount" and not is_converted else None
    if total and not total.gives(claim):
        is_plain = claim.own <= PLAIN | WHOLE | words("distance miles") and "this" not in claim.lead
        finding = Finding.instead(total, is_clear=is_plain and not shown)
    else:
        finding = Finding("backed", shown.source) if shown else _sourced(lookup, is_needed, lists)
    # What would be is not refuted by what is.
    is_softened = finding and finding.status == "wrong" and is_needed and is_supposed(claim)
    return UNBACKED if is_softened else finding


def _sourced(lookup: Lookup, is_needed: bool, lists: Lists) -> Finding | None:
    claim, evidence = lookup.claim, lookup.evidence
    elsewhere, untrue = [], []
    for cell in lookup.holders:
        if untrue and cell.column.table.is_prose:
            break  # it only tells the same entry again
        if fault := misplaced(lookup, cell):
            elsewhere.append(fault)
        elif fault := misread(lookup, cell):
            is_meant = (
                cell.said_in(claim.subject.names) or cell.column.table.is_ledger or cell.column.table.is_bare
            )
            (untrue if is_meant else elsewhere).append(fault)
        elif is_needed or cell.column.unit or cell.said_in(claim.subject.names):
            return Finding("backed", cell.source)
    if untrue and is_needed:
        return untrue[0]
    if cents := lookup.in_cents:
        return Finding.instead(
            level(cents.column, frozenset([cents.at])), is_clear=not misplaced(lookup, cents)
        )
    totals, is_plain_list = lists.totals(claim)
    if term := find(claim, totals):
        return Finding("backed", term.source)
    count, workings = counting(lookup), Workings(lookup)
    if count and count.status == "backed":
        return count
    finding = _worked_out(workings, elsewhere) if is_needed else None
    if (
        count
        and evidence.is_fresh
        and not is_supposed(claim)
        and not (finding and finding.status == "backed")
    ):
        return count
    if is_plain_list and (not finding or finding.status == "unbacked"):
        # With data at hand the list may be only a part of what the total covers.
        is_near = abs(claim.value - totals[0].value) < abs(claim.value) / 10
        return Finding.instead(totals[0], is_clear=is_near or not (is_needed and evidence.data))
    if not finding or finding.status != "unbacked" or (finding in elsewhere and claim.is_small_count):
        return finding
    return None if _is_let_be(workings) else finding


def _is_let_be(workings: Workings) -> bool:
    """Small counts are everywhere, and among many results a date may come from the call that made one."""
    lookup, claim, evidence = workings.lookup, workings.claim, workings.lookup.evidence
    if claim.kind in NAMING:
        return len(evidence.data) > 1
    if not claim.value:
        return claim.kind != "money"
    columns = [each for table in evidence.tables for each in table.amounts if lookup.is_named(each)]
    noun = words(" ".join(claim.subject.after.split()[:2]))
    is_field = any(claim.sort == "amount" or (noun & each.words and each.table.rows[1:]) for each in columns)
    named = [(table, min(rows)) for table in evidence.records if len(rows := lookup.focus(table)) == 1]
    cells = {each.values.get(at) for table, at in named for each in table.amounts}
    # In digits, beside the name of one row, it is given as one of that row's numbers.
    is_of_a_row = cells and claim.written.isdecimal() and claim.value not in cells and not is_advice(claim)
    is_told = (is_field or is_of_a_row) and "would" not in claim.sentence.words
    return claim.is_small_count and not (evidence.calculation or is_told)


def _worked_out(workings: Workings, elsewhere: list[Finding]) -> Finding:
    lookup, claim = workings.lookup, workings.claim
    elsewhere.sort(key=lambda each: each.status == "wrong")  # one cell that may be meant leaves it in doubt
    is_refuted = bool(elsewhere) and elsewhere[0].status == "wrong"
    table, reading = _one_reading(workings, is_refuted) or (None, None)
    is_clear = table is not None and not lookup.unknown(table)
    if lookup.evidence.calculation:
        if any((each.value, each.unit) == (claim.value, claim.unit) for each in lookup.stated):
            return Finding("backed", "as above, restated")
    elif claim.kind in NAMING:
        if term := find(claim, workings.spans()):
            return Finding("backed", term.source)
    else:
        terms = [term for _, term in workings.all]
        near = [*terms, *(workings.across() if claim.direction else ())]
        backwards = [term for term in near if term.is_signed and term._replace(is_signed=False).gives(claim)]
        if backwards and not any(term.gives(claim) for term in near):
            return Finding.instead(backwards[0], status="wrong" if backwards[0] in terms else "unbacked")
        is_plain = elsewhere and not claim.subject.cues & (TOTAL | COMPARING | EACH | PART)
        if term := workings.found(is_pinned=is_clear or bool(is_plain) or (claim.sort == "number")):
            return Finding("backed", term.source)
        slips = {term.value: term for term in terms if _is_slip(claim, term)}
        if len(slips) == 1 and not elsewhere:
            return Finding.instead(*slips.values(), is_clear=True)
    if not table or not reading or reading.gives(claim) or claim.subject.cues & EXTREME - table.vocabulary:
        return elsewhere[0] if elsewhere else UNBACKED
    if elsewhere and not (is_refuted or reading.how or table.is_ledger):
        return elsewhere[0]  # the same words that left it in doubt cannot now refute it
    # A word that only the question has may ask for something that the table lacks.
    is_known = claim.own - CUES <= table.vocabulary and (
        reading.how or claim.subject.names & table.vocabulary
    )
    is_clear = bool(is_known or (elsewhere and not reading.how))
    if not (lookup.holders or table.is_ledger or _is_near(claim, reading, bool(lookup.unknown(table)))):
        return Finding.instead(reading, status="unbacked")  # so far off, it may be meant as something else
    if reading.how and not table.is_ledger and _has_another_reading(workings, table):
        return Finding.instead(reading, status="unbacked")
    return Finding.instead(reading, is_clear)


def _has_another_reading(workings: Workings, table: Table) -> bool:
    """Whether it may be of rows that the words pick unseen: what is "still owed" leaves out the paid."""
    lookup = workings.lookup
    if lookup.evidence.data[1:] and not lookup.subject.cues & (TOTAL | MEAN | COMPARING):
        return True
    rows = lookup.focus(table)
    keyed = [each for each in table.index.values() if each < rows] if len(table.index) < 200 else []
    sets = {each for part in keyed for each in (part, rows - part) if len(each) > 1}
    return any(
        sum(column.of(each)) == lookup.claim.value for column in workings.columns(table)[:3] for each in sets
    )


def _one_reading(workings: Workings, is_misplaced: bool) -> tuple[Table, Term] | None:
    """What the sources give for this subject, if the words leave no doubt of what they mean."""
    lookup, claim, subject = workings.lookup, workings.claim, workings.subject
    is_listed = subject.is_shared and claim.kind != "percent" and claim.sort == "amount"
    if (
        not workings.all
        or is_listed
        or (claim.per and claim.kind != "money")
        or (lookup.evidence.is_crowded and not is_misplaced)
    ):
        return None
    (table, term), said = workings.all[0], subject.names | subject.reference
    values = {
        each.value for other, each in workings.all if not said & other.vocabulary < said & table.vocabulary
    }
    is_partial = subject.cues & (PART | EACH - MEAN) - table.vocabulary - COMPARING - words("far")
    is_settled = (
        len(values) == 1 and not table.is_prose and not is_partial and _is_asked_for(lookup, table, term)
    )
    return (table, term) if is_settled else None


def _is_asked_for(lookup: Lookup, table: Table, term: Term) -> bool:
    claim, subject, unknown = lookup.claim, lookup.subject, lookup.unknown(table)
    said, columns = subject.names | subject.reference, lookup.columns(table)
    has_rows = bool(lookup.groups(table)) or lookup.focus(table) != table.body
    has_column = any(said & column.words - PLAIN for column in columns)
    # "Over 12 months" or "two-bedroom" makes it another figure than the table's own.
    others = [each for each in claim.sentence.amounts if each is not claim]
    is_modified = any(each.sort == "number" or each.kind == "duration" for each in others)
    is_taken = any(term.gives(each) for each in others) and not lookup.holders
    if len(unknown) > (has_rows or has_column) or (is_modified and not lookup.holders) or is_taken:
        return False
    is_mean = bool(subject.cues & MEAN - table.vocabulary)
    if is_mean != (term.how in ("averaged", "median")) and not term.how.startswith("as"):
        return False  # a mean of percentages that nobody asked for may not be the overall one
    if term.how in ("summed", "averaged"):
        # A year's figure may be its sum, its mean or its last.
        is_dated = any(map(_DATED.fullmatch, said & table.index.keys()))
        return bool(subject.cues & (TOTAL | MEAN)) or (
            has_rows and not (unknown or table.is_ledger or is_dated)
        )
    if term.how:
        is_of_anything = term.how == "as a share" and not has_column and "money" not in table.measures
        return has_rows and not is_of_anything and (term.is_signed or term.how != "as a difference")
    if subject.cues & TOTAL - table.vocabulary or (
        claim.is_small_count and not any(map(lookup.is_named, columns))
    ):
        return False
    is_only = not said - PLAIN and (table.is_bare or any(map(lookup.is_sure, columns)))
    return has_column or ((has_rows or is_only) and not (claim.kind in NAMING and lookup.evidence.data[1:]))


def _is_near(claim: Claim, term: Term, is_vague: bool) -> bool:
    if claim.kind in NAMING or claim.is_small_count or term.value == claim.value:
        return True
    value, size = abs(converted(term.value, term.unit, claim.unit) or term.value), abs(claim.value)
    return max(value, size) <= min(value, size) * Decimal("1.3" if is_vague else 3)


def _is_slip(claim: Claim, term: Term) -> bool:
    """Whether the figure is the term with two digits swapped, or with one of many changed."""
    if (claim.unit and term.unit and term.unit not in claim.units) or is_bound(claim.lead):
        return False
    places = max(0, -int(claim.value.as_tuple().exponent))
    own, other = (f"{value.copy_abs():.{places}f}".replace(".", "") for value in (claim.value, term.value))
    if claim.kind == "money" and claim.value == term.value * 100 and claim.value > 100:
        return True  # cents, told as dollars
    return (len(own) > 2 and _is_swapped(own, other)) or (len(own) > 4 and _differences(own, other) == 1)


def _differences(first: str, second: str) -> int:
    return sum(map(str.__ne__, first, second)) if len(first) == len(second) else len(first) + len(second)


def _is_swapped(first: str, second: str) -> bool:
    return _differences(first, second) == 2 and sorted(first) == sorted(second)


def _identifier(lookup: Lookup) -> Finding | None:
    """An identifier is wrong when it is a source's with two digits swapped, and unbacked if only like one."""
    claim, evidence = lookup.claim, lookup.evidence
    if fault := mispaired(lookup):
        return fault
    if not re.search(r"\d", claim.written):
        return None
    code, shape = claim.written, re.compile(re.sub(r"\d", r"\\d", claim.written))
    for source in evidence.sources:
        is_number = code.isdecimal() and source.between("", claim.value, claim.value)
        if code in source.codes or is_number or any(words(code) <= each.vocabulary for each in source.tables):
            return Finding("backed", source.name)
    alike = {
        each: source.name for source in evidence.sources for each in source.codes if shape.fullmatch(each)
    }
    swapped = [each for each in alike if _is_swapped(code, each)]
    if len(swapped) == 1:
        return Finding("wrong", f"{alike[swapped[0]]} has {swapped[0]}", Term(Decimal(0), "code", swapped[0]))
    return UNBACKED if any(not code.isdecimal() or _differences(code, each) == 1 for each in alike) else None
