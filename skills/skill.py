"""What a skill is, and how to write one in Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from langchain_core.tools import BaseTool, tool

from ..tools.traits import traits

LIBRARY = Path(__file__).parent / "library"


class BrokenSkill(ValueError):
    """A skill cannot be used as written. The message says what to mend."""


@dataclass(frozen=True, eq=False)
class Skill:
    name: str
    description: str
    trigger: str = ""
    """When to use it, in prose."""
    phrases: Sequence[str] = ()
    """Words that call for it outright. "a|b" is either word, and "..." a few more."""
    examples: Sequence[str] = ()
    """Requests that it serves, for search. The model never sees them."""
    inputs: Mapping[str, Any] = field(default_factory=dict)
    outputs: Mapping[str, Any] = field(default_factory=dict)
    instructions: str = ""
    """What the model should do. Those of a SKILL.md stay on disk until they are used."""
    allowed_tools: Sequence[str] = ()
    """Tools to offer along with the instructions. That approves none of them."""
    steps: Sequence[Mapping[str, Any]] = ()
    answer: str = ""
    """The template of a chain's answer. Empty: the output of its last step."""
    tools: Sequence[BaseTool] = ()
    """Tools for its steps alone."""
    function: BaseTool | None = None
    path: Path | None = None

    @property
    def kind(self) -> Literal["python", "chain", "recipe"]:
        return "python" if self.function else "chain" if self.steps else "recipe"

    @property
    def built_in(self) -> bool:
        return self.path is not None and self.path.is_relative_to(LIBRARY)

    @property
    def folder(self) -> Path | None:
        """Where its own files are. A section of an AGENTS.md has none."""
        return self.path.parent if self.path and self.path.name.lower() == "skill.md" else None


def skill(function: Callable[..., Any] | None = None, /, *, read_only: bool = False, **fields: Any) -> Any:
    """Make a skill of a function. It needs approval unless `read_only`; `fields` are those of `Skill`."""

    def make(function: Callable[..., Any]) -> Skill:
        action = traits(read_only=read_only)(tool(function))
        known: dict[str, Any] = {"name": action.name.replace("_", "-"), "description": action.description}
        return Skill(**known | fields, inputs=action.args, function=action)

    return make(function) if function else make
