"""Building a node's augmented prompt, and what the user gets when no model can answer it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from ..ledger.entries import Ledger
from ..ledger.itemise import totals_line
from ..ledger.trip import export_trip, trip_totals
from ..ledger.trip.record import total_of
from ..quantities.check import Evidence, Item
from ..quantities.facts import Fact
from ..runtime.budget import clip, count_tokens, prompt_tokens
from ..runtime.memory import notes_in
from ..runtime.providers import ADD_A_KEY, ModelFailed
from ..runtime.settings import BadSetting
from ..runtime.turn import current_turn
from . import prompts
from .conversation import history, instructions
from .state import State
from .summarizer import shorten, summarize

SHORTENED = "(The text was too long for one request, so the model read only its key sentences.)"
SHOWN_PROMPT_TOKENS = 1000
RECAP_SENTENCES = 4  # a journal should not lose half of a short day
THE_TRIP = re.compile(
    r"(?i)[^:\n]{0,60}\b(the|my|our|this) (whole )?(trip|holiday|vacation)\b[^:\n]{0,40}\s*"
)


@dataclass(frozen=True)
class Prompt:
    messages: list[BaseMessage]
    evidence: Evidence
    """All that the reply's figures may come from."""
    shortened: bool

    @property
    def has_facts(self) -> bool:
        return bool(self.evidence.facts)

    @property
    def text(self) -> str:
        return f"{self.messages[0].text}\n\n{self.messages[-1].text}"


def augment(
    state: State, system: str, *, facts: Sequence[Fact] = (), alone: bool = False, reserve: int = 0
) -> Prompt:
    """The user's message with what code knows about it, and the conversation unless it stands `alone`.

    `reserve` is the tokens to leave for tools. The prompt is recorded whether or not it is ever sent.
    """
    turn = current_turn()
    known, evidence = _looked_up(facts) if facts else _computed(state)
    notices = (reply["text"] for reply in state["replies"] if reply["agent"] == "router")
    system = "\n".join(filter(None, [system, instructions(state["messages"]), *notices, known]))
    room = max(prompt_tokens() - reserve - count_tokens(system) - 20, 300)
    request = turn.message if count_tokens(turn.message) <= room else shorten(turn.message, room)
    past = [] if alone else history(state["messages"])
    texts = [turn.message, known, *notes_in(state["memory"]["entries"]), *(message.text for message in past)]
    messages = [SystemMessage(system), *past, HumanMessage(request)]
    prompt = Prompt(messages, replace(evidence, texts=texts), shortened=request is not turn.message)
    turn.prompts.append(prompt.text)
    turn.note("prompt", prompt.text, earlier_messages=len(past))
    return prompt


def answer_without_a_model(state: State, prompt: Prompt) -> None:
    """A summary needs no model. Anything else gets the prompt that would have been sent."""
    turn = current_turn()
    if not (state["plan"].get("summary") and say_summary(state)):
        text = clip(prompt.text, SHOWN_PROMPT_TOKENS)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        turn.say_paragraph(
            f"This needs a model, and none is set. It would be sent:\n\n{fence}\n{text}\n{fence}"
        )
        turn.say_paragraph(ADD_A_KEY)


def say_summary(state: State) -> bool:
    """Say the key sentences of the message, or of the one that it points to. False if there are none."""
    turn = current_turn()
    if (trip := state["trip"]) and not state["ledger"] and THE_TRIP.fullmatch(turn.message):
        turn.say_paragraph(export_trip(trip, "markdown"))
        return True
    earlier = (message.text for message in reversed(state["messages"][-3:-1]))
    fewest = RECAP_SENTENCES if state["ledger"] else 2
    if summary := summarize(turn.message, max(earlier, key=len, default=""), fewest):
        turn.say_paragraph(f"**{'Recap' if state['ledger'] else 'Summary'}**, in the text's own words")
        turn.say_paragraph(summary)
    return bool(summary)


def say_credits(facts: Sequence[Fact]) -> None:
    for credit in dict.fromkeys(fact.credit for fact in facts if fact.credit):
        current_turn().say_paragraph(credit)


def say_facts(facts: Sequence[Fact]) -> None:
    lines = list(dict.fromkeys(fact.text for fact in facts))
    heading = [lines.pop(0)] if len(lines) > 1 and lines[0].endswith(":") else []
    current_turn().say_paragraph(
        "\n".join(heading + [f"- {line}" if len(lines) > 1 else line for line in lines])
    )


@contextmanager
def reporting_failure() -> Iterator[None]:
    """A failed model or a bad setting ends the block with one sentence, and the turn goes on."""
    try:
        yield
    except (ModelFailed, BadSetting) as failure:
        current_turn().fail("model" if isinstance(failure, ModelFailed) else "settings", str(failure))


def with_ledger(evidence: Evidence, ledger: Ledger) -> Evidence:
    """Add a ledger's items and totals, so that the check knows each figure's role."""
    items = [Item(each.kind, each.total, each.unit, each.label) for each in ledger.entries if each.counted]
    totals = _totals(ledger.cost, ledger.distance_m)
    return replace(evidence, items=[*evidence.items, *items], totals=[*evidence.totals, *totals])


def _looked_up(facts: Sequence[Fact]) -> tuple[str, Evidence]:
    return "\n".join([prompts.LOOKED_UP, *(fact.text for fact in facts)]), Evidence(facts=facts)


def _computed(state: State) -> tuple[str, Evidence]:
    if state["ledger"]:
        ledger = Ledger.from_json(state["ledger"])
        line = totals_line(ledger, current_turn().preferences.unit_system)
        facts = [Fact(**fact) for fact in state["facts"]]
        return f"{prompts.COMPUTED} {line}", with_ledger(Evidence(facts=facts), ledger)
    if (trip := state["trip"]) and state["plan"].get("about_trip"):
        line, facts = trip_totals(trip, current_turn().preferences.unit_system)
        journal = clip(export_trip(trip, "markdown"), prompt_tokens() // 4)
        rows = (row for row in trip["entries"] if row["counted"])
        items = [Item(row["kind"], total_of(row), row["unit"], row["label"]) for row in rows]
        evidence = Evidence(facts=facts, items=items, totals=_totals(trip["cost"], trip["distance_m"]))
        return f"{prompts.TRIP_SO_FAR} {line}\n{journal}", evidence
    return "", Evidence()


def _totals(cost: Mapping[str, Decimal | str], metres: Decimal | str) -> list[Item]:
    money = [Item("money", Decimal(total), currency, "total") for currency, total in cost.items()]
    return [*money, Item("length", Decimal(metres), "meter", "total")] if Decimal(metres) else money
