"""`{{name}}`, `{{name.field}}` and `{{name.json}}`. A value is never read as a template itself."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

PLACE = re.compile(r"\{\{\s*([\w-]+(?:\.[\w-]+)*)\s*\}\}")


def references(template: Any) -> list[str]:
    return PLACE.findall(json.dumps(template, default=str, ensure_ascii=False))


def look_up(path: str, values: Mapping[str, Any]) -> Any:
    """None for whatever lies within a step that was skipped."""
    value: Any = values
    for key in path.split("."):
        if isinstance(value, list) and key.isdecimal():
            value = value[int(key)] if int(key) < len(value) else None
        elif isinstance(value, Mapping) and key in value:
            value = value[key]
        elif key == "json":
            value = json.dumps(value, ensure_ascii=False, indent=2)
        elif value is not None:
            raise ValueError(f"There is no {key} in {path}.")
    return value


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return "\n".join(f"- {as_text(item)}" for item in value) or "None."
    return json.dumps(value, ensure_ascii=False, indent=2, default=str)


def fill(template: str, text_of: Callable[[str], str]) -> str:
    return PLACE.sub(lambda place: text_of(place[1]), template)


def fill_data(template: Any, values: Mapping[str, Any]) -> Any:
    """A string that is one placeholder and nothing else becomes that value, whatever its type."""
    if isinstance(template, dict):
        return {key: fill_data(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [fill_data(item, values) for item in template]
    if not isinstance(template, str):
        return template
    if whole := PLACE.fullmatch(template.strip()):
        return look_up(whole[1], values)
    return fill(template, lambda path: as_text(look_up(path, values)))
