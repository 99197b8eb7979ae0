"""What tool_calling does with no loop: a plain question, or a tool call that code can compose."""

import asyncio
from dataclasses import asdict

from langchain_core.messages import HumanMessage

from ..quantities.facts import Fact, Unanswerable
from ..quantities.questions import answer_question, follow_question
from ..runtime import run
from ..runtime.conversation import earlier, text_of
from ..runtime.model import has_model, write
from ..tools.gate import call_tool
from ..tools.plain_calls import PlainCall, read_call
from ..tools.results import ToolResult
from ..tools.traits import traits_of
from . import prompts
from .augmenting import augment, evidence_for
from .reply import Reply
from .setup import Setup
from .state import State, Topic, Update


async def answer_plainly(state: State, reply: Reply, setup: Setup) -> Update | None:
    """None unless the whole message is one of the plain forms."""
    try:
        facts, call = await asyncio.to_thread(lambda: _read(run.current().message, _last_topic(state)))
    except Unanswerable as reason:
        reply.fail("question", str(reason))
        return {}
    if facts:
        for fact in facts:
            run.note("tool", fact.text, tool=fact.source)
        reply.say_facts(facts)
        return {"facts": [fact.as_json() for fact in facts], "topic": _topic(facts, None)}
    if not call or not (tool := await setup.catalogue.find(call.name)):
        return None
    result = await call_tool(tool, call.args)
    if result.unanswerable and has_model():  # perhaps code misread it
        return None
    is_worded = call.worded and not result.error and await _word(result, state, reply, setup)
    update = deliver(call.name, result, reply, is_worded=is_worded) | {"topic": _topic([], call)}
    return update | ({} if traits_of(tool).pure else {"outside_text": True})


def deliver(name: str, result: ToolResult, reply: Reply, *, is_worded: bool = False) -> Update:
    """Say the result of a call that code made."""
    if result.final or result.shown:
        reply.say(result.content if result.final else result.shown)
    elif not result.error and not is_worded:
        reply.say_facts(result.facts)
    if result.error:
        reply.fail(name, result.error)
    reply.say_credits(result.facts)
    return {"facts": [fact.as_json() for fact in result.facts]} | (
        {"ledger": result.ledger} if result.ledger else {}
    )


def _read(text: str, last: Topic) -> tuple[list[Fact], PlainCall | None]:
    preferences = run.preferences()
    facts = answer_question(text, preferences.zone, preferences.home_currency)
    if not facts and "fact" in last and not (last.get("trip") and text.startswith("*")):  # "*€85" corrects
        facts = follow_question(text, Fact(**last["fact"]))
    return (
        (list(facts), None)
        if facts
        else ([], read_call(text, PlainCall(**last["call"]) if "call" in last else None))
    )


def _topic(facts: list[Fact], call: PlainCall | None) -> Topic:
    return Topic(fact=facts[-1].as_json()) if facts else Topic(call=asdict(call)) if call else Topic()


def _last_topic(state: State) -> Topic:
    """A caller with no checkpointer sends the conversation again, but not what it was about."""
    if (topic := state["plan"].get("after")) is not None:
        return topic
    topic = Topic()
    for request in [each for each in earlier(state["messages"]) if isinstance(each, HumanMessage)][-3:]:
        try:
            topic = _topic(*_read(text_of(request), topic))
        except Unanswerable:
            topic = Topic()
    return topic


async def _word(result: ToolResult, state: State, reply: Reply, setup: Setup) -> bool:
    """Whether the model worded the facts, with nothing lost to the number check."""
    prompt = augment(
        state, setup, prompts.FROM_FACTS, "", prompts.LOOKED_UP, *(each.text for each in result.facts)
    )
    prompt.record(reply)
    with reply.reporting_failure():
        if has_model() and not setup.is_all_agent and not (result.final or result.shown):
            evidence = evidence_for(state | {"facts": [fact.as_json() for fact in result.facts]}, prompt)
            asking = prompt.informed(HumanMessage(run.current().message))
            reply.end(words := await write([prompt.system_message(), asking], evidence, reply.stream))
            return not words.response_metadata["withheld"]
    return False
