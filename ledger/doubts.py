"""What a model is asked about a doubtful ledger, and how its answer is taken. It labels; code adds up."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from .entries import Entry, Ledger

MOST_TIMES = 1000
MOST_CHARACTERS = 6000
"""Keeps the call within one request's budget. Entries past it keep the reading that code gave them."""

LABELS_SCHEMA: dict[str, Any] = {
    "title": "labels",
    "description": "One label for each numbered amount.",
    "type": "object",
    "properties": {
        "labels": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "id": {"type": "integer"},
                    "counted": {
                        "type": "boolean",
                        "description": "True if the writer really paid it, got it back or travelled it. "
                        "False for a quote, a plan, a budget, a height, or a total of other amounts.",
                    },
                    "times": {"type": "number", "description": "How many times it counts, usually 1."},
                },
                "required": ["id", "counted", "times"],
                "additionalProperties": False,
            },
        }
    },
    "required": ["labels"],
    "additionalProperties": False,
}


def doubt_passages(ledger: Ledger) -> str:
    """The passages in doubt, one a line, with each doubtful amount marked as `[#3: $20]`."""
    return "\n".join(_marked(passage, entries, ledger) for passage, entries in _in_doubt(ledger).items())


def apply_labels(ledger: Ledger, data: object) -> Ledger:
    """The ledger with a model's labels. Labels that are malformed, or were not asked for, are ignored."""
    given = data.get("labels") if isinstance(data, dict) else None
    labels = {label["id"]: label for label in given if _is_label(label)} if isinstance(given, list) else {}
    asked = {entry.id for entries in _in_doubt(ledger).values() for entry in entries} & labels.keys()
    labelled = Ledger(tuple(_labelled(e, labels[e.id]) if e.id in asked else e for e in ledger.entries))
    # A note quotes the sum of the items, so it holds only while that stands.
    unchanged = (labelled.cost, labelled.distance_m) == (ledger.cost, ledger.distance_m)
    return replace(ledger, entries=labelled.entries) if unchanged else labelled


def _in_doubt(ledger: Ledger) -> dict[str, list[Entry]]:
    passages: dict[str, list[Entry]] = {}
    length = 0
    for entry in ledger.entries:
        if entry.certain:
            continue
        length += len(f"[#{entry.id}: {entry.words}] ") + (entry.passage not in passages) * len(entry.passage)
        length += len(entry.remark) + bool(entry.remark)
        if length > MOST_CHARACTERS:
            break
        passages.setdefault(entry.passage, []).append(entry)
    return passages


def _marked(passage: str, doubtful: list[Entry], ledger: Ledger) -> str:
    """Settled entries are stepped over, so that the right one of two equal amounts gets the mark."""
    parts, rest = [], passage
    for entry in ledger.entries:
        if entry.passage == passage:
            before, found, after = rest.partition(entry.words)
            shown = f"[#{entry.id}: {entry.words}]" if entry in doubtful else found
            parts += [before, shown if found else f" {shown}"]
            rest = after
    return " ".join("".join([*parts, rest, " ", doubtful[-1].remark]).split())


def _is_label(label: Any) -> bool:
    return (
        isinstance(label, dict)
        and type(label.get("id")) is int
        and type(label.get("counted")) is bool
        and (
            not label["counted"]
            or (type(label.get("times")) in (int, float) and 0 < label["times"] <= MOST_TIMES)
        )
    )


def _labelled(entry: Entry, label: dict[str, Any]) -> Entry:
    times = Decimal(str(label["times"])) if label["counted"] else entry.multiplier
    return replace(entry, counted=label["counted"], multiplier=times, by_model=True)
