"""Tool calling answers a plain form by code, and anything else with the model and its tools."""

import asyncio
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langgraph.pregel import Pregel
from langgraph.pregel.protocol import PregelProtocol
from langgraph.runtime import Runtime
from pydantic_core import to_jsonable_python

from ..ledger.trip import HINT
from ..runtime import run
from ..runtime.budget import attachments
from ..runtime.context import Context
from ..runtime.conversation import answered_calls, earlier, history, question, steps_in, text_of
from ..runtime.model import CALLS_A_TURN, has_model
from ..runtime.providers import NEEDS_A_MODEL, Model, connect_all, prompt_tokens
from ..runtime.run import Trust
from ..tools.catalogue import Toolbox, choose, plainly_wanted
from ..tools.definitions import size_of
from ..tools.gate import call_tool
from ..tools.results import ToolResult
from ..tools.tables import describe_tables
from ..tools.traits import traits_of
from ..tools.trip.desk import UNCHANGED, open_desk
from ..tools.trip.judging import might_change_trip
from ..tools.trip.operations import ACT_ON, INSTRUCTIONS
from ..tools.trip.saving import trip_saver
from ..tools.trip.work import TripWork, without_changes
from ..tools.trust import trust_in
from . import prompts
from .augmenting import augment, readable_question, today
from .job import Job, JobContext, poses_a_problem, results_in
from .plain_calls import answer_plainly, deliver
from .reply import Reply
from .router import NAMED_SKILL
from .setup import Setup
from .state import State, Topic, Update

SHORT_REQUEST = 80  # characters; such a request often leans on the one before
AT_THE_LIMIT = f"I stopped at the limit of {CALLS_A_TURN} model calls a turn; ask for less at once."
WAS_CUT = "(Some of what was looked up did not fit in one request, so the model did not see all of it.)"


async def tool_calling(state: State, runtime: Runtime[Context], reply: Reply, setup: Setup) -> Update:
    message, has_files = run.current().message, bool(attachments(question(state["messages"])))
    if refusal := state["plan"].get("refusal"):
        reply.fail("router", refusal)
        return {}
    if not message.strip() and not has_files:  # it was all a request to memory
        return {"topic": state["plan"].get("after") or Topic()}
    with run.running(replace(run.current(), trust=_trust(state, {}))):
        is_open_to_code = not has_files and not state["routes"] and setup.response_format is None
        if is_open_to_code and (update := await answer_plainly(state, reply, setup)) is not None:
            return update
        named = NAMED_SKILL.match(message) and await setup.skills.named(
            message, (await setup.catalogue.toolbox())[0]
        )
        recipe = await call_tool(*named) if named else None
        if named and recipe and (recipe.final or recipe.error):
            return deliver(named[0].name, recipe, reply) | {"outside_text": True}
        return await _with_the_model(state, runtime.context, reply, setup, recipe)


@PregelProtocol.register
class Drawing:
    """The loop as Studio and `get_state` see it. It is built when they look: most turns never need it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(_agent(self.setup, []), name)


def _agent(setup: Setup, models: Sequence[Model]) -> Pregel[Any, Any, Any, Any]:
    from .loop import build_agent

    key = tuple(id(model.client) for model in models)
    return setup.agents.get(key) or setup.agents.setdefault(key, build_agent(setup, models))


async def _with_the_model(
    state: State, context: Context, reply: Reply, setup: Setup, recipe: ToolResult | None
) -> Update:
    is_trip_open = setup.catalogue.keeps("trip") and "trip_planner" not in state["routes"]
    after_trip = (state["plan"].get("after") or Topic()).get("trip", False)
    may_change_trip = is_trip_open and await asyncio.to_thread(
        might_change_trip, run.current().message, state["trip"], after_trip=after_trip
    )
    if not has_model():
        augment(state, setup, prompts.TOOLS, context.tool_prompt).record(reply)
        reply.say(f"{HINT} {UNCHANGED}" if may_change_trip else NEEDS_A_MODEL)
        return {"topic": Topic(trip=may_change_trip)}
    models = await connect_all()
    agent = setup.agents.get(tuple(id(each.client) for each in models)) or await asyncio.to_thread(
        _agent, setup, models
    )
    toolbox, problems = await setup.catalogue.toolbox()
    tables = ""
    with suppress(ValueError, OSError):  # the tool says what is wrong, if the model calls it
        tables = await describe_tables(run.current().message) if "query_table" in toolbox else ""
    job = await _prepare(state, context, reply, setup, toolbox, recipe, tables, may_change_trip)
    job.prompt.record(reply)
    asking = await readable_question(state, reply, reserve=prompt_tokens() // 2)
    past = history(state["messages"], with_tools=True)
    start = {"messages": [*(without_changes(past) if may_change_trip else past), asking]}
    end = await agent.ainvoke(start, context=JobContext.model_construct(**dict(context), job=job))
    _report_servers(state, reply, problems)
    return await _conclude(job, end, may_change_trip)


async def _prepare(
    state: State,
    context: Context,
    reply: Reply,
    setup: Setup,
    toolbox: dict[str, Any],
    recipe: ToolResult | None,
    tables: str,
    may_change_trip: bool,
) -> Job:
    """The user's own tools go first and whole when they fit, then the trip's, then what search finds."""
    message, own = run.current().message, [name for name in setup.catalogue.own if name in toolbox]
    trip = TripWork(open_desk(state)) if setup.catalogue.keeps("trip") and not state["routes"] else None
    if state["trip"] and setup.catalogue.keeps("trip"):
        toolbox.setdefault("save_trip", trip_saver(state["trip"]))
    is_on_trip = trip and (
        state["trip"] or may_change_trip or await asyncio.to_thread(trip.may_begin, toolbox)
    )
    trip_tools = trip.tools if trip and is_on_trip else {}
    always, chosen, first_call = await asyncio.to_thread(
        lambda: (*_choose(state, toolbox, own, trip_tools), plainly_wanted(message, toolbox, own))
    )
    # One after the other, so that the second search finds the message already embedded.
    skills = {each.name: each for each in await setup.skills.offer(message, toolbox)}
    chosen = [*(recipe.unlocks if recipe else ()), *chosen[:2], *skills, *chosen[2:]]
    task, known = [prompts.TOOLS], [recipe.content] if recipe else []
    if trip and is_on_trip:
        task.append(INSTRUCTIONS)
        known.append(trip.desk.briefing(prompt_tokens() // 5))
    if tables:
        # Given the file itself, a model adds up the rows in its head.
        chosen = ["query_table", "chart_table", *(name for name in chosen if name != "read_file")]
        known.append(tables)
    prompt = augment(state, setup, task[0], context.tool_prompt, *known)
    reminder = ACT_ON.format(message=message) if may_change_trip and state["trip"] else ""
    prompt = replace(prompt, system="\n".join([prompt.system, *task[1:], today()]), reminder=reminder)
    toolbox = {**(trip.tools if trip else {}), **toolbox}
    trust = _trust(state, toolbox, has_read=bool(tables or recipe))
    return Job(
        state,
        reply,
        prompt,
        trust,
        toolbox | skills,
        always,
        chosen,
        first_call,
        trip,
        not setup.is_all_agent,
    )


def _trust(state: State, toolbox: Toolbox, has_read: bool = False) -> Trust:
    trust = trust_in([*earlier(state["messages"]), question(state["messages"])], toolbox)
    return replace(
        trust, outside_text=state["outside_text"] or has_read, is_private=trust.is_private or has_read
    )


def _choose(state: State, toolbox: Toolbox, own: list[str], trip: Toolbox) -> tuple[list[str], list[str]]:
    message, past = run.current().message, earlier(state["messages"])
    always = own if sum(size_of(toolbox[name]) for name in own) <= prompt_tokens() // 3 else []
    always, toolbox = [*always, *trip], {**trip, **toolbox}
    chosen = choose(message, toolbox, always)
    if len(message) < SHORT_REQUEST and (asked := [each for each in past if isinstance(each, HumanMessage)]):
        used = [each.name or "" for each in steps_in(past) if isinstance(each, ToolMessage)]
        chosen = [*chosen[:3], *(used or choose(f"{text_of(asked[-1])}\n{message}", toolbox, always)[:3])]
    return always, ["calculate", *chosen] if poses_a_problem(message) else chosen


async def _conclude(job: Job, end: dict[str, Any], may_change_trip: bool) -> Update:
    """Say by code what the model's words must not leave out."""
    reply, steps = job.reply, steps_in(end["messages"])
    named, last = results_in(steps), steps[-1] if steps else AIMessage("")
    worked = [
        (name, result) for name, result in named if name in job.toolbox and not _is_bookkeeping(job, name)
    ]
    facts = list(dict.fromkeys(fact for _, result in worked for fact in result.facts))
    is_at_the_limit = sum(isinstance(step, AIMessage) for step in steps) > CALLS_A_TURN
    failure = AT_THE_LIMIT if is_at_the_limit else end.get("failure")
    text, update = await job.trip.desk.close() if job.trip and job.trip.desk.said else ("", {})
    if not job.is_live and not failure:
        _say_last_words(reply, last, end.get("structured_response"))
    if failure or last.response_metadata.get("withheld"):
        found = (fact for _, result in worked if not result.shown for fact in result.facts)
        reply.say_facts([fact for fact in found if failure or not fact.text.startswith(("[", "{"))])
    elif any(result.refused for _, result in named):
        changes = (result for name, result in worked if not traits_of(job.toolbox[name]).read_only)
        reply.say_facts([fact for result in changes for fact in result.facts])
    if any(step["detail"].get("cut") for step in run.current().steps):
        reply.say(WAS_CUT)
    for name, error in _failures(named):
        reply.errors.append(run.Error(source=name, message=error))
        reply.say(
            error if error.startswith(name) or _is_bookkeeping(job, name) else f"{name} failed: {error}"
        )
    reply.say_credits(facts)
    reply.say(text)
    used_the_trip = job.trip is not None and any(name in job.trip.tools for name, _ in named)
    did_other_work = facts or any(result.shown for _, result in worked)
    was_meant = not text and (used_the_trip or (may_change_trip and not did_other_work))
    if was_meant:
        reply.say(UNCHANGED)
    if failure:
        reply.fail("model", failure)
    if ledgers := [result.ledger for _, result in named if result.ledger]:
        update["ledger"] = ledgers[-1]
    update |= {"structured_response": end["structured_response"]} if "structured_response" in end else {}
    is_outside = trust_in(answered_calls(steps), job.toolbox, job.trust).outside_text
    return update | {
        "facts": [*(fact.as_json() for fact in facts), *update.get("facts", ())],
        "messages": list(map(_stored, answered_calls(steps))),
        "outside_text": is_outside or update.get("outside_text", False),
        "topic": Topic(trip=used_the_trip or was_meant),
    }


def _is_bookkeeping(job: Job, name: str) -> bool:
    return name == "find_tools" or (job.trip is not None and name in job.trip.tools)


def _say_last_words(reply: Reply, last: AnyMessage, structured: Any) -> None:
    if isinstance(last, AIMessage) and last.text:
        reply.stream(last.text)
        figures = last.response_metadata.get("figures", ())
        is_as_checked = all(last.text[slice(*each["span"])] == each["text"] for each in figures)
        reply.end(last if is_as_checked else None)
    elif structured is not None:
        reply.stream(json.dumps(to_jsonable_python(structured), ensure_ascii=False))
        reply.end()


def _failures(named: Sequence[tuple[str, ToolResult]]) -> list[tuple[str, str]]:
    """The errors that stand. A tool's later success mends a slip of the model's, but not a refusal."""
    latest = dict(named)
    standing = [(name, each) for name, each in named if each.refused or each is latest[name]]
    return list(dict.fromkeys((name, each.error) for name, each in standing if each.error))


def _stored(step: AnyMessage) -> dict[str, Any]:
    """As plain data, which the `messages` stream leaves out: that carries the answer alone."""
    data = step.model_dump(exclude_defaults=True) | {"type": step.type, "content": step.content}
    if isinstance(step, ToolMessage) and isinstance(step.artifact, dict):
        data["artifact"] = {key: value for key, value in step.artifact.items() if key != "result"} or None
    return data


def _report_servers(state: State, reply: Reply, problems: dict[str, str]) -> None:
    """A failing MCP server is an error in a turn that names it. Otherwise it is mentioned, once."""
    for server, problem in problems.items():
        if re.search(rf"(?i)\b{re.escape(server)}(?:\b|_)", run.current().message):
            reply.fail("mcp", problem)
        elif not any(problem in each.text for each in state["messages"][-24:]):
            reply.say(problem)
