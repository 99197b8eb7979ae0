"""Whether a figure's words name another cell than the one that holds its value."""

import re

from .cells import Cell, Table
from .lookup import Lookup
from .measures import NAMING, unit_of_field
from .verdicts import Finding
from .words import COMPARING, CUES, EACH, MEAN, MONEY, PERIODS, PLAIN, QUALIFIERS, TOTAL, words

_DONE = re.compile(r"(?i)(?<![a-z])(?!un)(?:[a-z]{2,}(?<!e)ed|taken|made|sold|spent)(?![a-z])")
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
                    status = "wrong" if _refutes(lookup, rival, cell) else "unbacked"
                    return Finding.at(rival, lookup.claim, status)
    return _unworked(lookup, cell) or _stray(lookup, cell)


def _refutes(lookup: Lookup, rival: Cell, cell: Cell) -> bool:
    """A word that no field spells may name the figure's own field, though hardly its row."""
    table = rival.column.table
    unknown = len(lookup.unknown(table))
    if table.is_prose or lookup.subject.cues & MEAN - table.vocabulary or lookup.groups(table)[1:]:
        return False
    if rival.column is cell.column or (rival.row is cell.row and cell.column.words & QUALIFIERS):
        return unknown < 4
    small, large = sorted([abs(rival.value), abs(cell.value)])
    is_near = table is cell.column.table and large <= small * 5
    name = {word for word in rival.column.leaf if word.isalpha() and not unit_of_field(word)}
    is_half_named = name & lookup.claim.own and name - lookup.claim.own
    return not unknown or (unknown == 1 and is_near and not is_half_named)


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
    if is_elsewhere and not _is_comparable(lookup, rival, cell):
        return False
    if lookup.claim.noun and rival.column.unit and not (lookup.claim.unit or cell.column.unit):
        return False  # "220 seats" is a count, and no price for a seat
    for depth, layer in enumerate(subject.layers):
        said = layer - PLAIN if is_elsewhere or depth else layer
        own, other = cell.said_in(said), rival.said_in(said)
        if own != other:
            return own < other and (not depth or _holds_from_afar(lookup, rival, cell, depth))
        if not depth and said & cell.column.words < said & rival.column.words:
            return True  # "shipping" is the field's name before it is an order's status
    return not is_elsewhere and rival.at == cell.at and _is_plainer(lookup, rival, cell)


def _is_comparable(lookup: Lookup, rival: Cell, cell: Cell) -> bool:
    """Whether another table's cell is an answer to the same question."""
    column, own = rival.column, lookup.claim.own
    if column.table.is_bare or not lookup.is_sure(column):
        return column.table.is_bare
    if not (lookup.measure or own & column.words or column.name == cell.column.name):
        return False  # two numbers with no unit need have nothing in common
    if lookup.subject.hints & cell.column.leaf - column.words - MONEY:
        return False
    # Two results may each give a value for one thing: the old and the new.
    keys = words(" ".join(rival.row.keys.values())[:200])
    named = lookup.subject.names - PLAIN
    is_told_apart = named & (keys - cell.row.words | column.words - MONEY) - cell.column.words
    return bool(is_told_apart) or not lookup.subject.hints & cell.row.words - PLAIN


def _holds_from_afar(lookup: Lookup, rival: Cell, cell: Cell, depth: int) -> bool:
    """Words outside the figure's clause settle it only if none nearby names the cell."""
    subject = lookup.subject
    if subject.hints & cell.row.words - rival.row.words:
        return False
    is_own = any(layer & cell.row.words for layer in subject.layers[: depth + 1])
    return rival.column.table is cell.column.table or (lookup.is_named(rival.column) and not is_own)


def _is_plainer(lookup: Lookup, rival: Cell, cell: Cell) -> bool:
    """Whether the cell's field has a qualifier that nothing says: "basic" economy, the "previous" close."""
    subject, extra = lookup.subject, cell.column.words - rival.column.words
    is_qualified = rival.column.words < cell.column.words or extra & QUALIFIERS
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
    is_left = words(subject.after) & words("left remaining") - table.vocabulary
    if is_left and _DONE.search(column.name) and not subject.is_shared:
        return Finding("unbacked", f"it is {cell.source}, and not what is left")
    if column.words & (COMPARING | TOTAL) or "price" not in column.name.lower() or "= " in claim.tail:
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


def _stray(lookup: Lookup, cell: Cell) -> Finding | None:
    """Among many results some cell has almost any value, so the reply must speak of the one that does."""
    claim, column, table = lookup.claim, cell.column, cell.column.table
    is_listed = not (table.is_prose or table.is_bare or table.is_ledger)
    if not (lookup.evidence.is_crowded and claim.kind == "money" and is_listed):
        return None
    said, near = lookup.said, lookup.subject.names | lookup.subject.hints
    parent, dot, _ = column.name.rpartition(".")
    siblings = [each for each in table.amounts if dot and each.name.startswith(parent + dot)]
    is_other_field = not column.leaf <= said and any(each.leaf <= said for each in siblings)
    is_one_of_many = lookup.subject.cues & TOTAL and column.is_rate and table.rows[1:]
    is_field_said = near & (column.words | table.nouns) - (PLAIN - TOTAL) and not is_one_of_many
    if is_other_field or not (is_field_said or said & cell.row.words & table.index.keys() - PLAIN):
        return Finding("unbacked", f"it is {cell.source}, which the reply does not speak of")
    return None
