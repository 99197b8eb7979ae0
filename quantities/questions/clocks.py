"""Times of day: from zone to zone, now, UTC offsets, differences and Unix time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from itertools import pairwise

from .. import times
from ..dates import CLOCK, DATE, read_clock, read_date
from ..facts import Fact
from ..zones import UnknownPlace, find_zone, is_well_known
from .wording import Message, clauses_of, is_background, only, pattern, vocabulary, words_of

_KNOWN = """C D T Z H what is are was were will would be does do did it its that this the a an in at on to
    into for of from as when if and then there over time local date day convert converted please i am me we
    our my us give tell need know get now right currently current equivalent equal equals = corresponds
    correspond translate translates meeting call webinar game match kickoff standup interview event stream
    launch class deadline flight starts start begins leaves departs scheduled have has got so colleague
    colleagues team friend client someone folks people who she he they them her him zone timezone clock
    exactly with show shows say says read reads make makes back hits strikes clocks can could want change
    turn put express switch moment hour which mean means become becomes tune join dial should watch work out
    figure find calculate come comes falls fall terms here look like looks reading displayed show off"""
_UNIX = """unix epoch timestamp timestamps stamp posix seconds milliseconds millis ms log logs human decode
    readable human-readable format value represent represents mean means which since turn datetime stand
    stands parse interpret instant point calendar iso normal regular real plain english lands land number
    many how hit reach refer refers like look looks form field expire expires sec secs second s"""
_OFFSET = """offset utc gmt use uses observe observes applies apply relative compared how far many hours
    effect plus minus or"""
_GAP = "how many much hours hour far difference diff between ahead behind or apart gap by"
_ISO = r"\b(\d{4}-\d\d-\d\d)t(\d\d:\d\d(?::\d\d)?)(z\b)?"
_UTC_OFFSET = r"\b(?:utc|gmt) ?[-+] ?\d\d?(?::?\d\d|\.\d+)?\b"
# What happens at that time makes no difference: "the token expires at", "my train gets in at".
_EVENT = r"(?:(?!(?:in|at|on)\b)[a-z_]+ ){1,6}(?=(?:at |on )?[CDT]|in )"
_ITS_ZONE_AFTER = r"C(?: (?:D|on|in|at|,|the|local|time|over|from))* [ZH]"
_ITS_ZONE_BEFORE = r"[ZH](?: (?:D|on|at|,|time|it|its|is|starts|begins|for|hits|strikes|event))* C"
# The order of the clock time and the zones, words that tell whose time it is, and if the target is first.
_CONVERSIONS = [
    ("CZZ", rf"{_ITS_ZONE_AFTER}(?! from)", False),
    (
        "ZCZ",
        rf"(?:\b(?:what|time)\b.*[ZH]|^(?:\w+ the )?Z time).* (?:when|if|at|for|of)\b.* {_ITS_ZONE_AFTER}",
        True,
    ),
    ("ZCZ", rf"^what (?:time )?(?:in )?Z (?:time )?is {_ITS_ZONE_AFTER}", True),
    ("ZCZ", rf"{_ITS_ZONE_BEFORE} .*\b(?:what|when|to|into)\b.* [ZH]", False),
    ("ZZC", rf"^(?:what|local time|time)\b.*[ZH].* (?:when|if)\b.* {_ITS_ZONE_BEFORE}", True),
]
_ASKS = (
    r"\b(?:what|when|convert|translate|express|time in|find|time for)\b|^(?:[CDZ]|on D|from Z)\b"
    r"|[.,] (?:in )?Z(?: time)?$"
    r"|\b(?:change|turn|put|switch|give me|need|show) C"
)
_NOW = (
    r"(?:what time (?:is it|it is)|(?:what is )?(?:the )?(?:current |local )*time(?: is it)?)(?: right)?"
    r"(?: now| currently)?(?:(?: over)?(?: in| at)?(?: the)? [ZH](?: time)?)?(?: right)?(?: now)?"
    r"|Z time(?: right)? now|(?:what is the )?current Z time"
)
_HOME = r"\b(?:(?:in )?my (?:local )?time(?: ?zone)?|(?:over )?here|(?:for me|for us)(?! in )|where i am)\b"
# A time that is reckoned from the one given.
_RECKONED = r"\b(?:after|before|later|earlier|ago|until|next|lasts?|takes?)\b"


@dataclass
class Reading:
    """A message with C for a clock time, D a date, T a timestamp, Z a place and H the asker's own zone."""

    message: Message
    shape: str
    found: dict[str, list[str]] = field(default_factory=dict)

    def take(self, phrase: str, mark: str) -> None:
        self.found[mark] = [each[0] for each in pattern(phrase).finditer(self.shape)]
        self.shape = pattern(phrase).sub(mark, self.shape)

    def has(self, phrase: str) -> bool:
        return pattern(phrase).search(self.shape) is not None

    def day(self, zone: tzinfo | None) -> date:
        today = datetime.now(zone).date()
        return read_date(self.found["D"][0], today) if self.found["D"] else today

    def places(self, *lists: str) -> list[str] | None:
        """Each run of words outside the lists must be a place. H is given as ""."""
        known, shape, places = vocabulary(_KNOWN, *lists), [], []
        words = pattern(rf"{_UTC_OFFSET}|[^\s,;:?!().—–]+(?:\.[a-z]\b\.?)*|[,;?.]").findall(self.shape)
        for before, word in zip(["", *words], words, strict=False):
            is_place = word == "us" and before == "the"
            if (word in known or word in ",;?.-") and not is_place:
                shape.append(word)
                places += [""] * (word == "H")
            elif shape[-1:] == ["Z"] or (shape[-2:] == ["Z", ","] and _is_one_place(places[-1], word)):
                places[-1] += f" {word}"
                shape = shape[: len(shape) - (shape[-1] == ",")]
            else:
                shape.append("Z")
                places.append(word)
        # Looking a small town up takes a moment, so the words must first say that it is a place.
        marked = len(
            pattern(r"\b(?:in|to|for|from|and|between|of) (?:the )?Z|Z time").findall(" ".join(shape))
        )
        if len(places) > 3 or sum(not is_well_known(place) for place in places if place) > marked:
            return None
        self.shape = " ".join(shape)
        return places


def read_times(message: Message) -> Reading:
    words = pattern(_ISO).sub(lambda iso: f"{iso[1]} {iso[2]}{' utc' if iso[3] else ''}", message.words)
    reading = Reading(
        message, pattern(r"(?<!john)'s\b|(?<=iso)[ -]?8601").sub("", words.replace("st. ", "st "))
    )
    reading.take(rf"(?<![\w:])(?:{DATE})(?![\w:])", "D")
    reading.take(rf"(?<![\w:+.])(?<!utc-)(?<!gmt-)(?:{CLOCK})(?![\w:])", "C")
    reading.take(
        r"(?<![\w.])(?:\d{9,19}(?:\.\d+)?|(?<=timestamp )\d+|(?<=epoch )\d+|(?<=unix time )\d+)\b", "T"
    )
    reading.take(_HOME, "H")
    event = pattern(_EVENT).match(reading.shape)
    if event and _is_an_event(event[0], reading.shape):
        reading.shape = reading.shape.replace(event[0], "event ", 1)
    return reading


def _is_an_event(opening: str, shape: str) -> bool:
    """It is told in a clause of its own, or has an article, and names no place or kind of time."""
    words = opening.split()
    is_apart = len(clauses_of(shape)) > 1 or words[0] in ("the", "my", "our", "a", "an")
    names = [*words, *map(" ".join, pairwise(words))]
    is_named = pattern("unix|epoch|time|offset").search(opening) or any(map(is_well_known, names))
    return (
        is_apart
        and not is_named
        and not only(opening, _KNOWN)
        and is_background(opening.replace("call", "it"))
    )


def answer_clock(message: Message) -> list[Fact] | None:
    cue = r"time|\d:\d\d|\d ?[ap]\.?m\b|noon|midday|midnight|clock|unix|epoch|offset|ahead|behind|date|utc"
    if not pattern(cue).search(message.words) or pattern(_RECKONED).search(message.words):
        return None
    reading = read_times(message)
    if any(len(reading.found[mark]) > 1 for mark in "CDT"):
        return None
    try:
        fact = _reader_for(reading)(reading)
    except UnknownPlace:
        return None
    return [fact] if fact else None


def _reader_for(reading: Reading) -> Callable[[Reading], Fact | None]:
    if reading.has(r"\b(?:unix|epoch|timestamp|posix)\b|T (?:to|into|as) (?:an? )?(?:utc )?date"):
        return _unix
    if reading.found["C"]:
        return _conversion
    if reading.has(
        r"\boffset\b|(?:how far from|hours off) (?:utc|gmt)\b|(?:utc|gmt) (?:plus|minus)(?: or minus)? what"
    ):
        return _offset
    return _difference if reading.has(r"\b(?:difference|diff|ahead|behind|apart)\b") else _now


def _zones(reading: Reading, *lists: str) -> list[tzinfo]:
    """The zones named, in order. A word that is neither known nor a place is an `UnknownPlace`."""
    places = reading.places(*lists)
    if places is None or ("" in places and reading.message.zone is None):
        raise UnknownPlace
    if reading.has(r"\b(?:i am|we are) in Z") and "" in places:
        raise UnknownPlace  # Then "my time" may not be the zone that we were given.
    day = reading.day(reading.message.zone)
    return [find_zone(place, day) if place else reading.message.zone or UTC for place in places]


def _is_one_place(city: str, region: str) -> bool:
    """Whether "portland, oregon" is one place, where "new york, london" is two."""
    try:
        return region.isalpha() and bool(find_zone(f"{city} {region}"))
    except UnknownPlace:
        return False


def _moment(reading: Reading, zone: tzinfo) -> datetime:
    clock = read_clock(reading.found["C"][0]) if reading.found["C"] else time()
    return times.localise(datetime.combine(reading.day(zone), clock), zone)


def _conversion(reading: Reading) -> Fact | None:
    zones = _zones(reading)
    order = "".join(word for word in words_of(reading.shape.replace("H", "Z")) if word in ("C", "Z"))
    is_asked = reading.has(_ASKS)
    if reading.has(r"\bget to\b|\b(?:flight|event) from\b|\bwhen (?:do|will) (?:i|we) \w+ back\b"):
        return None  # A journey takes time.
    for shape, phrase, is_target_first in _CONVERSIONS:
        if is_asked and order == shape and reading.has(phrase):
            source, target = reversed(zones) if is_target_first else zones
            return times.in_zone(_moment(reading, source), target)
    return None


def _now(reading: Reading) -> Fact | None:
    zones = _zones(reading)
    zone = zones[0] if zones else reading.message.zone
    is_asked = pattern(_NOW).fullmatch(reading.shape) and reading.shape != "time"
    return times.now_in(zone) if zone and is_asked else None


def _noon(reading: Reading, zone: tzinfo) -> datetime:
    """On the day that clocks change, they have done so by noon."""
    return datetime.combine(reading.day(zone), time(12), zone) if reading.found["D"] else datetime.now(zone)


def _offset(reading: Reading) -> Fact | None:
    zones = _zones(reading, _OFFSET)
    return times.utc_offset(_noon(reading, zones[0])) if len(zones) == 1 else None


def _difference(reading: Reading) -> Fact | None:
    zones = _zones(reading, _GAP)
    if (
        len(zones) != 2
        or not reading.has(r"\b(?:time|hours?|ahead|behind)\b")
        or reading.has(r"flight|\bT\b")
    ):
        return None
    is_reversed = reading.has(r"(?:ahead of|behind) [ZH] (?:time )?is [ZH]")
    first, second = reversed(zones) if is_reversed else zones
    return times.time_difference(_noon(reading, first), second)


def _unix(reading: Reading) -> Fact | None:
    zones = _zones(reading, _UNIX)
    in_milliseconds = reading.has(r"\b(?:milliseconds|millis|ms)\b")
    stamps, is_dated = reading.found["T"], bool(reading.found["D"] or reading.found["C"])
    if len(zones) > 1 and stamps and str(zones[0]) == "UTC" and reading.has(r"T Z"):
        zones = zones[1:]
    if len(zones) > 1 or (stamps and is_dated):
        return None
    zone = zones[0] if zones else UTC
    if stamps:
        per_second = 1000 if in_milliseconds else 1 if reading.has(r"\bseconds\b") else None
        return times.from_timestamp(Decimal(stamps[0]), zone, per_second)
    if is_dated:
        return times.to_timestamp(_moment(reading, zone), in_milliseconds)
    is_now = reading.has(r"\b(?:now|current)\b")
    return times.to_timestamp(datetime.now(UTC).replace(microsecond=0), in_milliseconds) if is_now else None
