"""A skill as a tool that the model can call, and the arguments of a "/name …" message."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from importlib import import_module
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from ..runtime.budget import clip
from ..tools.gate import read_result
from ..tools.traits import traits, traits_of
from .chains.shapes import for_model, input_schema
from .recipes import open_recipe
from .shelf import slug
from .skill import Skill
from .toolbox import Toolbox, using

DESCRIPTION_TOKENS = 80
LONGEST_NAME = 56
RECIPE_SCHEMA = {"type": "object", "properties": {"file": {"type": "string"}, "part": {"type": "integer"}}}
SETTING = re.compile(r"""(\w+)=("(?:[^"\\]|\\.)*"|'[^']*'|\S+)\s*""")


def as_tools(skills: Iterable[Skill], toolbox: Toolbox, final: bool = False) -> list[BaseTool]:
    """Each is named as its skill is, as far as providers allow, and never as a tool that exists.

    With `final`, what a Python skill returns is the answer, for no model to word.
    """
    tools: dict[str, BaseTool] = {}
    for skill in skills:
        name = re.sub(r"[^\w-]+", "-", skill.name, flags=re.ASCII).strip("-")[:LONGEST_NAME] or "skill"
        while name in toolbox or name in tools or name == "find_tools":
            name += "-2"
        tools[name] = _as_tool(skill, name, toolbox, final)
    return list(tools.values())


def arguments(skill: Skill, text: str) -> dict[str, Any]:
    """Leading `input=value` pairs, with the rest as the value of the one input that is still needed."""
    if skill.kind == "recipe":
        return {}
    schema, args, at = _schema(skill), {}, 0
    inputs = schema["properties"]
    while (setting := SETTING.match(text, at)) and setting[1] in inputs:
        args[setting[1]] = _value(setting[2], inputs[setting[1]])
        at = setting.end()
    needed = [name for name in schema.get("required") or inputs if name not in args]
    shape = inputs[needed[0]] if len(needed) == 1 else {}
    if text[at:] and "string" in shape.get("type", ()) and re.search(shape.get("pattern", ""), text[at:]):
        args[needed[0]] = text[at:]
    return args


def command_for(skill: Skill, words: Iterable[str]) -> str:
    """The message for a command line's words. The shell has taken the quotes off `input="two words"`."""
    settings, rest = [], []
    for word in words:
        name, _, value = word.partition("=")
        if value and name in skill.inputs:
            settings.append(f"{name}={json.dumps(value, ensure_ascii=False)}")
        else:
            rest.append(word)
    command = skill.name if re.fullmatch(r"[a-zA-Z0-9_-]+", skill.name) else slug(skill.name)
    return " ".join([f"/{command}", *settings, *rest])


def _as_tool(skill: Skill, name: str, toolbox: Toolbox, final: bool) -> BaseTool:
    async def run(**args: Any) -> Any:
        if skill.kind == "recipe":
            file, part = str(args.get("file") or ""), int(args.get("part") or 1)
            return await asyncio.to_thread(open_recipe, skill, toolbox, file, part)
        with using(toolbox):
            if skill.function is None:
                chains = await asyncio.to_thread(import_module, ".chains.running", __package__)  # reads files
                return await chains.run_chain(skill, args)
            result = read_result(name, await skill.function.ainvoke(args))
            return replace(result, final=True) if final and not result.error else result

    description = clip(skill.description, DESCRIPTION_TOKENS)
    if skill.kind == "recipe":
        description += " Call it with no arguments for its instructions."
    tool = StructuredTool(
        name=name, description=description, args_schema=for_model(_schema(skill)), coroutine=run
    )
    # A recipe is only read, and each step of a chain passes the gate by itself.
    return traits(**asdict(traits_of(skill.function)) if skill.function else {"read_only": True})(tool)


def _schema(skill: Skill) -> dict[str, Any]:
    if skill.function:
        return convert_to_openai_tool(skill.function)["function"]["parameters"]
    return input_schema(skill.inputs) if skill.steps else RECIPE_SCHEMA


def _value(text: str, shape: dict[str, Any]) -> Any:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        try:
            text = json.loads(text)
        except ValueError:
            text = text[1:-1]
    if "string" not in shape.get("type", ()):
        with suppress(ValueError):
            return json.loads(text)
    return text
