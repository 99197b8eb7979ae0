"""The router reads the message with code alone, and plans the turn."""

import asyncio
import re
from dataclasses import asdict

from langchain_core.messages import AIMessage

from ..ledger import read_ledger
from ..ledger.entries import Ledger
from ..ledger.trip import read_edit
from ..quantities.facts import Fact, Unanswerable
from ..quantities.questions import answer_question, follow_question
from ..runtime.pauses import abandoned_calls
from ..runtime.providers import has_model
from ..runtime.turn import Error, current_turn
from ..skills import SkillRegistry
from ..tools.plain_calls import PlainCall, read_call
from .conversation import earlier_requests
from .intent import Intent, might_be_trip, read_intent
from .remembering import apply_memory, consult_memory
from .state import Agent, Json, Plan, State, Update

MESSAGE_CHARACTERS = 200_000
NAMED_SKILL = re.compile(r"/[\w-]+(\s|$)")
TRIP_WORDS = re.compile(
    r"(?i)\b(trip|journal|diary|recap|totals?|spen[dt]\w*|so far|budget|costs?|owe[sd]?|paid|expens\w+)\b"
)
ASKS_TOTALS = re.compile(r"(?i)\b(total|add (\w+ )?up|(how (much|far)|what) did (we|I)|recap|journal)\b")
AGENTS: dict[str | None, list[Agent]] = {"tools": ["tool_calling"], "text": ["text_analysis"], None: []}


async def router(state: State, skills: SkillRegistry) -> Update:
    turn = current_turn()
    await _reject_pending_calls(state)
    apply_memory(turn, memory := await consult_memory(state))
    # In a thread, because a long message takes a while and a first one loads tables from disk.
    plan, ledger = await asyncio.to_thread(lambda: _read(turn.message, state, _last_plan(state)))
    if memory["asked"] and not turn.message.strip():
        about_trip = state.get("plan", {}).get("about_trip", False)
        plan = Plan(route=["text_analysis"], why="a request to memory", done=True, about_trip=about_trip)
    elif _is_open(plan) and (skill := await skills.serves(turn.message, prose=not ledger and has_model())):
        # Prices in meeting notes or in a plan are no trip, unless they are plainly told and asked about.
        ledger = ledger if ledger and ledger["certain"] and ASKS_TOTALS.search(turn.message) else None
        route: list[Agent] = ["trip_planner", "tool_calling"] if ledger else ["tool_calling"]
        plan |= Plan(route=route, why=f"the skill {skill} serves it", about_trip=bool(ledger))
    turn.note("route", f"{' → '.join(plan.get('route', ()))}: {plan.get('why')}")
    return {"plan": plan, "ledger": ledger, "memory": memory} | ({} if state.get("trip") else {"trip": None})


def next_agent(state: State) -> str:
    """The first agent in the plan that has not run yet."""
    return next((agent for agent in state["plan"].get("route", ()) if agent not in state["routes"]), "merge")


async def _reject_pending_calls(state: State) -> None:
    messages = state["messages"]
    if state.get("plan") and len(messages) > 1 and not isinstance(messages[-2], AIMessage):
        for name in dict.fromkeys(await abandoned_calls()):
            current_turn().say_paragraph(f"Your new message rejected the pending {name}; it did not run.")


def _is_open(plan: Plan) -> bool:
    """Whether a skill could still claim the message. In `tool_calling`, skills are offered anyway."""
    return plan.keys().isdisjoint({"refusal", "edit"}) and plan.get("route") != ["tool_calling"]


def _last_plan(state: State) -> Plan:
    """A caller with no checkpointer sends the conversation again, but not the plan."""
    if "plan" in state:
        return state["plan"]
    plan = Plan()
    for request in earlier_requests(state["messages"])[-3:]:
        plan, _ = _read(request, state, plan)
    return plan


def _read(text: str, state: State, last: Plan) -> tuple[Plan, Json | None]:
    if (
        plan := _refusal(text)
        or _command(text, state, last)
        or _question(text, state, last)
        or _call(text, last)
    ):
        return plan, None
    ledger = read_ledger(text, current_turn().preferences.home_currency) if might_be_trip(text) else None
    intent = read_intent(text, ledger)
    if intent.trip and ledger:
        route: list[Agent] = ["trip_planner", *AGENTS[intent.wants]]
        plan = Plan(route=route, why=intent.why, about_trip=True, summary=intent.wants == "text")
        return plan | Plan(calculation=intent.calculation) | _total(ledger, intent), ledger.as_json()
    return _open_request(text, intent, last), None


def _refusal(text: str) -> Plan | None:
    if len(text) > MESSAGE_CHARACTERS:
        why = f"The message is over the limit of {MESSAGE_CHARACTERS:,} characters; send it in parts."
    elif not text.strip():
        why = "The message has no text. Tell me about a trip, ask a question, or paste something to sum up."
    else:
        return None
    return Plan(route=["text_analysis"], why="it cannot be read", refusal=Error(source="router", message=why))


def _command(text: str, state: State, last: Plan) -> Plan | None:
    if NAMED_SKILL.match(text):
        return Plan(route=["tool_calling"], why="it names a skill")
    after_trip = last.get("about_trip", False)
    if read_edit(text, state.get("trip"), state.get("past_trips"), after_trip=after_trip):
        return Plan(route=["trip_planner"], why="a command on the running trip", edit=True, about_trip=True)
    return None


def _question(text: str, state: State, last: Plan) -> Plan | None:
    preferences, plan = current_turn().preferences, Plan(route=["tool_calling"], why="a plain question")
    try:
        facts = answer_question(text, preferences.zone, preferences.home_currency)
        if not facts and (previous := _last_answer(state, last)):
            facts = follow_question(text, previous)
    except Unanswerable as reason:
        return plan | Plan(refusal=Error(source="question", message=str(reason)))
    return plan | Plan(answer=[fact.as_json() for fact in facts]) if facts else None


def _total(ledger: Ledger, intent: Intent) -> Plan:
    if not ledger.certain or len(ledger.cost) != 1 or intent.wants == "tools":
        return Plan()
    ((currency, cost),) = ledger.cost.items()
    return Plan(total=Fact("total_costs", "Total cost", f"{cost:f}", currency).as_json())


def _last_answer(state: State, last: Plan) -> Fact | None:
    """What "that" stands for. After a story that joins a longer trip, it could be either total."""
    if "total" not in last:
        return Fact(**last["answer"][-1]) if "answer" in last else None
    trip, story = state.get("trip"), state.get("ledger")
    return None if trip and story and trip["cost"] != story["cost"] else Fact(**last["total"])


def _call(text: str, last: Plan) -> Plan | None:
    call = read_call(text, PlainCall(**last["call"]) if "call" in last else None)
    return call and Plan(route=["tool_calling"], why=f"a plain call of {call.name}", call=asdict(call))


def _open_request(text: str, intent: Intent, last: Plan) -> Plan:
    about_trip = bool(TRIP_WORDS.search(text[:2000])) or (intent.follow_up and last.get("about_trip", False))
    plan = Plan(about_trip=about_trip, summary=intent.summary, calculation=intent.calculation)
    if intent.follow_up and (went := last.get("route", ["trip_planner"])[-1]) != "trip_planner":
        calculation = intent.calculation or last.get("calculation", "answer" in last)
        return plan | Plan(route=[went], why="it follows up on the last turn", calculation=calculation)
    return plan | Plan(route=AGENTS[intent.wants or "text"], why=intent.why)
