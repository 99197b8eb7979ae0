"""The router decides, with no model call, which nodes answer. When it is unsure it picks tool_calling."""

import asyncio
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from langchain_core.messages import AIMessage
from langgraph.runtime import Runtime

from ..ledger import asks_for_totals
from ..ledger.trip import Edit, read_edit
from ..quantities.requests import PROSE, SUMMARY, Asked, read_requests
from ..runtime import run
from ..runtime.budget import attachments
from ..runtime.context import Context
from ..runtime.conversation import question, text_of
from ..runtime.memory import SETTINGS, Memory, notes_in, recall, with_settings, without_bad_settings
from ..runtime.providers import has_model
from ..runtime.storage.database import StorageError
from ..tools.memory.remembering import plan_memory, rest_of
from ..tools.trip.judging import is_a_note, story_in, wants_more
from ..tools.trust import quotes_outside_text, typed
from ..tools.unfinished import unfinished_calls
from .reply import Reply
from .setup import Setup
from .state import Plan, Recalled, State, Topic, Update

MESSAGE_CHARACTERS = 200_000
NAMED_SKILL = re.compile(r"/[\w-]+(\s|$)")
TRIP, TEXT, TOOLS = "trip_planner", "text_analysis", "tool_calling"

Claims = Mapping[str, Callable[[str], object]]


async def router(
    state: State, runtime: Runtime[Context], reply: Reply, setup: Setup, claims: Claims
) -> Update:
    """`claims` names further nodes, each with a test of whether a message is for it."""
    messages = state["messages"]
    if "plan" in state and len(messages) > 1 and not isinstance(messages[-2], AIMessage):
        for notice in await unfinished_calls():
            reply.say(notice)
    memory: Memory = {}
    try:
        memory = await recall(runtime.store) if runtime.store else {}
    except StorageError as error:
        reply.fail("memory", str(error))
    # In a thread, because a long message takes a while and a first one loads tables from disk.
    plan, recalled = await asyncio.to_thread(_decide, state, runtime.context, memory, setup, claims)
    if plan.keys() & {"story", "request"}:
        plan = await _unless_a_skill_serves(plan, text_of(question(messages)), setup)
    run.note("route", f"{' → '.join(plan.get('route', ()))}: {plan.get('why')}")
    fresh = {"topic": Topic(), "ledger": None, "outside_text": any(map(quotes_outside_text, messages[-13:]))}
    return fresh | {"plan": plan, "recalled": recalled} | ({} if state.get("trip") else {"trip": None})


def next_agent(state: State) -> str:
    """The first agent in the plan that has not run yet."""
    return next((agent for agent in state["plan"].get("route", ()) if agent not in state["routes"]), "merge")


@dataclass(frozen=True)
class _Message:
    text: str
    state: State
    setup: Setup
    preferences: Context
    after: Topic


def _decide(
    state: State, context: Context, memory: Memory, setup: Setup, claims: Claims
) -> tuple[Plan, Recalled]:
    asking, memory = question(state["messages"]), without_bad_settings(memory)
    # Release 0.1 stored no topic, and said this in the turn's plan.
    was_on_trip = Topic(trip=True) if state.get("plan", {}).get("about_trip") else Topic()
    text, after = text_of(asking), state.get("topic") or was_on_trip
    plan = Plan(after=after if "topic" in state else None)
    last_answer = "".join(each.text for each in state["messages"][-2:-1])
    if text == typed(asking) and (
        asked := plan_memory(text, memory, last_answer, partial(_on_trip, text, state))
    ):
        plan["memory"], text = asked, rest_of(text, asked)
        memory = memory | asked["entries"] if asked["action"] == "remember" else memory
    settings = {key: value for key, value in memory.items() if key in SETTINGS}
    preferences = with_settings(context, settings)
    _ = preferences.zone  # looked up here, off the event loop: the first time reads the disk
    message = _Message(text, state, setup, preferences, after)
    if len(text) > MESSAGE_CHARACTERS:
        plan |= _refusal(
            f"The message is over the limit of {MESSAGE_CHARACTERS:,} characters; send it in parts."
        )
    elif "operations" in asking.additional_kwargs and setup.catalogue.keeps("trip"):
        plan = _operations(asking.additional_kwargs["operations"])
    elif attachments(asking):
        plan |= Plan(route=[TOOLS], why="it has an image or a file")
    elif not text.strip():
        empty = "The message has no text. Tell me about a trip, ask a question, or paste something to sum up."
        plan |= Plan(route=[TOOLS], why="a request to memory") if "memory" in plan else _refusal(empty)
    elif claimant := next((name for name, wants in claims.items() if wants(text)), None):
        plan |= Plan(route=[claimant], why="that node claims it")
    else:
        plan |= _read(message)
    return plan, Recalled(settings=settings, has_notes=bool(notes_in(memory)))


def _refusal(why: str) -> Plan:
    return Plan(route=[TOOLS], why="it cannot be read", refusal=why)


def _operations(operations: object) -> Plan:
    """A page sends the trip's typed operations beside its words, which are then not read."""
    try:
        edit = Edit.from_json({"operations": operations})
    except ValueError as fault:
        return _refusal(str(fault))
    return Plan(route=[TRIP], why="typed operations on the trip", edit=edit.as_json())


def _read(message: _Message) -> Plan:
    if NAMED_SKILL.match(message.text):
        return Plan(route=[TOOLS], why="it names a skill")
    asked, keeps_trip = read_requests(message.text), message.setup.catalogue.keeps("trip")
    plan = (keeps_trip and (_command(message) or _story(message, asked))) or _prose(message, asked)
    plan = plan or Plan(route=[TOOLS], why="it may need a tool")
    if message.setup.response_format is not None and TOOLS not in (route := plan.get("route", [])):
        plan["route"] = [*route, TOOLS]
    return plan


def _on_trip(text: str, state: State) -> str:
    edit = _edit(text, state, after_trip=True) if state.get("trip") else None
    return edit.operations[0].op if edit else ""


def _edit(text: str, state: State, after_trip: bool) -> Edit | None:
    return read_edit(text, state.get("trip"), state.get("past_trips"), after_trip=after_trip)


def _command(message: _Message) -> Plan | None:
    if not (edit := _edit(message.text, message.state, message.after.get("trip", False))):
        return None
    if not edit.exact and has_model():
        return Plan(route=[TOOLS], why="a change to the trip, in loose words")
    return Plan(route=[TRIP], why="a command on the running trip", edit=edit.as_json())


def _story(message: _Message, asked: Asked) -> Plan | None:
    text, trip = message.text, message.state.get("trip")
    if (ledger := story_in(text, asked, message.preferences, trip)) is None:
        return None
    plan = Plan(story=ledger.as_json(), request=" ".join(filter(PROSE.search, asked.requests)))
    if (not ledger.certain and wants_more(text, asked)) or (
        message.setup.is_all_agent and plan.get("request")
    ):
        return plan | Plan(route=[TRIP, TOOLS], why="a trip, and a request beyond its totals")
    if plan.get("request") or (
        has_model() and not (message.setup.is_all_agent or is_a_note(text, ledger, trip))
    ):
        return plan | Plan(route=[TRIP, TEXT], why="a trip, to total and to write up")
    return plan | Plan(route=[TRIP], why="a trip to total")


def _prose(message: _Message, asked: Asked) -> Plan | None:
    can_be_summed_up = not has_model() and asked.wants(SUMMARY)  # by code, from the last turn or the trip
    is_on_its_text = asked.has_material and asked.wants(PROSE) and not message.setup.is_all_agent
    if (is_on_its_text or can_be_summed_up) and not asked.names_an_address:
        return Plan(
            route=[TEXT], why="prose work on the text that it gives", request=" ".join(asked.requests)
        )
    return None


async def _unless_a_skill_serves(plan: Plan, text: str, setup: Setup) -> Plan:
    """Prices in meeting notes or in a plan are no trip, unless their total is asked for."""
    story = plan.get("story")
    if not (skill := await setup.skills.serves(text, prose=not story and has_model())):
        return plan
    why = f"the skill {skill} serves it"
    if story and asks_for_totals(text):
        return plan | Plan(route=[TRIP, TOOLS], why=why)
    plan.pop("story", None)
    return plan | Plan(route=[TOOLS], why=why)
