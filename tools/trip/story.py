"""A story that is not plain: the model labels its amounts, and code adds them up."""

import asyncio
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage

from ...ledger.entries import Entry, Ledger
from ...ledger.labels.answer import Answer
from ...ledger.labels.request import INSTRUCTIONS, Setting, marked, schema
from ...ledger.labels.verdict import combined
from ...ledger.reading import open_entries
from ...ledger.trip.people import group_of
from ...ledger.trip.record import usual_currency
from ...quantities import find_quantities
from ...quantities.sentences import sentence_spans
from ...runtime import run
from ...runtime.budget import count_tokens, in_parts
from ..text.summarizer import in_its_own_words
from ..today import today_in

Ask = Callable[[Sequence[BaseMessage], dict[str, Any]], Awaitable[Any]]
"""Gets the model's JSON for a schema, or None if it failed. It records the prompt and the failure."""

MOST_AMOUNTS = 30
"""In one part, so that its labels fit the room for an answer."""
MARK_TOKENS = 6
FEWEST_TOKENS = 200
MOST_PARTS = 40
AT_ONCE = 4
RECAP = (
    "recap: {} Write it in the story's language, about what happened. Never add amounts up or give a total."
)
UNREAD = "The model read {read} of this text's {parts} parts. The rest has code's best reading."


async def read_story(
    text: str,
    ledger: Ledger,
    ask: Ask,
    *,
    tokens: int,
    trip: Mapping[str, Any] | None = None,
    recap: str = "",
) -> tuple[Ledger, str]:
    """The ledger as the model reads it, and its unchecked words on the story if `recap` asks for any.

    `ledger` is code's own reading, `tokens` the room in one request, and `trip` the thread's running trip.
    """
    setting = await _setting(trip)
    # What varies comes last, so that a provider can cache the rest.
    system = "\n".join(filter(None, [INSTRUCTIONS, str(setting), recap and RECAP.format(recap)]))
    wanted = schema(with_recap=bool(recap))
    room = tokens - count_tokens(system + str(wanted)) - MOST_AMOUNTS * MARK_TOKENS
    parts = list(_parts(text, open_entries(text, ledger), max(room, FEWEST_TOKENS)))
    turns = asyncio.Semaphore(AT_ONCE)

    async def read(part: range, entries: Sequence[Entry]) -> Answer | None:
        async with turns:
            data = await ask([SystemMessage(system), HumanMessage(marked(text, part, entries))], wanted)
        return Answer(data, text, part, entries, setting) if isinstance(data, dict) else None

    answers = [
        answer for answer in await asyncio.gather(*(read(*part) for part in parts[:MOST_PARTS])) if answer
    ]
    ledger = combined(ledger, answers, is_whole=len(parts) == 1)
    if 0 < len(answers) < len(parts):
        ledger = replace(ledger, notes=(*ledger.notes, UNREAD.format(read=len(answers), parts=len(parts))))
    return ledger, _recap(text, answers) if recap else ""


def _recap(text: str, answers: Sequence[Answer]) -> str:
    """A model that cannot tell what was spent may not say so in prose either."""
    if any(not answer.is_plausible and find_quantities(answer.recap) for answer in answers):
        return in_its_own_words(text, is_a_story=True)
    return "\n\n".join(filter(None, (answer.recap for answer in answers)))


async def _setting(trip: Mapping[str, Any] | None) -> Setting:
    currency = usual_currency(dict(trip)) if trip else run.preferences().home_currency
    return Setting(await today_in(), currency, tuple(group_of(dict(trip))) if trip else ())


def _parts(text: str, entries: Sequence[Entry], tokens: int) -> Iterator[tuple[range, Sequence[Entry]]]:
    """Runs of the text that each fit a request, with the entries in them. No amount is cut in two."""
    starts = [entry.span[0] for entry in entries]
    start = 0
    while start < len(text):
        stop = start + len(in_parts(text[start : start + tokens * 4], tokens)[0])
        first = bisect_left(starts, start)
        if bisect_left(starts, stop) > first + MOST_AMOUNTS:
            stop = _sentence_start(text, entries[first].span[1], starts[first + MOST_AMOUNTS])
        inside = entries[first : bisect_left(starts, stop)]
        stop = max(stop, inside[-1].span[1]) if inside else stop
        yield range(start, stop), inside
        start = stop


def _sentence_start(text: str, floor: int, at: int) -> int:
    """Where the sentence that holds `at` begins, if that is after `floor`."""
    last = sentence_spans(text[floor : at + 1])[-1].start
    return floor + last if last else at
