"""Taking the words of forgotten notes out of whatever a thread holds."""

import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.types import Interrupt, Overwrite, Send

NOTE_KEY = "note-"  # how the key of a note in memory starts
FORGOTTEN = "[forgotten]"
# A note can be any words, such as "42" or "user", and erasing it must leave accounts and structure whole.
UNTOUCHED = {"trip", "past_trips", "ledger", "facts", "id", "type", "role", "agent", "kind", "name", "route"}


class Eraser:
    def __init__(self, notes: Iterable[str]) -> None:
        longest_first = sorted(filter(str.strip, notes), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_any_spelling, longest_first)) or "(?!)", re.IGNORECASE)

    def __call__(self, value: Any) -> Any:
        """A copy of `value` without the notes."""
        match value:
            case str():
                return self._pattern.sub(FORGOTTEN, value)
            case list():
                return [self(item) for item in value]
            case dict():
                return {key: item if key in UNTOUCHED else self(item) for key, item in value.items()}
            case BaseMessage():
                parts = ("content", "tool_calls", "additional_kwargs")
                return value.model_copy(update=self({key: part for key, part in value if key in parts}))
            case Send():
                return Send(value.node, self(value.arg))
            case Interrupt() | Overwrite():
                return replace(value, value=self(value.value))
        return value

    def rewrite(self, database: sqlite3.Connection, serde: SerializerProtocol) -> None:
        """Go through every row of a saver's file. A block keeps its name, so checkpoints still find it."""

        def edit(kind: str, data: bytes, change: Callable[[Any], Any]) -> bytes:
            old = serde.loads_typed((kind, data))
            return data if (new := change(old)) == old else serde.dumps_typed(new)[1]

        def in_checkpoint(kind: str, data: bytes) -> bytes:
            return edit(kind, data, lambda saved: saved | {"channel_values": self(saved["channel_values"])})

        def in_write(kind: str, data: bytes, channel: str) -> bytes:
            return edit(kind, data, lambda value: self({channel: value})[channel])

        def in_block(kind: str, data: bytes) -> bytes:
            return zlib.compress(edit(kind, zlib.decompress(data), self._block))

        for function in (in_checkpoint, in_write, in_block):
            database.create_function(function.__name__, -1, function)
        database.execute("UPDATE checkpoints SET checkpoint = in_checkpoint(type, checkpoint)")
        database.execute("UPDATE writes SET value = in_write(type, value, channel)")
        database.execute("UPDATE blocks SET value = in_block(type, value)")

    def _block(self, items: list[Any]) -> list[Any]:
        """A block does not say which list it is from, but only messages and agents' steps hold notes."""
        is_talk = all(isinstance(each, BaseMessage) or _is_step(each) for each in items)
        return self(items) if is_talk else items


def _is_step(item: Any) -> bool:
    return isinstance(item, dict) and not item.keys().isdisjoint({"agent", "content"})


def _any_spelling(note: str) -> str:
    """The note as whole words, however they were spaced, or escaped for Markdown."""
    words = ("".join(c if c.isalnum() else rf"\\?{re.escape(c)}" for c in word) for word in note.split())
    return r"(?<![^\W_])" + r"\s+".join(words) + r"(?![^\W_])"
