"""The closed list of commands that change a trip. A clause is one only if a form accounts for all of it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from ...quantities import find_quantities
from ...quantities.numbers import read_number
from ...quantities.periods import find_periods, read_period
from ..categories import NAMED, THINGS, stems
from ..entries import ME
from . import edits
from .amounts import has_amounts, read_amount, read_unit, unit_words
from .changes import candidates
from .finding import find, things_in
from .people import NAME, NAMES, is_name, people_named, person, split_names
from .record import Trip
from .shelf import find_trip

Fields = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Scene:
    trip: Trip
    past: Sequence[Trip]
    after_trip: bool

    @property
    def today(self) -> date:
        """Days are only recognised here, so any date that is not behind the user's will do."""
        return date.today() + timedelta(days=1)


class Misfit(Exception):
    """The words have a form's shape, and do not mean it."""


def require(condition: object) -> None:
    if not condition:
        raise Misfit


_TARGET, _AMOUNT = r"(?P<target>(?:[^,;]|,(?=\d)){2,80}?)", r"(?:only )?(?P<amount>.{1,40}?)"
_NOT_OLD = r",? \(?(?:not|instead of) (?P<old>.{1,30}?)\)?"
_WAS = r"(?:was|were|cost|came to)"
_PAYER = rf"(?P<payer>{NAME})"
_THE_TRIP = r"(?:(?:the|my|our|this) )?(?:trip|total|expenses)"
_CATEGORY = rf"(?P<category>{'|'.join(NAMED)}|activities)"
_SPLIT = r"(?:split|shared?)(?: it)?(?: equally| evenly)?"
_SHARES = r"(?: between| among|:) (?P<shares>.+)"
_PAID_FOR = r"(?:paid|spent) (?P<item>.+?)"
_PAID_BY = rf"(?:,? \(?paid by {_PAYER}\)?|, (?P<who>{NAME}) paid)?"
_REPAID = r"(?:paid|repaid|gave|sent)(?: back)?"
_SHARE = re.compile(
    rf"(?i)(?P<name>{NAME}(?: {NAME})??)(?: (?P<size>\S*\d.*?)(?P<by> ?%| shares?| parts?)?)?"
)
_ITEM = re.compile(
    r"(?i)(?:(?:an?|another|the) )?(?:(?P<before>[^\0]+?) (?:for|at|of) |(?P<terse>[^\0]+?):? )?\0"
    r"(?P<each> each| (?:a|per) \w+)?(?: (?:for |on |of )?(?:an? |the )?(?P<after>[^\0]+))?"
)
_LABEL = re.compile(r"(?:\w[\w'’&.-]*(?: |$)){0,8}")
# These would say more than what a thing is: how often, who paid, or that it goes elsewhere than on the trip.
_NO_LABEL = re.compile(
    r"(?i)^to \d|\b(?:and|or|plus|but|not|if|each|per|twice|times|ways|x ?\d+|paid|split|shared|tip on)\b"
    r"|\b(?:calendar|reminder|file|notes?|list|cart|budget|account|invoice|e-?mail)$|\w\.[a-z]{2,4}$"
)
# A whole number after one of these may say which one it was.
_NUMBERED = ("bus", "tram", "train", "metro", "flight", "ferry", "room", "cabin")


def read_shares(words: Sequence[str]) -> Fields:
    """Such as ["Ana 60%", "me 40%"], ["Ana €50", "Ben"] or ["Ana 2 shares", "me"]."""
    shares: dict[str, Decimal | None] = {}
    kinds = set()
    for found in map(_SHARE.fullmatch, words):
        size = found and found["size"] and read_amount(found["size"])
        if not found or (found["size"] and not size) or found["name"] in shares:
            raise Misfit
        shares[found["name"]] = size.value if size else None
        if size:
            kinds.add("amount" if not found["by"] else "percent" if "%" in found["by"] else "parts")
    require(len(kinds) <= 1)
    return {"shares": shares, "by": kinds.pop() if kinds else "parts"}


def _fields(found: Fields, scene: Scene) -> Fields:
    """A form's groups as an operation's fields."""
    fields, trip = dict(found), scene.trip
    if who := fields.pop("who", None):
        fields["payer"] = who
    if words := fields.get("amount"):
        if not (amount := read_amount(words)):
            raise Misfit
        fields |= {"amount": amount.value, "unit": unit_words(words, amount)} | (
            {"per": amount.per} if amount.per else {}
        )
    if old := fields.pop("old", None):
        require(read_amount(old))
        fields["target"] = f"{fields['target']} {old}"
    if "shares" in fields:
        fields |= read_shares(split_names(fields["shares"]))
    if "item" in fields:
        fields |= _item(fields.pop("item"), scene)
    if "category" in fields:
        fields["category"] = NAMED[stems(fields["category"])[0]]
    fields |= {
        key: read_number(fields[key]) or 0 for key in ("times", "ways") if isinstance(fields.get(key), str)
    }
    require("unit" not in found or read_unit(found["unit"]))
    require("day" not in found or read_period(found["day"], scene.today, past=True).days == 1)
    names = [*(fields[key] for key in ("payer", "payee") if key in fields), *fields.get("shares", ())]
    require(all(is_name(name, trip) or name in people_named(trip) for name in names))
    return fields


def _item(words: str, scene: Scene) -> Fields:
    """Such as "a $12 taxi", "€9 for lunch yesterday" or "2 coffees at $4 each"."""
    fields: Fields = {}
    if days := [day for day in find_periods(words, scene.today, past=True) if day.end == len(words)]:
        require(days[0].period.days == 1)
        fields["day"], words = words[days[0].start :], words[: days[0].start].rstrip(" ,").removesuffix(" on")
    amounts = [quantity for quantity in find_quantities(words) if quantity.kind != "duration"]
    require(len(amounts) == 1 and amounts[0].kind in ("money", "length"))
    amount, (start, end) = amounts[0], amounts[0].span
    if not (found := _ITEM.fullmatch(f"{words[:start]}\0{words[end:]}")):
        raise Misfit
    label = " for ".join(filter(None, [found["before"] or found["terse"], found["after"]]))
    if found["each"]:
        count, _, label = label.partition(" ")
        fields["times"] = read_number(count) or 0
    require(_LABEL.fullmatch(label) and not _NO_LABEL.search(label) and (label or scene.after_trip))
    require(not label or re.search(r"[^\W\d]{2}", label))
    value = -abs(amount.value) if "refund" in stems(label) else amount.value
    return fields | {"amount": value, "unit": unit_words(words, amount), "label": label}


def _pointing(operation: Any, scene: Scene) -> Any:
    """The operation, if its words point at entries. A pronoun does so only after a turn about the trip."""
    trip, target = scene.trip, operation.target
    things = things_in(target, trip, scene.today)
    require(things or scene.after_trip or re.search(r"entr|\d", target))
    require(person(target, trip) not in people_named(trip))  # "remove Joe" is no entry
    is_new = re.match(r"(?i)an? |another ", target) or (
        has_amounts(target) and operation.op == "correct" and operation.payer
    )
    is_missing = operation.op == "remove" and scene.after_trip and len(things) == 1 and things[0] in THINGS
    require(
        not is_new
        and (is_missing or find(target, trip, scene.today, candidates(operation, trip), any_day=True))
    )
    return operation


def _correct(scene: Scene, **fields: Any) -> edits.Correct:
    return _pointing(edits.Correct(**fields), scene)


def _refund(scene: Scene, **fields: Any) -> edits.Correct:
    """Money back makes its entry cheaper, so that it goes to whoever paid that."""
    return _correct(scene, **fields | {"per": "less"})


def _bare_price(scene: Scene, label: str, amount: Decimal, unit: str) -> edits.Add:
    """ "Coffee 4.50" is in the currency that was spent last."""
    things = stems(label)
    require(
        scene.after_trip
        and scene.trip["cost"]
        and 0 < len(things) <= 2
        and all(word in THINGS for word in things)
    )
    require(things[-1] not in _NUMBERED or amount.as_tuple().exponent)
    return edits.Add(label=label, amount=amount)


def _repay(scene: Scene, **fields: Any) -> edits.Repay:
    known = {ME, *people_named(scene.trip)}
    payer, payee = (person(fields[key], scene.trip) for key in ("payer", "payee"))
    is_said_to_be = fields.pop("back", None) or {payer, payee} <= known
    require(scene.trip["entries"] and payer != payee and is_said_to_be)
    return edits.Repay(**fields)


def _group(scene: Scene, people: str = "", **fields: Any) -> edits.Group:
    names = split_names(people) if people else []
    require(all(is_name(name, scene.trip) for name in names) and (names or fields["ways"]))
    require(not names or fields.get("joining") or any(person(name, scene.trip) == ME for name in names))
    return edits.Group(people=tuple(names), **fields)


def _identify(scene: Scene, name: str) -> edits.Identify:
    require(person(name, scene.trip) in set(people_named(scene.trip)) - {ME})
    return edits.Identify(name=name)


def _start(scene: Scene, name: str = "") -> edits.Shelve:
    require(len(name.split()) <= 6 and not has_amounts(name))
    return edits.Shelve(action="start", name=name)


def _reopen(scene: Scene, name: str, verb: str) -> edits.Shelve:
    is_plain = verb.lower() == "reopen" and (scene.past or "trip" in name)
    require(is_plain or find_trip(name, [*scene.past, scene.trip]) is not None)
    return edits.Shelve(action="reopen", name=name)


def _import(scene: Scene, path: str, period: str = "") -> edits.Import:
    return edits.Import(path=path.strip("\"'“”`"), period=period)


def _plainly(kind: Callable[..., Any], **fixed: Any) -> Callable[..., Any]:
    return lambda scene, **fields: kind(**fixed, **fields)


def _after_trip(build: Callable[..., Any]) -> Callable[..., Any]:
    """For a form that could be about anything."""
    return lambda scene, **fields: scene.after_trip and build(scene, **fields)


# The first form that fits, and makes sense for the trip, is the reading. Groups are named for fields.
FORMS: dict[Callable[..., Any], tuple[str, ...]] = {
    _after_trip(_plainly(edits.Undo)): (r"undo(?: that| it| the last (?:one|change))?",),
    _start: (
        r"(?:start|begin) (?:a new|another|a) trip(?:(?::| called| named| to) (?P<name>[^.,]+))?",
        r"new trip(?:(?::| called) (?P<name>[^.,]+))?",
    ),
    _plainly(edits.Shelve, action="rename"): (
        r"(?:call|name|rename) (?:this|the|my|our) trip(?: to)? (?P<name>.+)",
    ),
    _plainly(edits.Shelve, action="list"): (r"(?:list|show)(?: me)?(?: all)?(?: my| our| the)? trips",),
    _reopen: (r"(?P<verb>reopen|open|(?:go back|switch) to) (?P<name>[^,]+)",),
    _import: (
        rf"import (?P<path>.+?\.\w{{2,5}}\S?) (?:in)?to {_THE_TRIP}(?:,? (?P<period>.+))?",
        rf"import (?P<path>.+?\.\w{{2,5}}\S?),? (?P<period>.+) (?:in)?to {_THE_TRIP}",
    ),
    _plainly(edits.Budget): (
        rf"(?:(?:our|my|the)(?: trip)? budget is|set (?:our|my|the) budget to) {_AMOUNT}",
    ),
    _plainly(edits.Budget, amount=0): (r"(?:remove|clear) (?:our|my|the) budget",),
    lambda scene, people: _group(scene, people, joining=True): (
        rf"(?:i'?m|i am|we'?re|we are) travell?ing with (?P<people>{NAMES})",
        rf"(?P<people>{NAMES}) joined the trip",
    ),
    _after_trip(lambda scene, people: _group(scene, people, joining=True)): (
        rf"(?P<people>{NAMES}) joined us",
    ),
    _after_trip(_group): (
        r"(?:there are|we are) (?P<ways>\w+) of us",
        rf"(?:we are|the group is) (?P<people>{NAMES})",
    ),
    _after_trip(_identify): (rf"(?:i am|i'm) (?P<name>{NAME}(?: {NAME})?)",),
    _repay: (
        rf"{_PAYER} {_REPAID} (?P<payee>{NAME})(?P<back> back)? {_AMOUNT}",
        rf"{_PAYER} {_REPAID} (?P<payee>{NAME}) {_AMOUNT}(?P<back> back)",
    ),
    _plainly(edits.Add): (
        rf"(?:add|log) (?P<item>.+?)(?: to {_THE_TRIP})?{_PAID_BY}(?:, {_SPLIT}{_SHARES})?",
        rf"{_PAYER} {_PAID_FOR},? {_SPLIT}{_SHARES}",
        rf"{_PAYER} paid (?P<item>.+ for (?:the )?(.+))[,;] split (?:the )?\3{_SHARES}",
        rf"remember that {_PAYER} {_PAID_FOR}",
    ),
    _bare_price: (r"(?:add )?(?P<label>[^\d:]+?):? (?P<amount>\d+(?:[.,]\d\d)?)",),
}
ON_ENTRIES: dict[Callable[..., Any], tuple[str, ...]] = {
    _correct: (
        rf"{_TARGET} (?:{_WAS} (?:actually|really)|actually {_WAS}|should be) {_AMOUNT}(?:{_NOT_OLD})?",
        rf"(?:actually|correction|sorry)[,:]? {_TARGET} {_WAS} {_AMOUNT}(?:{_NOT_OLD})?",
        rf"{_TARGET} {_WAS} {_AMOUNT}{_NOT_OLD}",
        rf"(?:change|correct|update) {_TARGET}(?: from (?P<old>.{{1,30}}?))? to {_AMOUNT}",
        rf"{_TARGET} {_WAS}(?: actually)? (?P<amount>free)",
        rf"{_TARGET} (?:was|were)(?: actually)? in (?P<unit>[^\d,]+?)(?:, not \D+)?",
        rf"{_TARGET} (?:was|were)(?: actually)? (?P<day>[^,]+?)(?:, not .+)?",
        rf"{_TARGET} was(?: actually)? (?P<times>\w+) nights",
        rf"(?:put|move|file) {_TARGET} (?:under|in|to) {_CATEGORY}",
        rf"rename {_TARGET} to (?P<label>[^,]+)",
        rf"{_PAYER}(?: actually)? paid for {_TARGET}",
        rf"{_TARGET} (?:was|were) paid(?: for)? by {_PAYER}",
        rf"(?:split|share) (?!(?:it|everything|{_THE_TRIP})\b){_TARGET}(?: equally| evenly)?{_SHARES}",
        r"split (?P<target>it|that): (?P<shares>.+)",
    ),
    lambda scene, times: _correct(scene, target="lodging", times=times): (
        r"(?:we|i) (?:ended up staying|actually stayed) (?P<times>\w+) nights?",
    ),
    lambda scene, target: _correct(scene, target=target, counted=True): (rf"(?:count|include) {_TARGET}",),
    _refund: (
        rf"{_TARGET} refunded(?: us| me)? {_AMOUNT}",
        rf"(?:we|i) got (?:an? )?{_AMOUNT} (?:back|refund) (?:from|for|on) {_TARGET}",
    ),
    lambda scene, target: _pointing(edits.Remove(target=target), scene): (
        rf"(?:remove|delete|forget(?= the )|don'?t count) {_TARGET}(?: from {_THE_TRIP})?",
        rf"(?:we|i) got a full refund (?:for|on|from) {_TARGET}",
    ),
    lambda scene, target: _pointing(edits.Confirm(target=target), scene): (rf"confirm {_TARGET}",),
}


def read_change(words: str, scene: Scene) -> edits.Operation | None:
    for build, forms in (FORMS | ON_ENTRIES if scene.trip["entries"] else FORMS).items():
        for found in filter(None, (re.fullmatch(form, words, re.IGNORECASE) for form in forms)):
            try:
                groups = {key: value for key, value in found.groupdict().items() if value}
                if operation := build(scene, **_fields(groups, scene)):
                    return operation
            except (Misfit, ValueError):  # no such day, or a figure that the operation refuses
                continue
    return None
