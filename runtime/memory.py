"""What a user asked to have remembered, in LangGraph's store: a few settings, and notes in their words."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Sequence

from langchain_core.messages import BaseMessage
from langgraph.store.base import BaseStore, PutOp

from .context import Context
from .storage.erasing import NOTE_KEY, Eraser
from .users import user_key

Memory = dict[str, str]
"""Oldest first. A key is one of SETTINGS, or else a note's. Each is an item, so writers never collide."""

SETTINGS = {"units": "Units", "home_currency": "Home currency", "time_zone": "Time zone"}
NOTES, NOTE_CHARACTERS = 20, 200  # every note goes into every prompt

erasers: list[Callable[[list[str]], None]] = []
"""A server with a saver of its own adds the way to erase notes from the current user's threads."""


def namespace() -> tuple[str, str]:
    return ("memory", user_key())


async def recall(store: BaseStore) -> Memory:
    items = await store.asearch(namespace(), limit=2 * NOTES)
    usable = (item for item in items if isinstance(item.value.get("value"), str))
    in_order = sorted(usable, key=lambda item: (str(item.value.get("at")), item.key))
    return {item.key: item.value["value"][:NOTE_CHARACTERS] for item in in_order}


async def keep(store: BaseStore, entries: Memory) -> None:
    at = str(time.time_ns())
    await store.abatch(
        [PutOp(namespace(), key, {"value": value, "at": at}) for key, value in entries.items()]
    )


async def forget(store: BaseStore, entries: Memory) -> None:
    """Surefoot's own store erases a note from the threads beside it too."""
    for erase in erasers if notes_in(entries) else ():
        await asyncio.to_thread(erase, notes_in(entries))
    await store.abatch([PutOp(namespace(), key, None) for key in entries])


def without_notes(messages: Sequence[BaseMessage], entries: Memory) -> list[BaseMessage]:
    """The messages that quote these notes, rewritten without them: an update that works with any saver."""
    erase = Eraser(notes_in(entries))
    return [clean for message in messages if (clean := erase(message)) != message]


def note_key(text: str) -> str:
    return f"{NOTE_KEY}{hashlib.sha256(text.casefold().encode()).hexdigest()[:6]}"


def notes_in(memory: Memory) -> list[str]:
    return [text for key, text in memory.items() if key not in SETTINGS]


def describe(key: str, value: str) -> str:
    return f"{SETTINGS[key]}: {value}" if key in SETTINGS else value


def without_bad_settings(memory: Memory) -> Memory:
    """A server lets its callers write to the store directly. It reads the disk, to look up a time zone."""
    return {key: value for key, value in memory.items() if key not in SETTINGS or _is_valid(key, value)}


def with_settings(context: Context, memory: Memory) -> Context:
    """The caller's choices, and what is remembered for the rest."""
    chosen = context.model_fields_set
    if chosen == Context.model_fields.keys():  # Studio's form sends every field, touched or not
        chosen = context.model_dump(exclude_defaults=True).keys()
    open_to_memory = (key for key in SETTINGS if key not in chosen or not getattr(context, key))
    return context.model_copy(update={key: memory[key] for key in open_to_memory if key in memory})


def _is_valid(key: str, value: str) -> bool:
    try:
        return getattr(Context.model_validate({key: value}), key) == value
    except ValueError:
        return False
