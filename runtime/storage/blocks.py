"""Storing a thread's long lists once.

Every checkpoint holds the whole conversation and the whole trip, so stored as they are, n turns take n²
space. Here a long list is cut into blocks that are named by their content, and checkpoints share them.
"""

import sqlite3
import zlib
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.serde.base import SerializerProtocol

SCHEMA = """
CREATE TABLE IF NOT EXISTS blocks (
    thread_id TEXT NOT NULL, digest BLOB NOT NULL, type TEXT NOT NULL, value BLOB NOT NULL,
    PRIMARY KEY (thread_id, digest)
);
"""
BLOCK_ITEMS = 16
DIGESTS = -1  # the key that marks a packed list; not a string, so no JSON input can imitate it
NESTED, MESSAGES = {dict, list}, {AIMessage, HumanMessage, ToolMessage}


@dataclass
class Blocks:
    connection: sqlite3.Connection
    serde: SerializerProtocol
    thread_id: str
    decoded: dict[bytes, list[Any]] = field(default_factory=dict)
    """Blocks from an earlier read. Decoding them again would be most of a long thread's turn."""
    read: dict[bytes, list[Any]] = field(default_factory=dict)

    def pack(self, value: Any) -> Any:
        if type(value) is dict:
            return value | {key: self.pack(item) for key, item in value.items() if type(item) in NESTED}
        if type(value) is not list:
            return value
        if len(value) <= BLOCK_ITEMS:
            return [self.pack(item) for item in value]
        blocks = (value[at : at + BLOCK_ITEMS] for at in range(0, len(value), BLOCK_ITEMS))
        return {DIGESTS: self.pack([self._save(block) for block in blocks])}

    def unpack(self, value: Any) -> Any:
        if type(value) is list:
            return [self.unpack(item) for item in value]
        if type(value) is not dict:
            return value
        if DIGESTS in value:
            return [item for digest in self.unpack(value[DIGESTS]) for item in self._load(digest)]
        return value | {key: self.unpack(item) for key, item in value.items() if type(item) in NESTED}

    def _save(self, block: list[Any]) -> bytes:
        known, digest = "SELECT 1 FROM blocks WHERE thread_id = ? AND digest = ?", self._digest(block)
        if not self.connection.execute(known, (self.thread_id, digest)).fetchone():
            kind, data = self.serde.dumps_typed(block)
            row = (self.thread_id, digest, kind, zlib.compress(data))
            self.connection.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", row)
        return digest

    def _load(self, digest: bytes) -> list[Any]:
        block = self.decoded.pop(digest, None)
        if block is None or self._digest(block) != digest:  # a caller may have edited it in place
            query = "SELECT type, value FROM blocks WHERE thread_id = ? AND digest = ?"
            kind, data = self.connection.execute(query, (self.thread_id, digest)).fetchone()
            block = self.serde.loads_typed((kind, zlib.decompress(data)))
        self.read[digest] = block
        return block

    def _digest(self, block: list[Any]) -> bytes:
        """Of a message's fields, which are several times quicker to write out than the message."""
        plain = [(vars(each), each.model_extra) if type(each) in MESSAGES else each for each in block]
        return sha256(self.serde.dumps_typed(plain)[1]).digest()[:16]
