"""A server's tool as one of ours."""

import json
import zlib
from collections.abc import Callable, Coroutine
from typing import Any

from langchain_core.tools import BaseTool
from mcp import types

from ...runtime.http import ServiceError
from ...runtime.loop import on_shared_loop, run_sync
from ..traits import traits
from .config import plain_name

NAME_LIMIT = 64

Call = Callable[[str, dict[str, Any]], Coroutine[Any, Any, types.CallToolResult]]


class RemoteTool(BaseTool):
    """Not a StructuredTool, which would take an argument named `config` for its own."""

    remote_name: str
    call: Call

    def _run(self, /, **arguments: Any) -> str:
        return run_sync(self._arun(**arguments))

    async def _arun(self, /, **arguments: Any) -> str:
        result = await on_shared_loop(self.call(self.remote_name, arguments))
        texts, data = [*map(_text, result.content)], result.structured_content
        if data is not None and not _is_repeated(data, texts):
            texts.append(json.dumps(data, ensure_ascii=False))
        text = "\n".join(filter(None, texts))
        if result.is_error:
            raise ServiceError(text or f"{self.name} failed.")
        return text


def remote_tool(server: str, listed: types.Tool, call: Call) -> BaseTool:
    schema = {"properties": {}} | {key: each for key, each in listed.input_schema.items() if key != "$schema"}
    describe = traits(
        read_only=bool(listed.annotations and listed.annotations.read_only_hint),
        account=f"mcp:{server}",
        url_argument=next((name for name in schema["properties"] if _holds_url(name)), None),
    )
    return describe(
        RemoteTool(
            name=_name(server, listed.name),
            description=listed.description or listed.title or listed.name,
            args_schema=schema,
            remote_name=listed.name,
            call=call,
        )
    )


def _name(server: str, tool: str) -> str:
    """Led by the server's name, so that no name's meaning depends on which other servers are up."""
    name = tool if tool.startswith((f"{server}_", f"{server}-")) else f"{server}_{tool}"
    if len(name) <= NAME_LIMIT and name.isascii():
        return plain_name(name)
    return f"{plain_name(name)[: NAME_LIMIT - 9]}_{zlib.crc32(name.encode()):08x}"


def _holds_url(argument: str) -> bool:
    return argument.lower().removesuffix("s").endswith(("url", "uri"))


def _is_repeated(data: Any, texts: list[str]) -> bool:
    """Servers may wrap their value in an object with one key, and give a list as a text for each item."""
    parsed = [*map(_parsed, texts)]
    values = [data, *data.values()] if isinstance(data, dict) and len(data) == 1 else [data]
    return any(value in (texts, parsed, *texts, *parsed) for value in values if texts)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _text(block: types.ContentBlock) -> str:
    match block:
        case (
            types.TextContent(text=text)
            | types.EmbeddedResource(resource=types.TextResourceContents(text=text))
        ):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type}, not shown]"
