"""Deciding what a message asks of memory, and then doing it."""

import re
from collections.abc import Callable
from typing import Literal

from langgraph.store.base import BaseStore
from typing_extensions import TypedDict

from ...ledger.itemise import escape
from ...quantities.facts import Unanswerable
from ...runtime.memory import NOTE_CHARACTERS, NOTES, SETTINGS, Memory, describe, forget, keep, notes_in
from .requests import entries_in, entries_meant, read_request

# Spares nearly every message the reading, and a first one the compiling of its patterns.
CUE = re.compile(
    r"(?i)remember|memor|forget|in mind|about (me|us)|preferences|now on|future|forward|always|a note"
)
NOTHING = "I remember nothing about you. To change that, say “remember that I use kilometres and euros”."
TRIP_CHANGES = ("add", "tell", "correct", "repay")
KEPT = "I will remember:"


class MemoryPlan(TypedDict):
    end: int
    """Where the rest of the message begins."""
    action: Literal["remember", "forget", "show", "decline"]
    entries: Memory
    """What to remember. What to forget goes by its key alone, since a plan is stored."""
    heading: str


def plan_memory(
    message: str, memory: Memory, last_answer: str, on_trip: Callable[[], str]
) -> MemoryPlan | None:
    """`on_trip` names the operation that the message would be as a command on the trip. It blocks."""
    if not CUE.search(message[:1000]):
        return None
    if (request := read_request(message)) is None:
        return None
    if request.action == "show":
        return MemoryPlan(end=request.end, action="show", entries={}, heading="I remember:")
    if request.action == "remember":  # "remember to add $10 for parking" is for the trip
        return None if on_trip() in TRIP_CHANGES else _to_remember(request.words, request.end, memory)
    if request.is_about_memory:
        plan = _to_forget(request.words, request.end, memory)
        # The list numbers settings too, which someone who has not seen it does not expect.
        is_blind = re.fullmatch(r"(?i)note \d+", request.words) and "\n1. " not in last_answer
        if is_blind and plan["entries"].keys() & SETTINGS:
            return MemoryPlan(end=request.end, action="show", entries={}, heading="Which number do you mean?")
        return plan
    if request.words.lower() in ("it", "that", "this"):
        was_just_kept = _listed(dict([*memory.items()][-1:])) == last_answer
        return _to_forget(f"#{len(memory)}", request.end, memory) if was_just_kept else None
    plan = _to_forget(request.words, request.end, memory)
    return plan if plan["entries"] and on_trip() != "remove" else None


async def carry_out(plan: MemoryPlan, memory: Memory, store: BaseStore) -> str:
    """What to tell the user. A forgotten note is not quoted, or the thread would hold it again."""
    entries = plan["entries"]
    match plan["action"]:
        case "remember":
            await keep(store, entries)
            return _listed(entries)
        case "forget":
            await forget(store, {key: memory[key] for key in entries if key in memory})
            notes = len(notes_in(entries))
            lines = [describe(key, memory[key]) for key in entries if key in SETTINGS and key in memory]
            lines += [f"{notes} note{'s' * (notes > 1)}"] if notes else []
            return "\n".join(["I have forgotten:\n", *(f"- {line}" for line in lines)])
        case "show":
            lines = [f"{at}. {_shown(*entry)}" for at, entry in enumerate(memory.items(), 1)]
            return "\n".join([f"{plan['heading']}\n", *lines]) if memory else NOTHING
    return plan["heading"]


def _to_remember(statement: str, end: int, memory: Memory) -> MemoryPlan:
    try:
        entries = entries_in(statement)
        if any(len(note) > NOTE_CHARACTERS for note in notes_in(entries)):
            raise Unanswerable(f"A note holds up to {NOTE_CHARACTERS} characters; say it in fewer.")
        if len(notes_in(memory | entries)) > max(NOTES, len(notes_in(memory))):
            raise Unanswerable(f"I keep up to {NOTES} notes; ask me to forget one first.")
    except Unanswerable as why:
        return MemoryPlan(end=end, action="decline", entries={}, heading=f"I have not remembered that. {why}")
    return MemoryPlan(end=end, action="remember", entries=entries, heading="")


def _to_forget(words: str, end: int, memory: Memory) -> MemoryPlan:
    entries, is_unclear = entries_meant(words, memory)
    keys = dict.fromkeys(entries, "")
    if entries and not is_unclear:
        return MemoryPlan(end=end, action="forget", entries=keys, heading="")
    several = "That fits more than one. Say “forget note” and its number."
    heading = several if entries else "I remember nothing like that, only:"
    return MemoryPlan(end=end, action="show", entries=keys, heading=heading)


def _shown(key: str, value: str) -> str:
    return describe(key, value if key in SETTINGS else escape(value))


def _listed(entries: Memory) -> str:
    return "\n".join([f"{KEPT}\n", *(f"- {_shown(*entry)}" for entry in entries.items())])


def rest_of(message: str, plan: MemoryPlan | None) -> str:
    """What is still to be answered. It is padded, so that a ledger's spans hold."""
    return message[plan["end"] :].rjust(len(message)) if plan else message
