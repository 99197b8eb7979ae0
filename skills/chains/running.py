"""Running a chain.

It is a small graph of its own, which shares the run's checkpointer. So after a pause for approval it
goes on from the step that paused, with the very values, and the very steps, that it had then.
"""

import asyncio
import json
import operator
from dataclasses import asdict, dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any, Literal, TypedDict

from langchain_core.tools import BaseTool, tool
from langgraph.errors import GraphBubbleUp
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from ...quantities.facts import Fact
from ...runtime.run import note
from ...tools.gate import as_json, excerpt
from ...tools.results import ToolResult
from ...tools.traits import read_only, traits_of
from ..recipes import read_reference
from ..shelf import slug
from ..skill import Skill
from ..toolbox import Toolbox, current_toolbox, use_tool, using, vouch_for
from .inputs import read_inputs
from .prompting import Prompter, StepFailed
from .shapes import schema_of
from .steps import MOST_STEPS, Step
from .templates import as_text, fill_data, look_up, references
from .validation import problems_with


class Progress(TypedDict, total=False):
    args: dict[str, Any]
    todo: list[dict[str, Any]]
    values: Annotated[dict[str, Any], operator.or_]
    digests: dict[str, str]
    facts: Annotated[list[dict[str, Any]], operator.add]
    error: str
    refused: bool
    handed_back: dict[str, Any]


@dataclass(frozen=True)
class Run:
    skill: Skill
    inner: Toolbox


class Refused(StepFailed):
    """The step's call was not approved."""


class HandBack(Exception):
    """The step's tool named other tools for the request, so the model goes on with those."""


async def run_chain(skill: Skill, args: dict[str, Any]) -> ToolResult:
    """The chain's answer, or what its steps had finished when one failed."""
    start = Progress(args=args, todo=json.loads(as_json(list(skill.steps))))
    run = Run(skill, await asyncio.to_thread(inner_tools, skill))
    with using({**current_toolbox(), **run.inner}):
        end = await _graph().ainvoke(start, {"recursion_limit": MOST_STEPS + 5}, context=run)
    values, facts = end["values"], [Fact(**fact) for fact in end["facts"]]
    if back := end.get("handed_back"):
        return ToolResult(**back)
    if error := end.get("error"):
        kept = _kept(skill, values)  # with nothing to show, the model may mend its call and try again
        return ToolResult(
            kept or error, facts, error=error, final=bool(kept), refused=end.get("refused", False)
        )
    outputs = {step["name"]: values.get(step["name"]) for step in skill.steps}
    last = next((value for value in reversed(outputs.values()) if value is not None), None)
    answer = fill_data(skill.answer, values) if skill.answer else last
    return ToolResult(
        _shown(answer) or f"{skill.name} had nothing to report.", facts, final=True, data=outputs
    )


def inner_tools(skill: Skill) -> dict[str, BaseTool]:
    """The tools that only this chain has. A user's edited copy of a built-in skill keeps the original's."""

    @read_only
    @tool("read_reference")
    def read_own_file(file: str) -> ToolResult:
        """Read a file in the skill's folder."""
        return ToolResult(read_reference(skill, file))

    module = f"surefoot.skills.library.{slug(skill.name).replace('-', '_')}"
    built_in = import_module(module).TOOLS if slug(skill.name) and find_spec(module) else ()
    return {each.name: each for each in (read_own_file, *built_in, *skill.tools)}


@cache
def _graph() -> CompiledStateGraph[Progress, Run, Progress, Progress]:
    graph = StateGraph(Progress, context_schema=Run)
    graph.add_node("inputs", _take_inputs).add_node("step", _take_step).set_entry_point("inputs")
    graph.add_conditional_edges("inputs", _next).add_conditional_edges("step", _next)
    return graph.compile(name="chain")


def _next(state: Progress) -> Literal["step", "__end__"]:
    return "step" if state.get("todo") and not state.get("error") else "__end__"


async def _take_inputs(state: Progress, runtime: Runtime[Run]) -> Progress:
    try:
        return {"values": await read_inputs(runtime.context.skill, state.get("args", {}))}
    except Exception as error:
        return {"error": f"{runtime.context.skill.name} could not start: {error}"}


async def _take_step(state: Progress, runtime: Runtime[Run]) -> Progress:
    (declared, *todo), values = state.get("todo", []), state.get("values", {})
    step, skill = Step(**declared), runtime.context.skill.name
    skipped = Progress(todo=todo, values={step.name: None})
    try:
        if step.when and not look_up(step.when, values):
            return skipped
        note("skill", f"{skill}: {step.name}", skill=skill, step=step.name)
        if step.tool:
            value, facts = await _call(step, values, runtime.context.inner)
            return {"todo": todo, "values": {step.name: value}, "facts": list(map(asdict, facts))}
        prompter = Prompter(values, state.get("digests", {}), [Step(**each) for each in todo])
        return {"todo": todo, "values": {step.name: await prompter.run(step)}, "digests": prompter.digests}
    except GraphBubbleUp:
        raise
    except HandBack as back:
        return {"todo": [], "handed_back": {"content": back.args[0], "unlocks": back.args[1]}}
    except Exception as error:
        note("skill", f"{skill}: {step.name} failed. {error}", skill=skill, step=step.name)
        reason = f"{skill} stopped at its step {step.name}. {error}"
        return skipped if step.optional else {"error": reason, "refused": isinstance(error, Refused)}


async def _call(step: Step, values: dict[str, Any], inner: Toolbox) -> tuple[Any, list[Fact]]:
    args = {name: value for name, value in fill_data(step.args, values).items() if value is not None}
    action = current_toolbox().get(step.tool)
    if action and (url := step.args.get(traits_of(action).url_argument or "")) and not references(url):
        vouch_for(url)  # an address that is written out in full carries no data
    result = await use_tool(step.tool, **args)
    # A send is never repeated, and a chain's own tools may send.
    may_repeat = action and step.tool not in inner and traits_of(action).read_only
    if result.error and may_repeat and not result.refused:
        note("skill", f"Trying {step.name} again: {result.error}", step=step.name)
        result = await use_tool(step.tool, **args)
    if result.error:
        raise (Refused if result.refused else StepFailed)(result.error)
    if result.unlocks and step.tool in inner:
        raise HandBack(result.content, list(result.unlocks))
    # Facts and plain text are passed on as words, and data as data.
    is_data = isinstance(result.data, dict | list | int | float) and not _are_facts(result)
    value = json.loads(as_json(result.data)) if is_data else result.content
    if step.output and (problems := problems_with(value, schema_of(step.output), values, step.max_words)):
        raise StepFailed(f"{step.tool} gave a result of the wrong shape: {'; '.join(problems)}.")
    return value, list(result.facts)


def _are_facts(result: ToolResult) -> bool:
    return bool(result.facts) and result.data == [fact.as_json() for fact in result.facts]


def _kept(skill: Skill, values: dict[str, Any]) -> str:
    finished = [
        (step, values[step["name"]]) for step in skill.steps if values.get(step["name"]) not in (None, "")
    ]
    return "\n\n".join(
        f"**{step['name']}**\n\n{_shown(value) if 'prompt' in step else excerpt(as_text(value))}"
        for step, value in finished
    )


def _shown(value: Any) -> str:
    text = as_text(value).strip()
    return f"```json\n{text}\n```" if not isinstance(value, str) and text.startswith(("{", "[")) else text
