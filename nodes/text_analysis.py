"""Text analysis works on the prose that a message gives, and writes a trip's recap from its totals."""

from langgraph.runtime import Runtime

from ..ledger.trip import export_trip
from ..quantities.requests import SUMMARY, read_requests
from ..runtime import run
from ..runtime.budget import count_tokens
from ..runtime.context import Context
from ..runtime.conversation import history
from ..runtime.model import has_model, write
from ..runtime.providers import NEEDS_A_MODEL
from ..tools.text.summarizer import in_its_own_words
from ..tools.trip.desk import keep_recap
from . import prompts
from .augmenting import augment, evidence_for, readable_question
from .reply import Reply
from .setup import Setup
from .state import State, Update


async def text_analysis(state: State, runtime: Runtime[Context], reply: Reply, setup: Setup) -> Update:
    context, request = runtime.context, state["plan"].get("request", "")
    task = (prompts.TEXT, context.text_prompt) if request else (prompts.TRIP, context.trip_prompt)
    prompt = augment(state, setup, *task)
    prompt.record(reply)
    with reply.reporting_failure():
        if has_model():
            asking = await readable_question(
                state, reply, reserve=count_tokens(prompt.system + prompt.known) + 100
            )
            past = [] if state["ledger"] else history(state["messages"], with_tools=False)
            messages = [prompt.system_message(), *past, prompt.informed(asking)]
            words = await write(messages, evidence_for(state, prompt), reply.stream)
            reply.end(words)
            return keep_recap(state, words.text)
    can_stand_in = request and (state["ledger"] or SUMMARY.search(request))
    if not (can_stand_in and _say_summary(state, reply)) and not has_model():
        reply.say(NEEDS_A_MODEL)
    return {}


def _say_summary(state: State, reply: Reply) -> bool:
    """Say the key sentences of the message, or of the one that it points to. False if there are none."""
    message, is_a_story = run.current().message, bool(state["ledger"])
    if (
        state["trip"]
        and not is_a_story
        and "trip" in message.lower()
        and not read_requests(message).has_material
    ):
        reply.say(export_trip(state["trip"], "markdown"))
        return True
    before = max((each.text for each in reversed(state["messages"][-3:-1])), key=len, default="")
    if summary := in_its_own_words(message, before, is_a_story=is_a_story):
        reply.say(summary)
    return bool(summary)
