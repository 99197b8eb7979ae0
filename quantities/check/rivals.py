"""Whether a figure's words name another cell than the one that holds its value."""

from .cells import Cell, Table
from .lookup import Lookup
from .measures import NAMING
from .verdicts import Finding
from .words import COMPARING, CUES, EACH, MEAN, PERIODS, PLAIN, QUALIFIERS, QUANTITY, TOTAL

_TERSE = 8  # prose with no more words than this beside a figure is read as a label


def misplaced(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "November revenue was $142,700", which is October's."""
    own, cues = cell.column.table, lookup.subject.cues
    if cell.row.is_total or (own.is_bare and cues & (TOTAL | COMPARING | EACH)):
        return None  # these may be any working
    for table in _tables(lookup, own):
        if own.is_bare and not table.named(lookup.claim.own):
            continue
        rows = [cell.at] * (table is own) + ([min(rows) for rows in lookup.groups(table)[:8]] or [0])
        for column in dict.fromkeys([cell.column] * (table is own) + lookup.columns(table)):
            for rival in (Cell(column, row) for row in rows if row in column.values):
                if rival != cell and _is_better_named(lookup, rival, cell) and _is_free(lookup, rival):
                    is_loose = (
                        table.is_prose or cues & MEAN - table.vocabulary or len(lookup.unknown(table)) > 3
                    )
                    return Finding.at(rival, lookup.claim, "unbacked" if is_loose else "wrong")
    return _unworked(lookup, cell)


def _tables(lookup: Lookup, own: Table) -> list[Table]:
    """Its own, those where the value is found too, and those that its clause speaks of."""
    holding, said = {cell.column.table for cell in lookup.holders}, lookup.claim.own - PLAIN
    is_amount = lookup.claim.kind not in NAMING
    others = [each for each in lookup.evidence.tables if each is not own and not each.is_prose]
    return [own, *(each for each in others if each in holding or (is_amount and said & each.vocabulary))]


def _is_better_named(lookup: Lookup, rival: Cell, cell: Cell) -> bool:
    """Whether, in the nearest words that tell them apart, the rival has all that the cell has, and more."""
    subject, table = lookup.subject, rival.column.table
    is_elsewhere = table is not cell.column.table
    if table.is_prose and max(len(rival.row.words), len(cell.row.words)) > _TERSE:
        return False
    if is_elsewhere and not (lookup.is_sure(rival.column) or table.is_bare):
        return False
    for depth, layer in enumerate(subject.layers):
        said = layer - PLAIN if is_elsewhere or depth else layer
        own, other = cell.said_in(said), rival.said_in(said)
        if own != other:
            return own < other and (not depth or _holds_from_afar(lookup, rival, cell, depth))
        if not depth and said & cell.column.words < said & rival.column.words:
            return True  # "shipping" is the field's name before it is an order's status
    return not is_elsewhere and rival.at == cell.at and _is_plainer(lookup, rival, cell)


def _holds_from_afar(lookup: Lookup, rival: Cell, cell: Cell, depth: int) -> bool:
    """Words outside the figure's clause settle it only if none nearby names the cell."""
    subject, nearby = lookup.subject, lookup.subject.hints
    if not subject.layers[depth] <= nearby:
        nearby |= lookup.claim.sentence.layout.previous
    if nearby & cell.row.words - rival.row.words:
        return False
    is_own = any(layer & cell.row.words for layer in subject.layers[: depth + 1])
    return rival.column.table is cell.column.table or (lookup.is_named(rival.column) and not is_own)


def _is_plainer(lookup: Lookup, rival: Cell, cell: Cell) -> bool:
    """Whether the cell's field has a qualifier that nothing says: "basic" economy, the "previous" close."""
    subject, extra = lookup.subject, cell.column.words - rival.column.words
    is_qualified = rival.column.words < cell.column.words or extra & QUALIFIERS
    if (
        lookup.is_named(rival.column)
        and rival.column.words & QUANTITY - cell.column.words
        and not subject.hints & extra
    ):
        return not lookup.unknown(cell.column.table)  # "40 lamps left" is their quantity
    is_plain = not (subject.hints & extra or subject.reference or subject.cues & CUES - PLAIN)
    return bool(is_qualified) and is_plain and cell.column not in lookup.columns(cell.column.table)


def _is_free(lookup: Lookup, rival: Cell) -> bool:
    """Whether no figure of the sentence, this one included, already stands for the rival."""
    claim = lookup.claim
    named = rival.said_in(claim.own)
    alike = [each for each in claim.sentence.claims[:40] if each.kind == claim.kind and named <= each.own]
    return not any(each.fits(rival.value, rival.column.unit) for each in (claim, *alike))


def _unworked(lookup: Lookup, cell: Cell) -> Finding | None:
    """One price is neither "the price difference" nor "the total for two"."""
    claim, subject, column = lookup.claim, lookup.subject, cell.column
    table = column.table
    if (
        subject.cues & MEAN - column.words
        and len(lookup.focus(table)) > 1
        and not (table.is_prose or claim.kind in NAMING or subject.reference or subject.is_shared)
    ):
        return Finding("unbacked", f"it is {cell.source}, and no average")
    if (
        "previous" in column.words - subject.hints
        and claim.own & cell.row.words & PERIODS
        and not table.rows[1:]
    ):
        return Finding("wrong", f"it is {cell.source}, and not for the period given")
    if column.words & (COMPARING | TOTAL) or "price" not in column.name.lower():
        return None
    counts = [each for each in claim.sentence.amounts if each.sort == "number" and each.value > 1]
    is_several = (
        counts and subject.cues & TOTAL and not (claim.per or subject.cues & EACH or subject.is_shared)
    )
    if is_several or (
        (subject.says("difference") and not claim.lead.endswith(("from ", "between ")))
        and not subject.is_shared
    ):
        return Finding("unbacked", f"it is {cell.source}, and the words call for a working")
    return None
