"""The steps that a chain declares, checked when it loads so that a mistake is named before any work."""

import json
from dataclasses import dataclass, field, fields
from typing import Any

from ..skill import BrokenSkill, Skill
from .shapes import for_model, input_schema, schema_of, sources_in
from .templates import references

MOST_STEPS = 20
ALWAYS_KNOWN = ("message", "today")


@dataclass(frozen=True)
class Step:
    name: str
    prompt: str = ""
    tool: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    output: Any = None
    """The shape that its result must have."""
    max_words: int = 0
    when: str = ""
    """An earlier value. If that is false or empty, the step is skipped."""
    optional: bool = False
    """The chain goes on if the step fails."""
    in_parts: bool = False
    """Long text is worked through a piece at a time and the results joined, instead of being condensed."""
    invents: bool = False
    """Its figures are the model's own, as in fiction or an estimate, so they are not checked."""


KINDS = {each.name: dict if each.name == "args" else each.type for each in fields(Step)}


def is_chain(steps: Any) -> bool:
    """Public skills use the key `steps` for outlines too."""
    return isinstance(steps, list) and any(
        isinstance(s, dict) and s.keys() & {"prompt", "tool"} for s in steps
    )


def check_chain(skill: Skill) -> None:
    if len(skill.steps) > MOST_STEPS:
        raise BrokenSkill(f"it has more than {MOST_STEPS} steps")
    json.dumps(for_model(input_schema(skill.inputs)))  # it will be sent with every offer
    known = {*ALWAYS_KNOWN, *skill.inputs}
    for number, declared in enumerate(skill.steps, 1):
        try:
            known.add(_checked(declared, known).name)
        except BrokenSkill as problem:
            raise BrokenSkill(f"step {number}: {problem}") from None
    _require_known(references(skill.answer), known)


def _checked(declared: Any, known: set[str]) -> Step:
    if not isinstance(declared, dict) or "name" not in declared:
        raise BrokenSkill("it needs a name")
    for key, value in declared.items():
        if key not in KINDS:
            raise BrokenSkill(f"{key} is not one of {', '.join(KINDS)}")
        if key != "output" and not isinstance(value, KINDS[key]):  # pyright: ignore[reportArgumentType]
            raise BrokenSkill(f"{key} has the wrong kind of value; a template needs quotes around it")
    step = Step(**declared)
    if not step.name.replace("-", "_").isidentifier() or step.name in known:
        raise BrokenSkill(f"the name {step.name} is taken, or is not one word")
    if bool(step.prompt) == bool(step.tool):
        raise BrokenSkill("it needs either a prompt or a tool")
    schema = schema_of(step.output or "text")
    if step.in_parts and schema["type"] not in ("string", "array"):
        raise BrokenSkill("only text or a list can be made in parts")
    sources = sources_in(schema)
    _require_known([*references([step.prompt, step.args]), *sources, *filter(None, [step.when])], known)
    return step


def _require_known(paths: list[str], known: set[str]) -> None:
    for path in paths:
        if path.split(".")[0] not in known:
            raise BrokenSkill(f"{path} is not an input or an earlier step")
