"""Declared shapes, such as `[text]` or `text from notes or null (who agreed)`, as JSON Schema."""

import re
from collections.abc import Mapping
from typing import Any

from ..skill import BrokenSkill

Schema = dict[str, Any]

SOURCE, DOCUMENT = "x-from", "x-document"  # keywords of our own, which providers never see
WORDS: dict[str, Schema] = {
    "text": {"type": "string"},
    "string": {"type": "string"},
    "number": {"type": "number"},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    "url": {"type": "string", "pattern": r"^\S+$"},
    "document": {"type": "string", DOCUMENT: True},
}
SHAPE = re.compile(
    r"(?P<kind>[^()]+?)(?: from (?P<source>[\w.-]+))?(?P<null> or null)?(?: \((?P<note>.*)\))?"
)
TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
KEYWORDS = {"type", "description", "title", "default", "enum", "format", "pattern", "minimum", "maximum"}
KEYWORDS |= {"minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "exclusiveMinimum", SOURCE}
DOCUMENT_NOTE = "Omit if it is in the user's message; else a file path or the text."


def schema_of(shape: Any) -> Schema:
    if isinstance(shape, str):
        return _from_words(" ".join(shape.split()))
    if isinstance(shape, list) and len(shape) == 1:
        return {"type": "array", "items": schema_of(shape[0])}
    if not isinstance(shape, dict) or not shape:
        raise BrokenSkill(f"{shape!r} is not a shape; a list of texts is [text]")
    if _is_schema(shape):
        return shape
    return _object({str(name): schema_of(inner) for name, inner in shape.items()})


def input_schema(inputs: Mapping[str, Any]) -> Schema:
    """An input that may be null may be left out."""
    properties = {name: schema_of(shape) for name, shape in inputs.items()}
    required = [name for name, inner in properties.items() if "null" not in inner["type"]]
    return {"type": "object", "properties": properties, "required": required}


def for_model(schema: Any) -> Any:
    """The schema as a provider takes it. A document is optional, so that the model need not retype it."""
    if not isinstance(schema, dict):
        return schema
    plain = {key: for_model(value) for key, value in schema.items() if key not in (SOURCE, DOCUMENT)}
    if schema.get(DOCUMENT):
        plain["description"] = f"{schema.get('description', '').rstrip('.')}. {DOCUMENT_NOTE}".lstrip(". ")
    if isinstance(schema.get("required"), list):
        plain["required"] = [name for name in schema["required"] if name not in documents_in(schema)]
    return plain


def documents_in(schema: Schema) -> list[str]:
    return [name for name, inner in schema.get("properties", {}).items() if inner.get(DOCUMENT)]


def sources_in(schema: Any) -> list[str]:
    """The values that parts of a result must be found in."""
    if not isinstance(schema, dict):
        return []
    own = [str(schema[SOURCE])] if SOURCE in schema else []
    return own + [source for inner in schema.values() for source in sources_in(inner)]


def as_object(schema: Schema) -> Schema:
    """Providers want an object at the root, so anything else is asked for as its `result`."""
    return schema if schema["type"] == "object" else _object({"result": schema})


def _from_words(words: str) -> Schema:
    parts = SHAPE.fullmatch(words)
    if not parts or not (parts["kind"] in WORDS or "|" in parts["kind"]):
        raise BrokenSkill(f"“{words}” is not a shape; start with {', '.join(WORDS)}, or choices as a | b")
    choices = [choice.strip() for choice in parts["kind"].split("|")]
    schema = dict(WORDS.get(parts["kind"]) or {"type": "string", "enum": choices})
    if parts["null"]:
        schema |= {"type": [schema["type"], "null"]} | (
            {"enum": [*choices, None]} if "enum" in schema else {}
        )
    given = {SOURCE: parts["source"], "description": parts["note"]}
    return schema | {key: value for key, value in given.items() if value}


def _is_schema(shape: dict[Any, Any]) -> bool:
    """Whether it is JSON Schema already, and not an object that has a field called "type"."""
    kinds = shape["type"] if isinstance(shape.get("type"), list) else [shape.get("type")]
    nested = "properties" in shape or "items" in shape
    return all(kind in TYPES for kind in kinds) and (nested or shape.keys() <= KEYWORDS)


def _object(properties: dict[str, Schema]) -> Schema:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties} | closed
