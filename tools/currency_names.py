"""The code of a currency that is named by itself: "yen", "Canadian dollars", "€", "ether"."""

from ..quantities.currencies import FAMILIES, NAMES, SYMBOLS, full_names, usual_member
from ..runtime import run

COINS = ("BTC", "ETH")
COIN_NAMES = {"bitcoin": "BTC", "ether": "ETH", "ethereum": "ETH", "eth": "ETH"}
# No member of these families is the obvious one.
_UNCLEAR = ("krona", "dinar", "riyal", "shilling")


def currency_code(name: str, unlike: str | None = None) -> str | None:
    """A shared name such as "dollars" means the home currency if it can, unless that is `unlike`."""
    written = name.strip().removeprefix("the ")
    lower = written.lower()
    unit = SYMBOLS.get(written) or NAMES.get(lower) or SYMBOLS.get(lower)
    if not unit or unit.scale != 1:
        nation, _, noun = lower.rpartition(" ")
        is_in_full = nation.isalpha() and noun in NAMES  # "Thai baht"; the table is slow to load
        return full_names().get(lower.rstrip("s")) if is_in_full else COIN_NAMES.get(lower)
    if unit.name not in FAMILIES:
        return unit.name
    home = run.preferences().home_currency
    if home in FAMILIES[unit.name].values() and home != unlike and lower != "yen":
        return home
    return None if unit.name in _UNCLEAR else usual_member(unit.name)
