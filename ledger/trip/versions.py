"""Opens a trip that an earlier release stored."""

from typing import Any

from ...quantities.numbers import read_number
from ..categories import NAMED, stems
from .amounts import read_amount, unit_words
from .record import VERSION, Trip

_SINCE_DROPPED = {"nothing": "free", "cheaper": "less", "shorter": "less"}
_SINCE_DROPPED |= dict.fromkeys(("extra", "longer", "further"), "more")


def upgraded(trip: Trip) -> Trip:
    """Version 1 had no budget and no shares, and kept its questions as words for a step."""
    if trip["version"] == VERSION:
        return trip
    unset = {"budget": None, "currency": None}
    new = {"version": VERSION, "along": [], "settlement": None, "model_read": 0} | unset
    undo = [step | {"kept": unset | step["kept"]} for step in trip["undo"]]
    talk = {
        "pending": list(map(_question, trip["pending"])),
        "asked": trip["asked"] and _query(trip["asked"]),
    }
    return (
        new
        | {key: value for key, value in trip.items() if key not in ("version", "ever_asked")}
        | talk
        | {"undo": undo}
    )


def _question(question: dict[str, Any]) -> dict[str, Any]:
    step = question["step"]
    waiting = {"ids": step["ids"], "rows": step["rows"]}
    if question["kind"] in ("which", "each"):
        waiting["operation"] = _change(step["action"], step["value"], step["name"])
    return {"kind": question["kind"], "text": question["text"]} | waiting


def _change(action: str, value: str, name: str) -> dict[str, Any]:
    if action in ("remove", "confirm"):
        return {"op": action}
    if action == "correct":
        for word, meant in _SINCE_DROPPED.items():
            value = value.replace(word, meant)
        amount = read_amount(value)
        fields = amount and {
            "amount": f"{amount.value:f}",
            "unit": unit_words(value, amount),
            "per": amount.per,
        }
    elif action == "set_category":
        fields = {"category": NAMED[stems(value)[0]]}
    elif action == "set_count":
        fields = {"times": str(read_number(value))}
    else:
        fields = {action.removeprefix("set_"): name or value}
    return {"op": "correct"} | (fields or {})


def _query(asked: dict[str, str]) -> dict[str, Any]:
    action, value = asked["action"], asked["value"]
    details = {"total": {"kind": value or None}, "breakdown": {"what": value}, "export": {"format": value}}
    return {"op": "query", "what": action, "target": asked["target"], "unit": asked["unit"]} | details.get(
        action, {}
    )
