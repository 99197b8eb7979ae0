"""Memory across threads: read once a turn, and changed only by what the user's own message asks."""

import asyncio
import re

from langgraph.runtime import get_runtime
from langgraph.store.base import BaseStore

from ..ledger.itemise import escape
from ..ledger.trip import read_edit
from ..quantities.facts import Unanswerable
from ..runtime.context import Context
from ..runtime.memory import (
    NOTE_CHARACTERS,
    NOTES,
    SETTINGS,
    Memory,
    describe,
    forget,
    keep,
    notes_in,
    recall,
    with_settings,
    without_bad_settings,
)
from ..runtime.storage.database import StorageError
from ..runtime.turn import Turn, current_turn
from . import prompts
from .memory_requests import Request, entries_in, entries_meant, read_request
from .state import Recalled, State

# Spares nearly every message the reading, and a first one the compiling of its patterns.
CUE = re.compile(
    r"(?i)remember|memor|forget|in mind|about (me|us)|preferences|now on|future|forward|always|a note"
)
NO_STORE = "I have no memory here, because this graph has no store; pass one to build_graph(store=…)."
NOTHING = "I remember nothing about you. To change that, say “remember that I use kilometres and euros”."
TRIP_CHANGES = ("add", "correct", "repay")
KEPT = "I will remember:"
ABOUT_THE_USER = "The user asked you to remember this, in their own words:"
PROMPTS = {"trip_prompt": prompts.TRIP, "text_prompt": prompts.TEXT, "tool_prompt": prompts.TOOLS}


async def consult_memory(state: State) -> Recalled:
    """Read the user's memory, and do what the start of their message asks of it."""
    turn, store = current_turn(), get_runtime(Context).store
    recalled = Recalled(entries={}, asked=0)
    try:
        if store is not None and (stored := await recall(store)):
            recalled["entries"] = await asyncio.to_thread(without_bad_settings, stored)
    except StorageError as error:
        turn.fail("memory", str(error))
    if not CUE.search(turn.message[:1000]):
        return recalled
    if request := await asyncio.to_thread(_request, turn.message, state, recalled["entries"]):
        recalled["asked"] = request.end
        recalled["entries"] = await _carry_out(request, recalled["entries"], store)
    return recalled


def apply_memory(turn: Turn, recalled: Recalled) -> None:
    """Fill in the turn's preferences, and leave of its message what is still to be answered."""
    preferences = with_settings(turn.preferences, recalled["entries"])
    if notes := notes_in(recalled["entries"]):
        about = "\n- ".join([ABOUT_THE_USER, *notes])
        told = {key: f"{getattr(preferences, key) or usual}\n{about}" for key, usual in PROMPTS.items()}
        preferences = preferences.model_copy(update=told)
    turn.preferences = preferences
    if asked := recalled["asked"]:
        turn.message = turn.message[asked:].rjust(len(turn.message))  # padded, so a ledger's spans hold


def _request(message: str, state: State, memory: Memory) -> Request | None:
    request = read_request(message)
    if request and request.action == "remember" and _trip_takes(message, state, TRIP_CHANGES):
        return None  # "remember to add $10 for parking"
    if request is None or request.action != "forget" or request.is_about_memory:
        return request
    if request.words.lower() in ("it", "that", "this"):
        last_answer = "".join(each.text for each in state["messages"][-2:-1])
        just_kept = _listed(KEPT, dict([*memory.items()][-1:])) == last_answer
        return Request("forget", f"#{len(memory)}", request.end) if just_kept else None
    is_for_the_trip = _trip_takes(message, state, ("remove",))
    return request if not is_for_the_trip and entries_meant(request.words, memory)[0] else None


def _trip_takes(message: str, state: State, actions: tuple[str, ...]) -> bool:
    trip = state.get("trip")
    edit = read_edit(message, trip, state.get("past_trips"), after_trip=True) if trip else None
    return edit is not None and edit.operations[0].op in actions


async def _carry_out(request: Request, memory: Memory, store: BaseStore | None) -> Memory:
    turn = current_turn()
    if store is None:
        turn.fail("memory", NO_STORE)
        return memory
    try:
        if request.action == "remember":
            return await _remember(request.words, memory, store)
        if request.action == "forget":
            return await _forget(request.words, memory, store)
        turn.say_paragraph(_numbered("I remember:", memory))
    except Unanswerable as question:
        turn.say_paragraph(f"I have not remembered that. {question}")
    except StorageError as error:
        turn.fail("memory", str(error))
    return memory


async def _remember(statement: str, memory: Memory, store: BaseStore) -> Memory:
    entries = await asyncio.to_thread(entries_in, statement)
    if any(len(note) > NOTE_CHARACTERS for note in notes_in(entries)):
        raise Unanswerable(f"A note holds up to {NOTE_CHARACTERS} characters; say it in fewer.")
    if len(notes_in(memory | entries)) > max(NOTES, len(notes_in(memory))):
        raise Unanswerable(f"I keep up to {NOTES} notes; ask me to forget one first.")
    await keep(store, entries)
    current_turn().say_paragraph(_listed(KEPT, entries))
    return memory | entries


async def _forget(words: str, memory: Memory, store: BaseStore) -> Memory:
    turn = current_turn()
    entries, is_unclear = await asyncio.to_thread(entries_meant, words, memory)
    if not entries:
        turn.say_paragraph(_numbered("I remember nothing like that, only:", memory))
    elif is_unclear:
        turn.say_paragraph(_numbered("That fits more than one. Say “forget note” and its number.", memory))
    else:
        await forget(store, entries)
        turn.say_paragraph(_listed("I have forgotten:", entries))
        return {key: value for key, value in memory.items() if key not in entries}
    return memory


def _shown(key: str, value: str) -> str:
    return describe(key, value if key in SETTINGS else escape(value))


def _listed(heading: str, entries: Memory) -> str:
    return "\n".join([f"{heading}\n", *(f"- {_shown(*entry)}" for entry in entries.items())])


def _numbered(heading: str, memory: Memory) -> str:
    lines = (f"{at}. {_shown(*entry)}" for at, entry in enumerate(memory.items(), 1))
    return "\n".join([f"{heading}\n", *lines]) if memory else NOTHING
