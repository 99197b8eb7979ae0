"""Who paid a row of a group's table, and who shares it."""

import re
from decimal import Decimal
from functools import lru_cache

from .columns import Row
from .layout import Layout
from .vocabulary import OVER_FIGURES, Role, role_of

Amounts = dict[str, Decimal]

_LEAD = re.compile(r"(?i)^(?:\w+ ){2}(?=\S)")


def paid_and_owed(layout: Layout, row: Row, amount: Decimal) -> tuple[Amounts, Amounts]:
    """What each person paid, most first, and each one's share. Either is empty if the row does not say."""
    payer = row[column.index] if (column := layout.first(Role.PAYER)) else ""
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
    return dict(sorted(_scaled(paid, amount).items(), key=lambda each: -abs(each[1]))), _scaled(sizes, amount)


def _scaled(parts: Amounts, amount: Decimal) -> Amounts:
    """The parts may be in another currency than the amount, or a cent short."""
    whole = sum(parts.values())
    return {name: part * amount / whole for name, part in parts.items()} if whole else {}


@lru_cache(maxsize=256)
def _member(heading: str) -> str:
    """The name in "Impacted to Ana", "Paid by Ana" or "Ana"."""
    return _LEAD.sub("", heading) if role_of(heading, OVER_FIGURES) in (Role.PAID, Role.OWED) else heading
