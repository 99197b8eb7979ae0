"""What kind of spending an entry is, from the words for it."""

import re
from collections.abc import Iterable
from functools import lru_cache

_THINGS = {
    "transport": """airfare baggage bicycle bike bolt bus cab car carpark charging coach diesel drive fare
        ferry flight fuel funicular garage gas gasoline grab lyft metro minibus moped motorbike oyster
        parking petrol plane rail railpass rickshaw ride scooter shinkansen shuttle streetcar subway tank
        taxi toll train tram transfer transit tube tuk tuktuk uber underground valet van vaporetto
        vignette""",
    "lodging": """airbnb albergue apartment b&b bed bnb bungalow bunk cabin campground camping campsite
        chalet cottage dorm guesthouse homestay hostel hotel hut inn lodge motel pension resort riad room
        ryokan suite villa""",
    "food": """bagel bakery bar barbecue bbq beer bento bistro bread breakfast brunch burger burrito cafe
        café cake candy cappuccino cheese chicken chip chocolate cider cocktail coffee cone cookie cream
        crepe croissant curry deli dessert diner dinner donut doughnut drink dumpling espresso fries fruit
        gelato grocery hotdog juice kebab latte lemonade lobster lunch meal muffin nacho noodle oyster
        paella pancake pasta pastry pastel pasteis pastéis pho picnic pie pint pizza popcorn pretzel pub
        ramen restaurant salad sandwich sangria seafood smoothie snack soda soup steak supermarket supper
        sushi taco takeaway takeout tapas tea waffle water wine""",
    "activities": """admission aquarium arcade attraction ballgame bowling castle cathedral cinema circus
        class concert cruise dive diving entrance entry excursion exhibit exhibition fado festival gallery
        game garden golf gondola guide kayak kayaking lesson massage match monastery movie museum onsen
        opera palace park planetarium pool rafting safari show shrine skiing snorkeling snorkelling spa surf
        surfing tasting temple theater theatre tour tower zoo""",
    "other": "book charger gift hat laundry magnet medicine mug pharmacy postcard shirt souvenir sunscreen",
}
_NAMES = {
    "transport": "transport transportation travel",
    "lodging": "lodging accommodation",
    "food": "food eating dining",
    "activities": "activities entertainment sightseeing fun",
    "other": "other misc miscellaneous",
}
CATEGORIES = tuple(_NAMES)
_WAYS = {
    "drive": "drive drove driven driving",
    "walk": "walk walked walking foot stroll strolled hike hiked hiking trek trekked wandered",
    "cycle": "cycle cycled cycling bike biked biking pedaled pedalled",
    "run": "run ran running jog jogged",
    "fly": "fly flew flown flight",
    "ride": "rode train bus ferry taxi cab boat tram metro subway sailed paddled swam",
}
WAYS = {word: way for way, words in _WAYS.items() for word in words.split()}
_SYNONYMS = {"cab": "taxi", "petrol": "gas", "gasoline": "gas", "fuel": "gas", "diesel": "gas"}
_SYNONYMS |= {"supper": "dinner"}
_WORD = re.compile(r"[^\W\d_]+(?:&[^\W\d_]+)?")
_PLURAL = re.compile(r"(?:(?<=[^s]..)s|(?<=ss)es|(?<=[cs]h)es|(?<=bus)es)$(?<!ss)(?<!bus)(?<!gas)")
_DETAIL = re.compile(r"(?:^| )(?:to|at|from|in|on|near|by|with|for|after|before) ")

_NIGHTS = re.compile(r"(?i)\bnights\b|(?:\ba |per |/ ?|\b(?:1|one) )night\b(?! (?:out|club|tour|market))")


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """The text's words, in a form in which "Cabs" and "taxi" are equal."""
    words = (_singular(word) if word[-1] == "s" else word for word in _WORD.findall(text.lower()))
    return tuple(_SYNONYMS.get(word, word) for word in words if len(word) > 1)


def _singular(word: str) -> str:
    is_y = word.endswith("ies") and word[:-1] not in ("cookie", "movie", "smoothie", "pie")
    return f"{word[:-3]}y" if is_y else _PLURAL.sub("", word)


NAMED = {word: category for category, words in _NAMES.items() for word in stems(words)}
THINGS = {word: category for category, words in _THINGS.items() for word in stems(words)} | NAMED


def head(label: str) -> str:
    """The thing itself, without where or when: "taxi" of "taxi to the museum"."""
    return _DETAIL.split(label, maxsplit=1)[0]


def way_of_going(words: str) -> str:
    """How the last distance in these words was covered, if they say: "walk", "drive"."""
    return next((WAYS[word] for word in reversed(_WORD.findall(words.lower())) if word in WAYS), "")


def category_of(label: str, clause: str) -> str:
    if _NIGHTS.search(clause):
        clause += " room"  # what is paid by the night is a bed, unless something else is named
    # A compound names its kind last: "hotel parking", "water taxi".
    known = _first_known(reversed(stems(head(label)))) or _first_known(stems(f"{label} {clause}"))
    return known or ("activities" if "ticket" in stems(label) else "other")


def _first_known(words: Iterable[str]) -> str | None:
    return next((THINGS[word] for word in words if word in THINGS), None)
