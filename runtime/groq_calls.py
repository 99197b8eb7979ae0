"""What Groq needs and says, and LangChain's client leaves out."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from langchain_core.exceptions import ModelAPIError


class GroqCalls:
    """Stands as a `ChatGroq`'s `async_client`. `on_allowance` is told the account's tokens a minute."""

    def __init__(self, completions: Any, on_allowance: Callable[[int], None]) -> None:
        self.completions, self.on_allowance = completions, on_allowance

    async def create(self, **body: Any) -> Any:
        if body.get("tools"):
            body["tools"] = list(map(_accepting_null, body["tools"]))
        response = await self.completions.with_raw_response.create(**body)
        if (allowance := response.headers.get("x-ratelimit-limit-tokens", "")).isdecimal():
            self.on_allowance(int(allowance))
        reply = await response.parse()
        return _until_stopped(reply) if body.get("stream") else reply


async def _until_stopped(stream: Any) -> AsyncIterator[Any]:
    async with stream:
        async for chunk in stream:
            if chunk.x_groq and chunk.x_groq.error:
                raise ModelAPIError(chunk.x_groq.error)
            yield chunk


def _accepting_null(tool: dict[str, Any]) -> dict[str, Any]:
    """Groq refuses a call that is off its schema, and models send null for what they mean to leave out."""
    if not (parameters := tool.get("function", {}).get("parameters")):
        return tool
    properties = {
        name: field if name in parameters.get("required", ()) else _or_null(field)
        for name, field in parameters.get("properties", {}).items()
    }
    return tool | {"function": tool["function"] | {"parameters": parameters | {"properties": properties}}}


def _or_null(field: Any) -> Any:
    if (
        isinstance(field, dict)
        and isinstance(field.get("type"), str)
        and not field.keys() & {"enum", "const"}
    ):
        return field | {"type": list(dict.fromkeys([field["type"], "null"]))}
    return {"anyOf": [field, {"type": "null"}]}
