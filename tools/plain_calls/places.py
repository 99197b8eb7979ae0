"""Plain questions about airports and about the road between two places."""

import re

from .call import PlainCall
from .names import is_name, is_well_known

AIRPORTS, ROAD = "find_airports", "get_road_distance"
_MODES = {
    "driving": "drive|driving|by car|by road|road",
    "walking": "walk|walking|on foot",
    "cycling": "cycle|cycling|bike ride|bike|by bike|by bicycle|on a bike",
}
CUES = frozenset(["airport", "airports", "iata", "far", "distance", "long", "time", "many", "km", "miles"])

_PLACE, _FROM, _TO = "(?P<place>.+?)", "(?P<origin>.+?)", "(?P<destination>.+?)"
_ASK = "(?:(?:what|which|where) (?:is|are) )?(?:all )?(?:the )?"
_AIRPORT_FORMS = [
    rf"{_ASK}(?:(?:nearest|closest) )?(?:airports?|iata|iata airport|iata city)(?: codes?)? "
    rf"(?:in|for|of|near|to|serving) {_PLACE}",
    rf"(?:what|which) airports? (?:(?:are|is)(?: there)? (?:in|near|closest to|nearest to)|serves?) {_PLACE}",
    rf"(?:what|which) airport (?:do|should) (?:i|we|you) (?:fly (?:in ?to|to)|use) for {_PLACE}",
    rf"does {_PLACE} have an airport",
    r"what (?:does|is) (?:the )?(?:airport|iata) code (?P<place>[a-z]{3})(?: stand for| mean)?",
    r"(?:what|which) airport (?:is|has(?: the)?(?: iata)? code) (?P<place>[a-z]{3,4})",
    rf"{_ASK}{_PLACE}(?:'s)? (?:airports|(?:airport|iata) codes?)",
]
_MODE = f"(?:{'|'.join(_MODES.values())})"
_UNITS = "(?:miles|km|kilomet(?:er|re)s)"
_ENDS = [
    f"from {_FROM} to {_TO}",
    f"between {_FROM} and {_TO}",
    f"to {_TO} from {_FROM}",
    f"{_FROM} to {_TO}",
]
_TAKES = "(?:does|will|would) it take(?: me| us)? to"
_ROAD_OPENINGS = (
    rf"how (?:far|many {_UNITS})(?: is it| is the {_MODE})?(?: to {_MODE})?",
    rf"how (?:long|many hours) (?:is the|is a|{_TAKES}|(?:is it )?to) {_MODE}",
    rf"how (?:long a|many hours'?(?: of)?) {_MODE}(?: is it| is)?",
    _UNITS,
    rf"{_ASK}(?:{_MODE} )?distance",
    rf"{_ASK}{_MODE} (?:distance and )?time",
)
_ROAD_FORMS = [
    *(f"(?:{'|'.join(_ROAD_OPENINGS)}) {ends}" for ends in _ENDS),
    f"how far (?:away )?is {_TO} from {_FROM}",
    f"how far apart are {_FROM} and {_TO}",
    f"{_FROM} to {_TO} (?:{_MODE} (?:distance|time)|distance)",
]
_EARTHLY = (
    r"(?i),|\b(?:is it|airport|station|tower|square|bridge|park|museum|beach|field|stadium|zoo|aquarium|lake"
    r"|castle|palace|cathedral|falls|canyon|pier|city|street)\b"
)
_MANNER = (
    rf"(?i)(?:^|,? )(?:by (?:car|road|bike|bicycle)|on foot|on a bike|driving|walking|cycling|in {_UNITS})$"
)


def read(text: str, _: PlainCall | None) -> PlainCall | None:
    for form in _AIRPORT_FORMS:
        found = re.fullmatch(form, text, re.IGNORECASE)
        if found and _has_airports(found):
            return PlainCall(AIRPORTS, {"place": found["place"]})
    route, by_road = _without_manner(text), re.search(rf"(?i)\b(?:{_MODE})\b", text) is not None
    for form in _ROAD_FORMS:
        found = re.fullmatch(form, route, re.IGNORECASE)
        if found and _are_ends(ends := found.groupdict(), by_road) and _is_on_earth(text, ends, by_road):
            rest = text.replace(ends["origin"], "", 1).replace(ends["destination"], "", 1)
            return PlainCall(ROAD, ends | _manner(rest))
    return None


def follow(text: str, previous: PlainCall) -> PlainCall | None:
    if previous.name == AIRPORTS:
        place = re.sub(r"(?i)^(?:in|for|near) ", "", text)
        return PlainCall(AIRPORTS, {"place": place}) if is_name(place) else None
    if previous.name != ROAD:
        return None
    route = _without_manner(text)
    args = previous.args | _manner(text[len(route) :])
    if not route:
        return PlainCall(ROAD, args)
    for form in (_ENDS[0], f"from there to {_TO}", f"from {_FROM}", f"{_FROM} to {_TO}", f"(?:to )?{_TO}"):
        found = re.fullmatch(form, route, re.IGNORECASE)
        if found and _are_ends(found.groupdict(), by_road=False):
            onward = {"origin": args["destination"]} if "there" in form else {}
            return PlainCall(ROAD, args | onward | found.groupdict())
    return None


def _has_airports(found: re.Match[str]) -> bool:
    """The capital that opens a message makes no place of "Cheap airports"."""
    if found.start("place") == 0 and found[0].lower().endswith("airports"):
        return is_well_known(found["place"])
    return is_name(found["place"], any_case=found.start("place") > 0)


def _are_ends(ends: dict[str, str], by_road: bool) -> bool:
    return all(is_name(name, any_case=by_road) for name in ends.values())


def _is_on_earth(text: str, ends: dict[str, str], by_road: bool) -> bool:
    """A map has some street for any name, even for "how far is Andromeda from the Milky Way?"."""
    return by_road or any(map(is_well_known, ends.values())) or re.search(_EARTHLY, text) is not None


def _without_manner(text: str) -> str:
    return re.sub(_MANNER, "", re.sub(_MANNER, "", text))


def _manner(text: str) -> dict[str, str]:
    """The way of travelling and the units that the words around the places ask for."""
    modes = [mode for mode, words in _MODES.items() if re.search(rf"(?i)\b(?:{words})\b", text)]
    named = {"mode": modes[-1]} if modes else {}
    if unit := re.search(r"(?i)\b(?:(miles)|km|kilomet)", text):
        named["units"] = "imperial" if unit[1] else "metric"
    return named
