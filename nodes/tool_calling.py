"""Tool calling runs the call that the router read, or else the model-and-tools loop."""

import asyncio
import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..quantities.facts import Fact
from ..runtime.model import has_model, write
from ..runtime.turn import current_turn
from ..skills import SkillRegistry
from ..tools.catalogue import DEFINITION_TOKENS, Catalogue, Toolbox, choose, finder
from ..tools.gate import call_tool
from ..tools.results import ToolResult
from ..tools.trip.saving import trip_saver
from . import prompts
from .conversation import MESSAGES_REMEMBERED, earlier_requests
from .job import Job, run_job
from .router import NAMED_SKILL
from .state import Json, State, Update
from .wording import answer_without_a_model, augment, reporting_failure, say_credits, say_facts

if TYPE_CHECKING:
    from langgraph.pregel import Pregel

SHORT_REQUEST = 80  # characters; such a request often leans on the one before


async def tool_calling(state: State, catalogue: Catalogue, skills: SkillRegistry) -> Update:
    turn, plan = current_turn(), state["plan"]
    turn.trusted_text = "\n".join([*earlier_requests(state["messages"]), turn.message])
    if "refusal" in plan:
        turn.fail(**plan["refusal"])
        return {}
    if "answer" in plan:
        return _plain_answer(plan["answer"])
    if call := plan.get("call"):
        result = await call_tool(await catalogue.find(call["name"]), call["args"])
        if not (result.unanswerable and has_model()):  # perhaps the router misread it
            return await _deliver(state, call["name"], result, worded=call["worded"])
    if NAMED_SKILL.match(turn.message):
        toolbox, _ = await catalogue.toolbox()
        if named := await skills.named(turn.message, toolbox):
            result = await call_tool(*named)
            if result.final or result.error:
                return await _deliver(state, named[0].name, result)
            return await _loop(state, catalogue, skills, recipe=result)
    return await _loop(state, catalogue, skills)


@cache
def inner_loop() -> "Pregel[Any, Any, Any, Any]":
    """Built on first use: most turns never need `langchain.agents`, which is slow to import."""
    from .agent import build_agent

    return build_agent()


def _plain_answer(facts: list[Json]) -> Update:
    turn = current_turn()
    for fact in facts:
        turn.note("tool", fact["text"], tool=fact["source"])
    say_facts([Fact(**fact) for fact in facts])
    return {"facts": facts}


async def _deliver(state: State, name: str, result: ToolResult, worded: bool = False) -> Update:
    """Say the result of a call that code made: in the model's words if it wants them, else as it stands."""
    turn = current_turn()
    if result.final or result.shown:
        turn.say_paragraph(result.content if result.final else result.shown)
    elif not result.error and not (worded and await _word(state, result.facts)):
        say_facts(result.facts)
    if result.error:
        turn.fail(name, result.error)
    say_credits(result.facts)
    return _update([result])


async def _word(state: State, facts: Sequence[Fact]) -> bool:
    """Whether the model worded the facts, with nothing lost to the number check."""
    with reporting_failure():
        prompt = augment(state, prompts.FROM_FACTS, facts=facts, alone=True)
        if has_model():
            return not (await write(prompt.messages, evidence=prompt.evidence)).response_metadata["dropped"]
    return False


async def _loop(
    state: State, catalogue: Catalogue, skills: SkillRegistry, recipe: ToolResult | None = None
) -> Update:
    turn = current_turn()
    system = "\n\n".join(
        [turn.preferences.tool_prompt or prompts.TOOLS, *([recipe.content] if recipe else [])]
    )
    prompt = augment(state, system, reserve=DEFINITION_TOKENS + 1500)
    if not has_model():
        answer_without_a_model(state, prompt)
        return {}
    toolbox, problems = await catalogue.toolbox()
    # One after the other, so that the second search finds the message already embedded.
    chosen, recipes = await _choose(state, toolbox), await skills.offer(turn.message, toolbox)
    for_the_trip = [trip_saver(state["trip"])] if state["trip"] and state["plan"].get("about_trip") else []
    extras = {each.name: each for each in [finder(toolbox), *for_the_trip, *recipes]}
    # In order of need, since the last go first when the definitions do not fit.
    offered = ["find_tools", *(recipe.unlocks if recipe else ()), *chosen[:2], *extras, *chosen[2:]]
    job = Job(prompt, {**toolbox, **extras}, offered, state["plan"].get("calculation", False))
    agent = inner_loop() if inner_loop.cache_info().currsize else await asyncio.to_thread(inner_loop)
    results = await run_job(agent, job)
    _report_servers(state, problems)
    return _update(results)


def _report_servers(state: State, problems: dict[str, str]) -> None:
    """A failing MCP server is an error in a turn that names it. Otherwise it is mentioned, once."""
    turn = current_turn()
    for server, problem in problems.items():
        if re.search(rf"(?i)\b{re.escape(server)}(?:\b|_)", turn.message):
            turn.fail("mcp", problem)
        elif not any(problem in earlier.text for earlier in state["messages"][-MESSAGES_REMEMBERED:]):
            turn.say_paragraph(problem)


async def _choose(state: State, toolbox: Toolbox) -> list[str]:
    message = current_turn().message
    chosen = await choose(message, toolbox)
    if len(message) < SHORT_REQUEST and (earlier := earlier_requests(state["messages"])):
        chosen = [*chosen[:3], *(await choose(f"{earlier[-1]}\n{message}", toolbox))[:3]]
    return ["calculate", *chosen] if state["plan"].get("calculation") else chosen


def _update(results: Sequence[ToolResult]) -> Update:
    facts = dict.fromkeys(fact for result in results for fact in result.facts)
    ledgers = [result.ledger for result in results if result.ledger]
    return {"facts": [fact.as_json() for fact in facts]} | ({"ledger": ledgers[-1]} if ledgers else {})
