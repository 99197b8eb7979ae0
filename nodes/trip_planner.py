"""The trip planner totals a told trip, or edits the running one."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage
from langgraph.runtime import Runtime

from ..ledger.entries import Ledger
from ..ledger.itemise import itemise
from ..ledger.trip import Edit
from ..runtime import run
from ..runtime.context import Context
from ..runtime.model import ModelFailed, extract, has_model
from ..runtime.providers import connect_all, prompt_tokens
from ..runtime.settings import BadSetting
from ..runtime.speech import Speech
from ..tools.totals import ledger_facts
from ..tools.trip.desk import keep_recap, open_desk
from ..tools.trip.story import read_story
from . import prompts
from .augmenting import augment, evidence_for
from .reply import Reply
from .setup import Setup
from .state import Plan, State, Topic, Update


async def trip_planner(state: State, runtime: Runtime[Context], reply: Reply, setup: Setup) -> Update:
    """Nothing is awaited between saying a change and returning it, so a Stop cannot part the two."""
    plan, desk = state["plan"], open_desk(state)
    if "story" not in plan:
        await desk.carry_out(Edit.from_json(plan.get("edit", {})))
        text, update = await desk.close()
        reply.say(text)
        return update | {"topic": Topic(trip=True)}

    plan = Plan(**plan)
    ledger, recap, failure = Ledger.from_json(plan.pop("story")), "", None
    if not ledger.certain and has_model() and not setup.is_all_agent:
        ledger, recap, failure = await _read_with_the_model(ledger, state, runtime.context, reply, setup)
    facts = [fact.as_json() for fact in await ledger_facts(ledger)]
    await desk.add_story(ledger)
    text, update = await desk.close()
    reply.say(itemise(ledger, runtime.context.unit_system))
    reply.say(text)
    update |= {"ledger": ledger.as_json(), "facts": facts + update["facts"]}
    now: Any = state | update
    if recap:
        update |= keep_recap(now, _say_checked(recap, now, reply, setup))
    if failure:
        reply.fail("model", failure)
    is_asking = update["trip"] and update["trip"]["pending"]  # a summary would bury the question
    if recap or ((failure or is_asking) and not plan.get("request")):
        plan["route"] = [node for node in plan.get("route", ()) if node != "text_analysis"]
    return update | {"plan": plan, "topic": _topic(ledger, now)}


async def _read_with_the_model(
    ledger: Ledger, state: State, context: Context, reply: Reply, setup: Setup
) -> tuple[Ledger, str, str | None]:
    """The ledger, the recap that came in the same call, and any failure, which leaves code's reading."""
    failures: list[str] = []

    async def ask(messages: Sequence[Any], schema: dict[str, Any]) -> Any:
        reply.record("\n\n".join(message.text for message in messages))
        try:
            return await extract(messages, schema)
        except (ModelFailed, BadSetting) as failure:
            failures.append(str(failure))

    request, wanted = state["plan"].get("request"), ""
    if "text_analysis" in state["plan"].get("route", ()):
        task = f"{context.text_prompt} {request}" if request else context.trip_prompt or prompts.TRIP
        wanted = " ".join(filter(None, [setup.system_prompt, task.strip()]))
    try:
        await connect_all()
    except (ModelFailed, BadSetting) as failure:
        return ledger, "", str(failure)
    message, tokens = run.current().message, prompt_tokens()
    ledger, recap = await read_story(message, ledger, ask, tokens=tokens, trip=state["trip"], recap=wanted)
    return ledger, recap.strip(), next(iter(failures), None)


def _say_checked(recap: str, state: State, reply: Reply, setup: Setup) -> str:
    speech = Speech(evidence_for(state, augment(state, setup, "", "")), reply.stream, may_ask_again=False)
    speech.finish(AIMessage(recap))
    reply.end(AIMessage(speech.text, response_metadata=speech.report()))
    return speech.text


def _topic(ledger: Ledger, state: State) -> Topic:
    """After a story that joins a longer trip, "that" could be either total."""
    is_the_whole_trip = state["trip"] and state["ledger"] and state["trip"]["cost"] == state["ledger"]["cost"]
    if ledger.certain and len(ledger.cost) == 1 and is_the_whole_trip:
        return Topic(trip=True, fact=state["facts"][0])
    return Topic(trip=True)
