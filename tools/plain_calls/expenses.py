"""A plain request to total a table of expenses: "add up the costs in trip.xlsx"."""

import re

from .call import PlainCall

CUES = frozenset(["csv", "tsv", "xlsx", "ofx", "qfx", "qif"])

_ENDING = rf"\.(?:{'|'.join(sorted(CUES))})"
_FORM = (
    r"(?:total(?: up)?|add up|sum(?: up)?|tot up|what is the total(?: of| for)?|how much did (?:i|we) spend)"
    r"(?: (?:all )?(?:the |my |our )?(?:expenses|costs|spending|amounts|receipts)"
    r"""| (?:the )?column (?P<column>"[^"]{1,60}"|\w+))?"""
    r"(?: in| from| of| on)?(?: the file)?"
    rf""" (?:["'`](?P<quoted>[^"`]+{_ENDING})["'`]|(?P<path>[\w./~-]+{_ENDING}))"""
)


def read(text: str, _: PlainCall | None) -> PlainCall | None:
    if not (found := re.fullmatch(_FORM, text, re.IGNORECASE)):
        return None
    named = {"column": found["column"].strip('"')} if found["column"] else {}
    return PlainCall("total_expenses", {"path": found["quoted"] or found["path"], **named})
