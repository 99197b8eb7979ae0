"""Words as the check compares them, and the few that call for a working."""

import re
from datetime import date
from functools import lru_cache

from ..dates import MONTHS, WEEKDAYS

Words = frozenset[str]
NO_WORDS: Words = frozenset()

_WORD = re.compile(r"[^\W_]+")
_FIELD_WORD = re.compile(r"[A-Za-z]\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_]+|[%$€£¥]|°\w")
_PERIOD = re.compile(r"(?i)\b(first|second|third|fourth)[ -](quarter|half)\b(?! of (?!the year|\d{4}))")
_ISO_MONTH = re.compile(r"\b((?:19|20)\d\d)-(0[1-9]|1[0-2])\b")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:([^aeiousl])\1|)(?:ed|ing)$|(?<=[a-z]{3})e$")
MONTH = "|".join(name[:3] for name in MONTHS)
_ORDINALS = ["first", "second", "third", "fourth"]
_SYNONYMS = """high highest max maximum peak peaked, low lowest min minimum, average averaged averaging avg
    mean, total totaled totalled totaling totalling sum, quantity qty, temperature temp, previous prev
    prior, departure depart departing, arrival arrive arriving eta, unpaid outstanding, budget budgeted,
    spend spent"""
_SAME = {word: group.split()[0].removesuffix("e") for group in _SYNONYMS.split(",") for word in group.split()}
_BY_CASE = {"may": "might", "A": "A", "IT": "IT", "US": "US"}
_SAME |= {name: name[:3] for name in [*MONTHS, *WEEKDAYS, "sept", "tues", "thurs"]}


@lru_cache(maxsize=50_000)
def _stem(written: str) -> str:
    word = _BY_CASE.get(written) or written.lower()
    if word not in _SAME and len(word) > 3 and word[-1] == "s" and word[-2] not in "su":
        word = re.sub(r"(?<=..)ies$", "y", word).removesuffix("s")
    return _SAME.get(word) or _ENDING.sub(r"\1", word)


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    if "uarter" in text or "half" in text:
        text = _PERIOD.sub(lambda found: f"{found[2][0]}{_ORDINALS.index(found[1].lower()) + 1}", text)
    text = re.sub(r"\b[Ii]n all(?= ?[.,;:]|\s*$)", "in total", text) if "n all" in text else text
    if "-" in text:
        text = _ISO_MONTH.sub(lambda found: f"{found[1]} {MONTHS[int(found[2]) - 1].title()}", text)
        text = re.sub(r"\b([Nn]on)-", r"\1", text)
        text = re.sub(r"\b([A-Za-z]+)-(\d)\b", r"\1 \2 \1\2", text)  # "db-1" is more than its parts
    if "A" in text or "_a" in text:  # the letter of "Plan A" and "plan_a" is no article
        text = re.sub(r"_a\b", " A", re.sub(r"(?<![a-z] )\bA(?= )", "a", text))
    return frozenset(map(_stem, _WORD.findall(text.replace("FY20", "20"))))


def field_parts(name: str) -> list[str]:
    """The words of "unit_price", "homeScore" or "Distance (km)", as written."""
    return _FIELD_WORD.findall(name)


@lru_cache(maxsize=4096)
def field_words(name: str) -> Words:
    return words(re.sub(r"\b([Nn]on) ", r"\1", " ".join(field_parts(name)))) - GRAMMAR


@lru_cache(maxsize=1024)
def date_words(day: date) -> Words:
    """What names a date: its month, the month with its day, and its year if it has one."""
    month = MONTHS[day.month - 1][:3]
    return frozenset([month, f"{month}{day.day}", *[str(day.year)] * (day.year > 1000)])


@lru_cache(maxsize=4096)
def times(said: Words) -> Words:
    """Those that name a year, a part of one, or a day."""
    return frozenset(filter(_TIME.fullmatch, said))


# Words that name nothing.
GRAMMAR = words(
    """a an the of to for in on at by with as and or but is are was were be been being am it its s
    t ve d ll re m you your i my we our me us he she his her they their them that this these those so
    what which who where when while here there have has had having do does did will would shall should
    can only just about around roughly approximately approx nearly almost some exactly very also now
    then currently than from into up down out back off over under no not yes per each all both please if
    still already"""
)
ALL = words("altogether overall combined everything entire whole across together")
TOTAL = ALL | words("total subtotal totale gesamt insgesamt")
# Words that only join a subject to its figure.
PLAIN = (GRAMMAR | TOTAL) | words(
    """come came coming stand stood reach reached hit ran run went go make made take took get got
    bring brought set sit sat show showed recorded posted logged owe owed worth cost costing spend spent
    spending pay paid drove driven driving covered traveled travelled amount balance value figure number
    mere full final today alone grand"""
)
MONEY = words(
    """price cost amount total subtotal balance revenue sale fee fare tax spend spent budget salary
    pay paid payment bill income expense profit charge refund discount rent cap debit credit"""
)
PERIODS = words(" ".join([*MONTHS, *WEEKDAYS, "q1 q2 q3 q4"]).title())
_TIME = re.compile(rf"(?:19|20)\d\d|(?:{MONTH})\d*|[qh]\d|{'|'.join(day[:3] for day in WEEKDAYS)}")
NEGATION = words("not no t never")
QUANTITY = words("quantity count unit stock hand")
# A field with one of these is not the plain thing: "previous close" is no answer to "what is the price?".
QUALIFIERS = words("previous last budget target forecast quota goal limit original")
MEAN = words("average median")
EACH = MEAN | words("per each apiece split head rate")
REST = words("other rest else remaining remainder without excluding except but besides apart")
PART = REST | words(
    """first second third last next then another further more until before after far leg stop
    stretch hop part some top morning afternoon evening night yesterday subtotal if budget"""
)
UP = words(
    """rose rise risen rising grew grow grown growth growing increase increased increasing gain
    gained climbed jumped jump surged higher more above ahead additional extra larger bigger longer
    warmer pricier"""
)
DOWN = words(
    """fell fall fallen falling drop dropped dip dipped decline declined decrease decreased
    shrank lost slipped slid lower less fewer below behind smaller shorter cooler colder cheaper"""
)
CHANGE = words("change changed delta growth difference diff variance mom yoy qoq wow")
COMPARING = (UP | DOWN | CHANGE) | words(
    """than versus vs against compared gap separated beat short spare left leave leaving remaining
    remainder save saved saving refund refunded margin profit net interest faster slower better worse
    improved spread apart"""
)
RANKED_BY = {
    "money": words("cheapest priciest expensive"),
    "mass": words("heaviest lightest"),
    "duration": words("longest shortest fastest slowest quickest"),
    "temperature": words("warmest hottest coldest coolest"),
}
HIGHEST = words("high most largest biggest longest priciest strongest busiest warmest hottest heaviest")
LOWEST = words("low least fewest smallest shortest cheapest weakest quietest coldest coolest lightest")
EXTREME = HIGHEST | LOWEST | words("best worst fastest slowest quickest")
CUES = (
    PLAIN
    | EACH
    | REST
    | COMPARING
    | EXTREME
    | words("percent point time month week year day quarter between")
)
# A sentence with one of these offers or supposes a figure, and does not report it.
SUPPOSING = words(
    """could might typically usually generally normally often recommend recommended suggest
    consider estimate estimated suppose imagine example standard"""
)
# What an expense is called besides its own label, so that "dinner" or "food" names the pizza.
SPENDING_KINDS = [
    words(
        "food meal breakfast lunch dinner supper snack drink coffee pizza burger beer restaurant groceries"
    ),
    words("lodging accommodation hotel hostel motel campsite room"),
    words("transport transportation taxi cab bus train metro subway ferry flight fuel gas petrol toll"),
    words("ticket admission entry attraction activity sight entertainment museum gallery aquarium zoo game"),
    words("tip tipped gratuity"),
    words("left leftover spare saved refund refunded discount"),
]
