"""What a sentence measures rows by, to rank or count them: a column, a ratio of two, or a change."""

from decimal import Decimal
from itertools import pairwise

from .cells import Column, Table
from .claims import Sentence
from .lookup import best_named
from .words import CHANGE, CUES, MONEY, NO_WORDS, PLAIN, QUALIFIERS, QUANTITY, RANKED_BY, words


def named_columns(table: Table, sentence: Sentence) -> list[Column]:
    """In the order in which the sentence names them."""
    said = sentence.words - table.words - (QUANTITY if sentence.words & MONEY else CUES - MONEY - QUALIFIERS)
    in_full = [each for each in table.amounts if NO_WORDS < each.words <= sentence.words - PLAIN - QUANTITY]
    named = best_named(
        [each for each in table.amounts if said & each.words or each in in_full], sentence.words
    )
    order = [words(word) for word in sentence.wording.split()]
    named.sort(key=lambda column: next((at for at, word in enumerate(order) if word & column.words), 0))
    implied = [each for each in table.amounts if sentence.words & RANKED_BY.get(each.measure, set())]
    return named or implied or (table.amounts if len(table.amounts) == 1 else [])


def ratios(table: Table, named: list[Column]) -> list[Column]:
    """The first named column for each of the second, or with no second for each of any other."""
    others = [each for each in table.amounts if each not in named]
    bases = named[1:] or [each for each in others if each.measure in ("", "money")]
    bases = [each for each in bases if named and each.measure == named[0].measure == ""] or bases
    return [
        _derived(own, f"per {base.name}", "", _divided(own.values, base.values))
        for own in named[:1]
        for base in bases[:8]
    ]


def changes(table: Table, named: list[Column], in_percent: bool = False) -> list[Column]:
    """A column of changes, or else a column against a second, against its budget, or against its past."""
    if given := [each for each in named or table.amounts if each.words & CHANGE]:
        return given
    bases = named[1:] or [each for each in table.amounts if each.words & QUALIFIERS]
    owns = [each for each in named if each not in bases] or [c for c in table.amounts if c not in bases]
    pairs = [(own, base.name, base.values) for own in owns[:8] for base in bases if own.is_like(base)]
    found: list[Column] = []
    for own, name, base in pairs or [(own, "the period before", _past(own)) for own in named]:
        gaps = {at: value - base[at] for at, value in own.values.items() if at in base}
        values = {at: 100 * each for at, each in _divided(gaps, base).items()} if in_percent else gaps
        found.append(_derived(own, f"against {name}", "percent" if in_percent else own.unit, values))
    return [each for each in found if each.values]


def against(table: Table, base: Column) -> list[Column]:
    """Each like column, less the one that the words make a bar: "below their reorder point"."""
    others = [each for each in table.amounts if each is not base and each.measure == base.measure]
    others = [each for each in others if each.words & QUANTITY] or others
    return [change for own in others[:8] for change in changes(table, [own, base])]


def _past(column: Column) -> dict[int, Decimal]:
    """For each row, the value that the same thing had in the period before."""
    rows, past = column.table.rows, dict[int, Decimal]()
    for earlier, later in pairwise(column.table.periods):
        before = {rows[at].thing: column.values[at] for at in earlier if at in column.values}
        alone = next(iter(before.values()), None) if len(earlier) == len(later) == 1 else None
        past |= {at: value for at in later if (value := before.get(rows[at].thing, alone)) is not None}
    return past


def _divided(values: dict[int, Decimal], bases: dict[int, Decimal]) -> dict[int, Decimal]:
    return {at: value / abs(bases[at]) for at, value in values.items() if bases.get(at)}


def _derived(column: Column, how: str, unit: str, values: dict[int, Decimal]) -> Column:
    return Column(column.table, f"{column.name} {how}", column.words, unit, values)
