"""A tool's schema as the model gets it: as full as a request has room for."""

import json
from collections.abc import Sequence
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from ..runtime import run
from ..runtime.budget import clip, count_tokens

Definition = dict[str, Any]

# Tokens for each description, and levels of nested arguments, from the fullest form to the barest.
ABRIDGEMENTS = [(400, 99), (60, 99), (0, 99), (0, 2), (0, 1)]
MOST_KEPT = 2000

_built: dict[tuple[str, str, int], tuple[Definition, int, BaseTool]] = {}


def definitions(tools: Sequence[BaseTool | Definition], tokens: int = 1500) -> list[Definition]:
    """Schemas for as many of the tools, in order, as fit. One too large for its share is abridged."""
    chosen, share = [], tokens // 2
    for each in tools:
        definition, size = (each, 0) if isinstance(each, dict) else _definition(each)
        for abridgement in ABRIDGEMENTS:
            if size > share:
                size = _size(definition := _abridged(definition, *abridgement))
        if size <= tokens:
            chosen.append(definition)
            tokens -= size
        else:
            run.note("prompt", f"The request had no room for the tool {definition['function']['name']}.")
    return chosen


def size_of(tool: BaseTool) -> int:
    return _definition(tool)[1]


def _definition(tool: BaseTool) -> tuple[Definition, int]:
    """The schema and its size. Building one takes a millisecond, so copies of a tool share it."""
    key = (tool.name, tool.description, id(tool.args_schema or tool))
    if key not in _built:
        if len(_built) > MOST_KEPT:
            _built.clear()
        definition = _without_nulls(convert_to_openai_tool(tool))
        _built[key] = definition, _size(definition), tool  # the tool is held, so that its id stays its own
    return _built[key][:2]


def _without_nulls(definition: Definition) -> Definition:
    """They say no more than `required`. Ollama's client drops a type under `anyOf`; Google's raises."""
    parameters = definition["function"].get("parameters", {})
    properties = {
        name: _never_null(field) if isinstance(field, dict) and field.get("default", ...) is None else field
        for name, field in parameters.get("properties", {}).items()
    }
    return definition | {
        "function": definition["function"] | {"parameters": parameters | {"properties": properties}}
    }


def _never_null(field: dict[str, Any]) -> dict[str, Any]:
    field = {key: value for key, value in field.items() if key != "default"}
    if isinstance(field.get("enum"), list):
        field["enum"] = [each for each in field["enum"] if each is not None]
    match field:
        case {"anyOf": [dict(kind), {"type": "null"}], **rest}:
            return kind | rest
        case {"anyOf": [*kinds, {"type": "null"}]}:
            return field | {"anyOf": kinds}
        case {"type": [str(kind), "null"]}:
            return field | {"type": kind}
    return field


def _size(definition: Definition) -> int:
    return count_tokens(json.dumps(definition, separators=(",", ":")))


def _abridged(definition: Definition, tokens: int, depth: int) -> Definition:
    function = definition["function"]
    description = clip(function.get("description", ""), max(tokens, 60))  # the tool's own matters most
    parameters = _shortened(function["parameters"], tokens, depth)
    return definition | {"function": function | {"description": description, "parameters": parameters}}


def _shortened(schema: Any, tokens: int, depth: int) -> Any:
    if isinstance(schema, list):
        return [_shortened(each, tokens, depth) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if depth == 0:
        return {"type": schema["type"]} if schema.get("type", "array") != "array" else {}
    short = {key: _shortened(value, tokens, depth) for key, value in schema.items() if key != "properties"}
    if "properties" in schema:
        short["properties"] = {
            name: _shortened(each, tokens, depth - 1) for name, each in schema["properties"].items()
        }
    if isinstance(text := short.pop("description", None), str) and tokens:
        short["description"] = clip(text, tokens)
    return short
