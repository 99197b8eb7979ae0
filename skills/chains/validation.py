"""What is wrong with a step's result, in words that the model can act on."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from referencing import Registry

from ...quantities import find_quantities
from .shapes import SOURCE, Schema
from .templates import as_text, look_up

PROBLEMS_TOLD, LONGEST_PROBLEM = 5, 200
MOST_CHOICES = 40


def problems_with(result: Any, schema: Schema, values: Mapping[str, Any], max_words: int = 0) -> list[str]:
    def found_in(_: Any, source: str, value: Any, __: Schema) -> Iterator[ValidationError]:
        if value is not None and not _holds(as_text(look_up(source, values)), value):
            yield ValidationError(f"{value!r} is not in the {source}")

    # An empty registry, so that a skill's `$ref` cannot make us fetch a URL.
    kind = validators.extend(Draft202012Validator, {SOURCE: found_in})
    errors = kind(schema, format_checker=FormatChecker(["date"]), registry=Registry()).iter_errors(result)
    problems = [_worded(error) for error in islice(errors, PROBLEMS_TOLD)]
    words = sum(len(text.split()) for text in texts_in(result))
    if max_words and words > max_words:
        problems.append(f"it has {words} words, and the most allowed is {max_words}")
    return problems


def narrowed(schema: Any, values: Mapping[str, Any]) -> Any:
    """A number `from` a text as a choice among that text's, so that the model cannot work out another."""
    if not isinstance(schema, dict):
        return schema
    if SOURCE in schema and "number" in schema.get("type", ()):
        numbers = sorted(_numbers_in(as_text(look_up(schema[SOURCE], values))))
        if 0 < len(numbers) <= MOST_CHOICES:
            return schema | {"enum": [*numbers, None] if "null" in schema["type"] else numbers}
    return {key: narrowed(each, values) for key, each in schema.items()}


def texts_in(result: Any) -> list[str]:
    if isinstance(result, dict):
        result = list(result.values())
    if isinstance(result, list):
        return [text for item in result for text in texts_in(item)]
    return [result] if isinstance(result, str) else []


def _holds(source: str, value: Any) -> bool:
    """Whole words, whatever their case and punctuation: "Ann" is not in "planning"."""
    if isinstance(value, int | float):
        return value in _numbers_in(source)
    wanted, words = (" ".join(re.findall(r"\w+", text.casefold())) for text in (str(value), source))
    unspaced = not wanted.isascii() and min(wanted) >= "\u0e00"  # Thai, Chinese and Japanese have no spaces
    return bool(wanted) and (wanted in words if unspaced else f" {wanted} " in f" {words} ")


def _numbers_in(text: str) -> set[float]:
    values = (found.value for found in find_quantities(text, numbers=True))
    return {int(value) if value == int(value) else float(value) for value in values}


def _worded(error: ValidationError) -> str:
    place = ".".join(map(str, error.absolute_path))
    message = (
        error.message if len(error.message) <= LONGEST_PROBLEM else f"…{error.message[-LONGEST_PROBLEM:]}"
    )
    return f"{place}: {message}" if place else message
