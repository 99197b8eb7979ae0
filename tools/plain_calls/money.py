"""Plain questions about exchange rates: "$50 in euros", "EUR/USD", "the price of bitcoin yesterday"."""

import re
from decimal import Decimal

from ...quantities import find_quantities
from ...quantities.currencies import NAMES, SYMBOLS
from ...quantities.dates import DATE
from ...quantities.periods import in_year_of
from ..currency_names import COIN_NAMES, COINS, currency_code
from .call import PlainCall

TOOL = "convert_currency"
# Codes such as ALL and TRY are words too, and the other currency in the question is cue enough.
CUES = frozenset(
    {word.split()[-1] for word in [*NAMES, *COIN_NAMES]}
    | {symbol for symbol in SYMBOLS if symbol == symbol.lower()}
    | {"rate", "convert"}
)

_SOURCE, _TARGET = "(?P<source>.+?)", "(?P<target>.+?)"
_ASK = r"(?:(?:what|how much) (?:is|are|was|were|would) |what )?(?:the )?(?:(?:current|latest|today's) )?"
_RATE = "(?:exchange |conversion |fx )?rate"
_AGAINST = r"(?: (?:to|in|into|vs\.?|versus|against) | ?/ ?| ?-> ?| ?→ ?)"
_FORMS = [
    rf"(?:convert|change|exchange) {_SOURCE} (?:to|into|in|for) {_TARGET}",
    rf"how (?:many|much) {_TARGET} (?:(?:are there |are |is )?(?:in|for|to|per)|is|are|was|were|equals?"
    rf"|makes?|(?:can|do|will|would) i (?:get|buy) (?:for|with)) {_SOURCE}(?: worth)?",
    rf"{_ASK}{_RATE} (?:for |of |from )?{_SOURCE}{_AGAINST}{_TARGET}",
    rf"{_ASK}{_RATE} between {_SOURCE} and {_TARGET}",
    rf"{_ASK}(?:price|value) of {_SOURCE}(?: in {_TARGET})?",
    rf"{_ASK}{_SOURCE} (?:price|{_RATE})(?: in {_TARGET})?",
    rf"{_ASK}{_SOURCE}(?: (?:be )?worth| be)?{_AGAINST}{_TARGET}(?: {_RATE})?",
    rf"{_SOURCE} (?:is|=|equals) (?:how (?:many|much(?: in)?)|\?) {_TARGET}",
    r"(?P<source>(?:[\d.,]+ ?)?[a-z]{3}) (?P<target>[a-z]{3})",
    r"(?:how much|what) (?:is|was) (?P<source>.*(?:bitcoins?|btc|ethereum|ether|eth))(?: worth)?",
]
_NOW = (
    r"(?i),? (?:right now|now|today|currently|at the moment|at (?:today's|the current) (?:exchange )?rate)\b"
)
_DAY = rf"(?i)(?:^|,? )(?:on |as of |for )?((?:last )?(?:{DATE})|\d+ days ago)(?![\w-])"


def read(text: str, _: PlainCall | None) -> PlainCall | None:
    text, day = _without_day(text)
    for form in _FORMS:
        found = re.fullmatch(form, text, re.IGNORECASE)
        if found and (args := _arguments(found["source"], found.groupdict().get("target"))):
            is_undated = not day and re.search(r"(?i)\b(?:was|were)\b", text)
            return None if is_undated else PlainCall(TOOL, args | day)
    return None


def follow(text: str, previous: PlainCall) -> PlainCall | None:
    """Another currency, amount or day for the same conversion."""
    if previous.name != TOOL:
        return None
    text, day = _without_day(f" {text}")
    args = previous.args | {key: in_year_of(previous.args.get(key, ""), words) for key, words in day.items()}
    if not text:
        return PlainCall(TOOL, args if day else {key: args[key] for key in args if key != "day"})
    if target := currency_code(re.sub(r"(?i)^(?:in|to|into) ", "", text), unlike=args["base"]):
        # After the price of one coin, "and ether?" asks for the price of another.
        is_priced = target in COINS and args["base"] in COINS and not re.match(r"(?i)(?:in|to|into) ", text)
        return PlainCall(TOOL, args | {"base" if is_priced else "quote": target})
    text = re.sub(r"(?i)^for ", "", text)
    source = _amount(text, args.get("quote")) or _amount(f"{text} {args['base']}", None)
    return PlainCall(TOOL, args | {"amount": f"{source[0]:f}", "base": source[1]}) if source else None


def _without_day(text: str) -> tuple[str, dict[str, str]]:
    text = re.sub(_NOW, "", text)
    found = re.search(_DAY, text)
    return (text.replace(found[0], "", 1).strip(), {"day": found[1]}) if found else (text.strip(), {})


def _arguments(source: str, target: str | None) -> dict[str, str] | None:
    amount = _amount(source, currency_code(target) if target else None)
    if not amount:
        return None
    args = {"amount": f"{amount[0]:f}", "base": amount[1]}
    if not target:
        return args if amount[1] != "USD" else None
    quote = currency_code(target, unlike=amount[1])
    return args | {"quote": quote} if quote and quote != amount[1] else None


def _amount(text: str, unlike: str | None) -> tuple[Decimal, str] | None:
    """The one sum that the words are. A currency alone is one of it."""
    if code := currency_code(re.sub(r"(?i)^an? ", "", text), unlike):
        return Decimal(1), code
    # Naming the currency by its code first settles that "20 pounds" is money.
    for gap in re.finditer(" ", text):
        if code := currency_code(text[gap.end() :], unlike):
            text = f"{text[: gap.start()]} {code}"
            break
    found = find_quantities(text, dollar=currency_code("$", unlike) or "USD")
    if len(found) != 1 or found[0].kind != "money" or found[0].span != (0, len(text)):
        return None
    return None if found[0].ambiguous else (found[0].value, found[0].unit)
