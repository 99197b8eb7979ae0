"""The closed list of questions about a trip, such as "total so far" and "who owes whom?"."""

import re
from contextlib import suppress
from typing import Any

from ...quantities.numbers import read_number
from ...quantities.unit_names import METRES
from ..categories import NAMED
from . import edits
from .amounts import read_amount, read_unit, unit_words
from .finding import PRONOUN, find, things_in
from .forms import Misfit, Scene, require
from .people import NAME, NAMES, is_name, people_named, person, split_names

_WE = r"(?:did|have) (?:i|we)"
_WHAT_IS = r"(?:(?:what(?:'?s| is| are| was)|show) )?(?:(?:the|my|our) )?"
_TRIP = r"(?:(?:the|my|our|this) )?(?:trip|expenses)"
_ABOUT = r"(?:(?: on| for)? (?P<target>.+))?"
_BY = r"(?:by|per) (?P<by>day|category|payer)"
_WAYS = r"(?:(?P<ways>\w+) ways|(?:by|between|among) (?P<count>\d+)(?: people| of us)?|in (?P<half>half))"
_SPLIT = r"(?:split|divide|share) (?:it|that|everything|the (?:total|trip|costs?))(?: equally| evenly)?"
_REPORT = (
    rf"(?:(?:make|write|export|create)(?: me)? )?(?:(?:an?|my|the) |(?P<person>{NAME})'s )?"
    rf"(?:reimbursement|expense) report(?: for (?P<whose>{NAME}))?(?:,? with mileage)?"
    r"(?:,? at (?P<rate>.+?)(?: a | per | ?/ ?)(?P<per>mile|km|kilomet(?:er|re)))?"
    r"(?:,? as (?P<format>csv|markdown))?"
)
_TAIL = re.compile(r"(?i),? (?:so far|now|in total|in all|altogether|(?:on|for) (?:the|this|my|our) trip)$")
_IN_UNIT = re.compile(r"(?i)(?:^|,? )(?:in|to) ((?:\w+ )?[\w$€£¥]+)$")

# By what they ask for. "money" and "length" are totals of that kind alone.
_FORMS = {
    "total": (
        rf"{_WHAT_IS}(?:(?:running|trip|grand) total|total (?:cost|spent)|trip)",
        rf"{_WHAT_IS}(?:spending|expenses|breakdown) {_BY}",
    ),
    "money": (
        rf"(?:what|how much) (?:{_WE}|(?:i|we)(?:'ve| have)?) spen[dt]{_ABOUT}",
        rf"how much (?:did|has|have) (?P<target>{NAME}) (?:pay|paid|spen[dt])",
        r"how much on (?P<target>.+)",
    ),
    "length": (rf"{_WHAT_IS}total distance", rf"how far {_WE}(?: go| gone| come| travel(?:l?ed)?)?{_ABOUT}"),
    "payer": (r"who paid what",),
    "list": (rf"(?:list|show)(?: all)? (?:{_TRIP}|(?:the )?entries)",),
    "settle": (
        r"who owes (?:whom?|what)(?: what| how much)?|settle up",
        rf"(?:what|how much) (?:do i|does {NAME}) owe(?: (?!you){NAME})?",
    ),
    "budget": (r"(?:how much|what)(?:'s| is)?(?: left (?:of|in)| of)? (?:the|our|my) budget(?: is left)?",),
    "export": (rf"(?:export|download)(?: {_TRIP}| it)?(?: as| to)? (?P<format>csv|json|markdown)",),
    "report": (_REPORT,),
    "split": (rf"split (?P<target>the (?!total|trip|cost).+?) {_WAYS}",),
}
# These could be about anything, unless the message or the last turn was about the trip.
_IN_CONTEXT = {
    "total": (rf"{_WHAT_IS}totals?(?: (?:for|on) (?P<target>.+))?", rf"{_WHAT_IS}(?:totals? )?{_BY}"),
    "money": (rf"{_WHAT_IS}(?P<target>most expensive|cheapest|biggest)(?: thing| item| expense)?",),
    "day": (rf"{_WHAT_IS}(?:daily average|average per day)",),
    "export": (rf"export {_TRIP}",),
    "split": (rf"{_SPLIT}(?: {_WAYS}| (?:between|among) (?P<people>{NAMES}))?",),
}


def read_question(text: str, scene: Scene) -> list[edits.Operation]:
    """The question, after the change to the group that "split it three ways" also is."""
    words, unit = _TAIL.sub("", text), ""
    if (found := _IN_UNIT.search(words)) and (unit := read_unit(found[1].lower()) or ""):
        words = _TAIL.sub("", words[: found.start()])
    # After another sum, "split the total" is of that one.
    is_named = re.search(
        r"(?i)so far|trip" + "|^(?!split|divide|share).*total" * bool(scene.trip["entries"]), text
    )
    if (scene.trip["asked"] or {}).get("target") and re.match(
        r"(?i)(?:split|divide|share) (?:it|that)\b", words
    ):
        return []  # "that" is the part just asked about
    for what, forms in [*_FORMS.items(), *(_IN_CONTEXT.items() if is_named or scene.after_trip else ())]:
        for found in filter(None, (re.fullmatch(form, words, re.IGNORECASE) for form in forms)):
            groups = {key: value for key, value in found.groupdict().items() if value}
            with suppress(Misfit, ValueError):
                return _asked(groups | {"what": groups.get("by", what), "unit": unit}, scene)
    return _follow_up(words, unit, scene) if scene.after_trip else []


def _asked(fields: dict[str, Any], scene: Scene) -> list[edits.Operation]:
    fields.pop("by", None)
    if fields["what"] in ("money", "length"):
        fields |= {"what": "total", "kind": fields["what"]}
    fields |= {key: fields[key].lower() for key in ("what", "format") if key in fields}
    if fields["what"] == "budget":
        require(scene.after_trip or scene.trip["budget"] or scene.trip["entries"])
    if fields.get("target", "").lower() == "i":
        fields["target"] = "me" if any(row["payer"] for row in scene.trip["entries"]) else ""
    require(not fields.get("target") or _is_known(fields["target"], scene))
    if fields["what"] == "report":
        return [_report(fields, scene)]
    people = split_names(fields.pop("people")) if "people" in fields else []
    count = "2" if fields.pop("half", None) else fields.pop("count", None) or fields.pop("ways", None)
    ways = read_number(count) if count else None
    require((not count or ways is not None) and all(is_name(name, scene.trip) for name in people))
    if fields.get("target") or not (people or count):
        return [edits.Query.model_validate(fields | {"ways": ways})]
    return [edits.Group.model_validate({"people": people, "ways": ways}), edits.Query(**fields)]


def _report(fields: dict[str, Any], scene: Scene) -> edits.Query:
    fields["person"] = fields.pop("whose", None) or fields.get("person", "me")
    require(scene.trip["entries"] and is_name(fields["person"], scene.trip))
    if words := fields.get("rate"):
        if not (rate := read_amount(words)):
            raise Misfit
        per = "mile" if fields.pop("per").lower() == "mile" else "kilometer"
        fields |= {"rate": rate.value, "rate_unit": unit_words(words, rate), "rate_per": per}
    return edits.Query(**fields)


def _follow_up(words: str, unit: str, scene: Scene) -> list[edits.Operation]:
    """ "In euros" and "and yesterday?" ask the last question again, with one part changed."""
    last = scene.trip["asked"] or {"op": "query", "what": "total"}
    if unit and re.fullmatch(r"(?i)(?:convert|what(?:'s| is))? ?(?:it|that)?", words):
        kind = "length" if unit in METRES else None
        is_same = (last.get("kind") == "length") == (unit in METRES) and last["what"] not in (
            "export",
            "report",
        )
        return [
            edits.from_json(last | {"unit": unit})
            if is_same
            else edits.Query(what="total", kind=kind, unit=unit)
        ]
    found = re.fullmatch(r"(?i)(?:(?:what|how) about |on |for )?(\w+(?: \w+)?)", words)
    if found and scene.trip["asked"] and last["what"] == "total" and _is_known(found[1], scene):
        return [edits.from_json(last | {"target": found[1]} | ({"unit": unit} if unit else {}))]
    return []


def _is_known(words: str, scene: Scene) -> bool:
    """Whether these words point at entries, or at a past day or a category that has none."""
    trip, today = scene.trip, scene.today
    if PRONOUN.fullmatch(words) or re.fullmatch(r"[\W\d]*|.*\b(?:tomorrow|next)\b.*", words):
        return False
    things, people = things_in(words, trip, today), people_named(trip)
    return all(word in NAMED or person(word, trip) in people for word in things) or bool(
        find(words, trip, today, trip["entries"], any_day=True)
    )
