"""Decide which currency a shared name means in a text: "$", "cents", "pesos", "kr"."""

import re
from itertools import pairwise

from .currencies import FAMILIES, NAMES, WRITTEN_AS_DOLLARS, pointed_to, usual_member
from .quantity import Quantity

_DECLARED = re.compile(
    r"(?:\b(?:[Aa]ll|[Ee]verything|[Pp]rices|[Aa]mounts|[Cc]osts|[Ff]igures|[Dd]ollars|[Cc]urrency)\b"
    r"[a-z :]{0,24}?|\((?:in )?)"
    r"\b([A-Z]{3}\b|(?:[A-Z][A-Za-z]+ ){1,2}(?:dollars|pesos)|Canadian|Australian"
    r"|(?:canadian|australian|cad|aud|nzd)(?= ?[$)]| dollars))(?! ?\$? ?\d)"
)
_MAY_DECLARE = re.compile(r"[A-Z][A-Z][DNSP]|dollars|pesos|anadian|ustralian|\b(?:cad|aud|nzd)\b")
_CONVERSION = re.compile(r"[ ,]*(?:\(|=|≈|~|/|or |about |roughly |around |which |that's )[a-z ~≈']{0,20}")


def settle_shared_names(text: str, found: list[Quantity], dollar: str) -> list[Quantity]:
    """Give each amount in "dollar", "peso" and the like its ISO code."""
    money = [quantity for quantity in found if quantity.kind == "money"]
    shared = {quantity.unit for quantity in money if quantity.unit.islower()}
    if not shared:
        return found
    meanings = {family: _meaning(family, text, money, dollar) for family in shared}
    return [
        Quantity("money", q.value, meanings[q.unit][0], q.span, q.per, q.ambiguous or meanings[q.unit][1])
        if q.kind == "money" and q.unit in meanings
        else q
        for q in found
    ]


def _meaning(family: str, text: str, money: list[Quantity], dollar: str) -> tuple[str, bool]:
    """The currency meant, and whether that is a guess."""
    if family == "cent" and {quantity.unit for quantity in money} == {"cent", "EUR"}:
        return "EUR", False
    if family in ("dollar", "cent"):
        return _dollar_meant(text, money, dollar)
    named = pointed_to(family, text)
    if len(named) == 1:
        return named.pop(), False
    if dollar in FAMILIES[family].values():
        return dollar, False
    return usual_member(family), bool(named) or family not in ("yen", "franc", "rupee", "lira")


def _dollar_meant(text: str, money: list[Quantity], dollar: str) -> tuple[str, bool]:
    if _MAY_DECLARE.search(text):
        for declared in _DECLARED.findall(text):
            name = NAMES.get(declared.lower()) or NAMES.get(f"{declared.lower()} dollars")
            if (code := name.name if name else declared.upper()) in WRITTEN_AS_DOLLARS:
                return code, False
    # After "CA$40" a bare $ goes on in that currency, unless it converts it: "CA$40 (about $29)".
    named = {quantity.unit for quantity in money} & WRITTEN_AS_DOLLARS
    if len(named) != 1 or dollar in named or not named <= {*FAMILIES["dollar"].values()} - {"USD"}:
        return dollar, False
    dollars = [quantity for quantity in money if quantity.unit in (*named, "dollar", "cent")]
    for first, second in pairwise(dollars):
        if first.unit != second.unit and _CONVERSION.fullmatch(text, first.span[1], second.span[0]):
            return dollar, False
    return dollars[0].unit if dollars[0].unit in named else dollar, True
