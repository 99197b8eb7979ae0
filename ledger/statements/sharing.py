"""Who paid a row of a group's table, and who shares it."""

import re
from decimal import Decimal
from functools import lru_cache

from .cells import names_in
from .columns import Row
from .layout import Layout
from .vocabulary import EVERYONE, OVER_FIGURES, Role, role_of, words_of

Amounts = dict[str, Decimal]

_WEIGHED = re.compile(r"([^\d:]{0,60}[^\d\s:$€£])(?::? [$€£]?(\d{1,12}(?:\.\d{1,12})?)%?)?")
_LEAD = re.compile(r"(?i)^(?:\w+ ){2}(?=\S)")


def paid_and_owed(layout: Layout, row: Row, amount: Decimal) -> tuple[Amounts, Amounts]:
    """What each person paid, most first, and each one's share. Either is empty if the row does not say."""
    payer = row[column.index] if (column := layout.first(Role.PAYER)) else ""
    payers = [name for name in names_in(payer) if name.lower() not in EVERYONE]
    if payer not in payers and not layout.having(Role.OWED, Role.PAID):  # several are taken to pay alike
        return _scaled(dict.fromkeys(payers, Decimal(1)), amount), _scaled(
            _listed(layout, row, payers), amount
        )
    cells = {_member(each.heading): each.value(row) for each in layout.members}
    sizes = {name: abs(value) for name, value in cells.items() if value}
    paid = {_member(each.heading): abs(each.value(row)) for each in layout.having(Role.PAID)}
    paid = {name: size for name, size in paid.items() if size}
    ahead = {name: size for name, size in sizes.items() if cells[name] * amount > 0}
    is_balanced = bool(sizes) and abs(sum(cells.values())) <= Decimal("0.01") * len(cells)
    if is_balanced and not paid:
        # Each cell is a change of balance, so the main payer's own share is what the others leave.
        main = payer if payer in ahead else max(ahead, key=ahead.__getitem__, default="")
        own = abs(amount) - sum(ahead.values())
        paid = ahead | {main: ahead.get(main, Decimal(0)) + own}
        sizes = {name: size for name, size in sizes.items() if name not in ahead} | (
            {main: own} if own > 0 else {}
        )
    elif not paid:
        # Each cell is a share, and only the payer's is positive. A payer with no share has a zero.
        likely = [payer] if payer else list(ahead) or [name for name in cells if name not in sizes]
        paid = {likely[0]: abs(amount)} if len(likely) == 1 else {}
    sizes = sizes or _listed(layout, row, payers)
    return dict(sorted(_scaled(paid, amount).items(), key=lambda each: -abs(each[1]))), _scaled(sizes, amount)


def _listed(layout: Layout, row: Row, payers: list[str]) -> Amounts:
    """The weights in a cell such as "Ana, Ben" or "Ana 80, me 20"."""
    if not (column := layout.first(Role.SHARERS)):
        return {}
    parts = [name for name in names_in(row[column.index]) if name.lower() not in EVERYONE]
    found = [weighed for each in parts if (weighed := _WEIGHED.fullmatch(each))]
    if len(found) < len(parts) or len({each[2] is None for each in found}) > 1:
        why = f"{column.name} does not give names alone, or each with a figure"
        layout.unclear += [why] * (why not in layout.unclear)
        return {}
    weights = {each[1]: Decimal(each[2] or 1) for each in found}
    is_with_payer = weights and "with" in words_of(column.heading) and not found[0][2]
    return weights | dict.fromkeys(payers if is_with_payer else (), Decimal(1))


def _scaled(parts: Amounts, amount: Decimal) -> Amounts:
    """The parts may be in another currency than the amount, or a cent short."""
    whole = sum(parts.values())
    return {name: part * amount / whole for name, part in parts.items()} if whole else {}


@lru_cache(maxsize=256)
def _member(heading: str) -> str:
    """The name in "Impacted to Ana", "Paid by Ana" or "Ana"."""
    return _LEAD.sub("", heading) if role_of(heading, OVER_FIGURES) in (Role.PAID, Role.OWED) else heading
