"""A node's augmented prompt: its instructions, what code knows, and what backs the reply's figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage

from ..ledger.entries import Ledger
from ..ledger.itemise import totals_line
from ..quantities.check import Evidence
from ..quantities.facts import Fact
from ..quantities.requests import read_requests
from ..runtime import run
from ..runtime.budget import attachments, clip, count_tokens
from ..runtime.conversation import computed_earlier, earlier, instructions, question, text_of, with_text
from ..runtime.providers import connect_all, prompt_tokens
from ..runtime.sources import evidence_in
from ..tools.text.digest import digest, parts_of
from ..tools.trip.evidence import with_ledger, with_trip
from . import prompts
from .reply import Reply
from .setup import Setup
from .state import State

IN_PARTS = "(The text was too long for one request, so the model read it in {parts} parts and took notes.)"
RECORDED_TOKENS = 4000


@dataclass(frozen=True)
class Prompt:
    system: str
    """What stays the same from turn to turn, so that a provider's prefix cache holds."""
    known: str
    """What code knows this turn. It follows the user's message."""
    reminder: str = ""
    """Comes last, and is no source of figures."""

    def record(self, reply: Reply) -> None:
        message = clip(run.current().message.strip(), RECORDED_TOKENS)
        reply.record("\n\n".join(filter(None, [self.system, message, self.known, self.reminder])))

    def system_message(self) -> SystemMessage:
        """Only this has the user's notes: a recorded prompt is stored, and a note may be forgotten."""
        notes = run.current().notes
        return SystemMessage(
            "\n".join([self.system, *(["\n- ".join([prompts.ABOUT_THE_USER, *notes])] if notes else [])])
        )

    def informed(self, message: AnyMessage) -> AnyMessage:
        return with_text(message, "\n\n".join(filter(None, [text_of(message), self.known, self.reminder])))


def augment(state: State, setup: Setup, task: str, chosen: str, *known: str) -> Prompt:
    """`chosen` is the run's own stand-in for the usual `task`. It cannot unseat a system prompt."""
    persona = setup.system_prompt or ("" if chosen else prompts.PERSONA)
    system = "\n".join(filter(None, [persona, chosen or task, instructions(state["messages"])]))
    notices = " ".join(each["text"] for each in state["replies"] if each["agent"] == "router")
    lines = [notices and f"{prompts.ALREADY_SAID} {notices}", *known]
    if state["ledger"]:
        totals = totals_line(Ledger.from_json(state["ledger"]), run.preferences().unit_system)
        lines.append(f"{prompts.COMPUTED} {totals}")
    return Prompt(system, "\n".join(filter(None, lines)))


def today() -> str:
    return prompts.TODAY.format(today=datetime.now(run.preferences().zone))


async def readable_question(state: State, reply: Reply, reserve: int) -> AnyMessage:
    """The user's message as the model can take it, leaving `reserve` tokens: if need be, as notes on it."""
    asking, text = question(state["messages"]), run.current().message.strip()
    models = await connect_all()
    if count_tokens(text) > (room := max(prompt_tokens() - reserve, 500)):
        request = " ".join(read_requests(text).requests) or f"{text[:300]} … {text[-300:]}"
        reply.say(IN_PARTS.format(parts=len(parts_of(text))))
        text = prompts.FROM_NOTES.format(request=request, notes=await digest(text, request, room))
    profile = getattr(models[0].client, "profile", None) or {}
    if profile.get("image_inputs") is False and attachments(asking):
        reply.say(f"{models[0].name} reads text only, so your image or file was not sent to it.")
        return HumanMessage(text or "(an image or a file that you cannot see)", id=asking.id)
    return with_text(asking, text)


def evidence_for(state: Mapping[str, Any], prompt: Prompt, steps: Sequence[AnyMessage] = ()) -> Evidence:
    """Everything in the thread. Beside a story it is that story's ledger that "the total" means."""
    messages, told = state["messages"], [prompt.known] if prompt.known else []
    known = evidence_in([prompt.system_message(), *earlier(messages), question(messages), *steps])
    # A text that the message gives, like a result of this turn, is what the reply's figures are about.
    recent = known.recent or int(bool(state["facts"] or state["plan"].get("request")))
    facts, before = [Fact(**fact) for fact in state["facts"]], [*known.earlier, *computed_earlier(messages)]
    known = replace(known, earlier=before, facts=facts, recent=recent)
    if state["ledger"]:
        known = replace(known, texts=[*known.texts, *told], strict=not steps)
        return with_ledger(known, Ledger.from_json(state["ledger"]))
    after_trip = (state["plan"].get("after") or {}).get("trip", False)
    return with_trip(replace(known, earlier=[*told, *before]), state["trip"], after_trip=after_trip)
