"""An amount or a unit as a command gives it."""

import re
from dataclasses import replace
from decimal import Decimal

from ...quantities import Quantity, find_quantities
from ...quantities.currencies import FAMILIES, WRITTEN_AS_DOLLARS
from ...quantities.facts import Unanswerable
from ...quantities.unit_names import METRES

EACH = r"each|apiece|(?:a|per) \w+"
IN_ALL = r"(?:in )?(?:all|total)|altogether|for (?:everything|all|both)"
_CODES_THAT_ARE_WORDS = ("all", "top", "mad", "try", "cup", "pen", "gel", "bob", "ron", "sos", "mop", "rub")
_HOW_MEANT = re.compile(
    rf"(?i) ?(?:(?P<each>{EACH}|/ ?\w+)|(?P<all>{IN_ALL})|(?P<more>more)|(?P<less>less))?"
)


def read_amount(words: str, dollar: str = "USD") -> Quantity | None:
    """The amount that these words are: "$25", "25 a night", "free". Its `per` is as in `Correct`."""
    if words.lower() == "free":
        return Quantity("number", Decimal(0), "", (0, len(words)), "all")
    found = find_quantities(words, dollar, numbers=True)
    if len(found) != 1 or found[0].span[0] or found[0].kind not in ("money", "length", "number"):
        return None
    amount, tail = found[0], _HOW_MEANT.fullmatch(words, found[0].span[1])
    is_possible = amount.kind != "length" or (amount.unit in METRES and amount.value >= 0)
    return replace(amount, per=tail.lastgroup) if tail and is_possible else None


def unit_words(text: str, amount: Quantity) -> str:
    """An amount's unit as the text has it, so that "$" or "pesos" can be settled against the trip."""
    words = re.sub(r"[-\d.,]", "", text[slice(*amount.span)]).strip()
    return words if words and read_unit(words) == amount.unit else amount.unit


def read_unit(words: str, *likely: str) -> str | None:
    """The currency or unit of length that these words are. A shared name is the first `likely` that fits."""
    if words in METRES:
        return words
    samples = [f"1 {words}", *([] if words in _CODES_THAT_ARE_WORDS else [f"1 {words.upper()}"])]
    for sample in samples:
        if (one := read_amount(sample)) and one.kind != "number" and one.value == 1 and not one.per:
            families = [set(members.values()) for members in FAMILIES.values()] + [WRITTEN_AS_DOLLARS]
            kin = (code for code in likely if any({code, one.unit} <= family for family in families))
            return (read_amount(sample, next(kin, "USD")) or one).unit
    return None


def known_unit(words: str, *likely: str) -> str:
    """The same, or the first `likely` one if there are no words."""
    if unit := (read_unit(words, *likely) if words else likely[0]):
        return unit
    raise Unanswerable("I do not know that currency or unit. Give a code such as EUR, or km or miles.")


def known_currency(words: str, *likely: str) -> str:
    if (unit := known_unit(words, *likely)) in METRES:
        raise Unanswerable("That must be an amount of money.")
    return unit


def has_amounts(text: str) -> bool:
    return any(quantity.kind in ("money", "length") for quantity in find_quantities(text))
