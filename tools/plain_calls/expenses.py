"""A plain request to total a table of expenses: "add up the costs in trip.xlsx"."""

import re

from .call import PlainCall

CUES = frozenset(["csv", "tsv", "xlsx"])

_FORM = (
    r"(?:total(?: up)?|add up|sum(?: up)?|tot up|what is the total(?: of| for)?|how much did (?:i|we) spend)"
    r"(?: (?:all )?(?:the |my |our )?(?:expenses|costs|spending|amounts|receipts))?"
    r"(?: in| from)?(?: the file)?"
    r""" (?:["'`](.+\.(?:csv|tsv|xlsx))["'`]|([\w./~-]+\.(?:csv|tsv|xlsx)))"""
)


def read(text: str, _: PlainCall | None) -> PlainCall | None:
    found = re.fullmatch(_FORM, text, re.IGNORECASE)
    return PlainCall("total_expenses", {"path": found[1] or found[2]}) if found else None
