"""Help for people who write skills: a first draft, a description of one, and a closer check."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import yaml

from ..runtime.settings import home
from .markdown import read_instructions
from .recipes import files_of
from .shelf import Shelf
from .skill import LIBRARY, Skill

NAME = re.compile(r"(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*")
HEAD = """\
---
name: {name}
description: Say here what {name} does, and when to use it.
examples: []  # a few requests that it serves, in a user's words
"""
RECIPE = """\
---

Write here what the model should do, step by step. It can read the other files in this folder.
"""
CHAIN = """\
inputs:
  text: document
steps:
  - name: points
    prompt: "List the main points of {{text}}"
    output: [text]
  - name: headline
    prompt: "Write a headline for these points: {{points}}"
    max_words: 12
answer: |
  **{{headline}}**

  {{points}}
---
"""


def create(name: str, *, chain: bool) -> Path:
    """Start a skill in the user's own folder, from the built-in one if there is one of that name."""
    if not NAME.fullmatch(name):
        raise ValueError("A skill's name is at most 64 lower-case letters, digits and hyphens.")
    if (folder := home() / "skills" / name).exists():
        raise ValueError(f"{folder} exists already.")
    if (LIBRARY / name).is_dir():
        shutil.copytree(LIBRARY / name, folder)
    else:
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_text(HEAD.format(name=name) + (CHAIN if chain else RECIPE), "utf-8")
    return folder / "SKILL.md"


def describe(skill: Skill) -> str:
    details = {
        "name": skill.name,
        "description": skill.description,
        "trigger": skill.trigger,
        "triggers": list(skill.phrases),
        "examples": list(skill.examples),
        "inputs": dict(skill.inputs),
        "outputs": dict(skill.outputs),
        "steps": [f"{step['name']} ({step.get('tool', 'prompt')})" for step in skill.steps],
        "path": str(skill.path or ""),
        "files": files_of(skill),
    }
    given = {key: value for key, value in details.items() if value}
    return f"{yaml.safe_dump(given, sort_keys=False, allow_unicode=True)}\n{read_instructions(skill)}".strip()


def problems_of(shelf: Shelf) -> list[str]:
    """A sentence for each skill that did not load, or that would not run."""
    faults = (f"{skill.path}: {fault}." for skill in shelf.skills.values() for fault in _faults_of(skill))
    return [*shelf.problems, *faults]


def _faults_of(skill: Skill) -> Iterator[str]:
    """What would stop a chain that loads: a tool that does not exist, or a schema that is not valid."""
    if not skill.steps:
        return
    from jsonschema import Draft202012Validator, SchemaError

    from ..tools.catalogue import builtin_tools
    from .chains.running import inner_tools
    from .chains.shapes import schema_of

    known = {each.name for each in builtin_tools()} | inner_tools(skill).keys()
    for step in skill.steps:
        if "tool" in step and step["tool"] not in known:
            yield f"step {step['name']}: {step['tool']} is not built in, so MCP or your graph must give it"
        try:
            Draft202012Validator.check_schema(schema_of(step.get("output") or "text"))
        except SchemaError as error:
            yield f"step {step['name']}: its output is not valid JSON Schema ({error.message})"
