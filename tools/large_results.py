"""A result too large for a request: rows become a table to query, and a document is read part by part."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from langchain_core.messages import AnyMessage, ToolCall, ToolMessage

from ..runtime import run
from ..runtime.budget import count_tokens
from ..runtime.providers import ModelFailed, prompt_tokens
from .gate import failed
from .results import ToolResult
from .text.digest import MOST_PARTS, digest, parts_of

ROWS_TOKENS = 4000  # more rows than this are better queried than read, however large the context


async def readable(
    result: ToolResult, call: ToolCall, tables: Mapping[str, str], *, can_query: bool
) -> ToolMessage:
    """The result as a message. `tables` are the thread's earlier large results."""
    text, room = result.whole or result.content, prompt_tokens() // 2
    size = count_tokens(text)
    if result.final or size <= min(room, ROWS_TOKENS):
        return replace(result, content=text).as_message(call)
    if can_query and not result.whole:
        from .tables import preview

        name = f"{call['name']}_{len(tables) + 1}_{(call['id'] or '')[-3:]}".replace("-", "_").lower()
        if shown := await asyncio.to_thread(preview, name, text):
            message = replace(result, content=shown, unlocks=["query_table"]).as_message(call)
            message.artifact |= {"table": name, "rows": text}
            return message
    if size <= room:
        return replace(result, content=text).as_message(call)
    if len(parts_of(text)) > MOST_PARTS:
        return result.as_message(call)
    try:
        notes = await digest(text, run.current().message, room)
    except ModelFailed as failure:
        return failed(str(failure)).as_message(call)
    return replace(
        result, content=f"Notes on the whole of it, so that no part is left to read:\n\n{notes}"
    ).as_message(call)


def tables_in(messages: Sequence[AnyMessage]) -> dict[str, str]:
    kept = (
        each.artifact
        for each in messages
        if isinstance(each, ToolMessage) and isinstance(each.artifact, dict)
    )
    return {each["table"]: each["rows"] for each in kept if "table" in each and "rows" in each}
