"""A node's augmented prompt: its instructions, what code knows, and what backs the reply's figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage

from ..ledger.entries import Ledger
from ..ledger.itemise import totals_line
from ..ledger.trip.record import total_of
from ..quantities.check import Evidence, Item
from ..quantities.facts import Fact
from ..quantities.requests import read_requests
from ..runtime import run
from ..runtime.budget import attachments, clip, count_tokens
from ..runtime.conversation import computed_earlier, earlier, instructions, question, text_of, with_text
from ..runtime.providers import connect_all, prompt_tokens
from ..runtime.sources import evidence_in
from ..tools.text.digest import digest, parts_of
from ..tools.trip.judging import asks_for_a_write_up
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
    messages = state["messages"]
    known = evidence_in([prompt.system_message(), *earlier(messages), question(messages), *steps])
    texts = [*known.texts, *filter(None, [prompt.known]), *computed_earlier(messages)]
    # A text that the message gives, like a result of this turn, is what the reply's figures are about.
    recent = known.recent or int(bool(state["facts"] or state["plan"].get("request")))
    known = replace(known, texts=texts, facts=[Fact(**fact) for fact in state["facts"]], recent=recent)
    if state["ledger"]:
        return replace(with_ledger(known, Ledger.from_json(state["ledger"])), strict=not steps)
    if trip := state["trip"]:
        rows = (row for row in trip["entries"] if row["counted"])
        items = [Item(row["kind"], total_of(row), row["unit"], row["label"]) for row in rows]
        totals = _totals(trip["cost"], trip["distance_m"])
        is_aside = not asks_for_a_write_up(text_of(question(messages)))
        return replace(known, items=items, totals=totals, is_ledger_aside=is_aside)
    return known


def with_ledger(evidence: Evidence, ledger: Ledger) -> Evidence:
    """With a ledger's items and totals, so that the check knows each figure's role."""
    items = [Item(each.kind, each.total, each.unit, each.label) for each in ledger.entries if each.counted]
    totals = _totals(ledger.cost, ledger.distance_m)
    return replace(evidence, items=items, totals=totals, is_ledger_aside=False)


def _totals(cost: Mapping[str, Decimal | str], metres: Decimal | str) -> list[Item]:
    money = [Item("money", Decimal(total), currency, "total") for currency, total in cost.items()]
    return [*money, Item("length", Decimal(metres), "meter", "total")] if Decimal(metres) else money
