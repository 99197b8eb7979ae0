"""A chain's first values: the arguments that it was called with, made whole and checked."""

import asyncio
import re
from datetime import datetime
from typing import Any

from ...runtime import run
from ..skill import Skill
from .prompting import Prompter, StepFailed
from .shapes import documents_in, input_schema, schema_of
from .steps import Step
from .validation import problems_with

COMMAND = re.compile(r"\s*/[\w:.-]+(\s+|$)")
FILE_NAME = re.compile(
    r"(?!\w+://)[^\n:]{1,200}\.(?:txt|md|markdown|rst|vtt|srt|csv|json|log|html|pdf|docx|xlsx)", re.I
)
RETYPED_SAFELY = 1000  # characters
READ_INPUTS = (
    "Today is {{today}}. Give these details as the request states them. Use null or an empty list for "
    "what it leaves out.\n\n{{message}}"
)


async def read_inputs(skill: Skill, args: dict[str, Any]) -> dict[str, Any]:
    turn, schema = run.current(), input_schema(skill.inputs)
    command = COMMAND.match(turn.message)
    message = turn.message[command.end() :] if command else turn.message
    now = await asyncio.to_thread(lambda: datetime.now(turn.preferences.zone))
    known = {"message": message, "today": f"{now:%A %Y-%m-%d}"}
    given = {name: args[name] for name in skill.inputs if args.get(name) not in (None, "")}
    documents = documents_in(schema)
    for name in documents:
        pasted = message if name == documents[0] and name in schema["required"] else ""
        if text := await _document(str(given.get(name, "")), "" if command and name in given else pasted):
            given[name] = text
    if command and message.strip() and any(name not in given for name in schema["required"]):
        given = await _read_from_message(skill, known, set(given)) | given  # no model has chosen them
    if problems := problems_with(given, schema, known | given):
        raise StepFailed(f"{'; '.join(problems).replace('is a required property', 'is missing')}.")
    return dict.fromkeys(skill.inputs) | known | given


async def _document(given: str, message: str) -> str:
    """The named file's text, or else the user's own words over the model's retyping of them."""
    if FILE_NAME.fullmatch(given := given.strip()):
        from ...tools.files import document_text

        try:
            return await asyncio.to_thread(document_text, given)
        except ValueError:
            if " " not in given:  # otherwise it is a sentence that ends in a file's name
                raise
    from_elsewhere = len(given) > len(message)
    quoted = given in message and len(message) < min(len(given) * 4, RETYPED_SAFELY)
    return given if from_elsewhere or quoted else message


async def _read_from_message(skill: Skill, known: dict[str, str], given: set[str]) -> dict[str, Any]:
    shapes = {name: _or_null(schema_of(shape)) for name, shape in skill.inputs.items() if name not in given}
    step = Step("inputs", prompt=READ_INPUTS, output=shapes, invents=True)
    found = await Prompter(known, {}, ()).run(step)
    return {name: value for name, value in found.items() if value is not None}


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(schema["type"], str) or schema["type"] in ("array", "object") or "enum" in schema:
        return schema
    return schema | {"type": [schema["type"], "null"]}
