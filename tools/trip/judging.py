"""Whether a message tells of a trip, asks for more than its totals, or may be meant to change it."""

import re

from ...ledger import Ledger, asks_for_totals, read_ledger
from ...ledger.entries import ME
from ...ledger.reading.intent import ends_in_a_plain_request, plain_amounts, tells_of_spending
from ...ledger.trip.people import people_named
from ...ledger.trip.record import Trip, own_currency
from ...ledger.trip.stories import NARRATOR
from ...quantities import find_quantities
from ...quantities.facts import Unanswerable
from ...quantities.politeness import CAN_YOU, without_courtesies
from ...quantities.questions import answer_question
from ...quantities.requests import PROSE, REWORKING, Asked, read_requests
from ...quantities.sentences import split_clauses, split_sentences
from ...runtime.context import Context
from ...runtime.providers import has_model
from ...runtime.words import stems
from ..plain_calls import read_call

LONGEST_CHANGE = 400  # characters
STORY_CHARACTERS = 300  # past this, amounts with no request beside them are a story
TERSE_CHARACTERS = 160
NOTE_WORDS = 6
LIST_AMOUNTS = 3  # a question about an order or a bill names fewer
STORY_AMOUNTS = 5  # and a word problem seldom has this many
_TELLING = re.compile(r"(?i)(?:i|we|it|that|the|what a)\b")
_ORDERS_POLITELY = re.compile(rf"(?i)\b{CAN_YOU}\b")


def story_in(text: str, asked: Asked, preferences: Context, trip: Trip | None) -> Ledger | None:
    """Code's reading of the message, if it tells of a trip."""
    ledger = read_ledger(text, own_currency(trip, preferences.home_currency))
    if not ledger.entries:
        is_a_story = asked.has_material and asks_for_totals(text)
    elif trip and len(text) < TERSE_CHARACTERS and has_model():
        # Only the trip's tools correct, repay or share.
        is_a_story = (ledger.certain and not _names_another(text, ledger, trip)) or asks_for_totals(text)
    else:
        is_a_story = ledger.certain or asks_for_totals(text) or _tells(text, ledger, asked, bool(trip))
    return ledger if is_a_story and not _is_a_plain_question(text, preferences) else None


def is_a_note(text: str, ledger: Ledger, trip: Trip | None) -> bool:
    """Whether it is too slight for a recap: a few words of a list, or one more amount on a running trip."""
    is_a_line = len(text.split()) <= NOTE_WORDS and not NARRATOR.search(text)
    return is_a_line or bool(trip and len(ledger.entries) == 1 and len(text) < TERSE_CHARACTERS)


def _names_another(text: str, ledger: Ledger, trip: Trip) -> bool:
    """ "Joe uber €18" has a plain form, but Joe is on the trip, and code has not read what he did."""
    unread = {*people_named(trip)} - {entry.payer for entry in ledger.entries}
    return not set(stems(text)).isdisjoint(stems(" ".join(unread)))


def _tells(text: str, ledger: Ledger, asked: Asked, is_on_a_trip: bool) -> bool:
    """For a message that is not plain, and asks for no totals."""
    if asked.wants(REWORKING):
        return False
    counted = [entry for entry in ledger.entries if entry.counted]
    if asked.is_a_question and len(ledger.entries) < STORY_AMOUNTS:
        return len(counted) >= LIST_AMOUNTS and _is_own_list(text, ledger)
    if asked.requests:
        told = read_ledger(asked.rest)
        is_told = told.certain or tells_of_spending(asked.rest)
        return (is_told and bool(told.entries)) or plain_amounts(text) >= LIST_AMOUNTS
    if len(counted) >= LIST_AMOUNTS or len(text) > STORY_CHARACTERS or (counted and tells_of_spending(text)):
        return True
    # With no model, a marked guess serves better than no answer.
    prices = sum(entry.kind == "money" for entry in counted)
    is_likely = is_on_a_trip or prices > 1 or (prices and len(text.split()) <= NOTE_WORDS)
    return bool(is_likely or (len(counted) > 1 and plain_amounts(text))) and not has_model()


def _is_own_list(text: str, ledger: Ledger) -> bool:
    """A word problem is mostly about other people, and seldom a list."""
    is_own = all(entry.payer in ("", ME) for entry in ledger.entries)
    return is_own and plain_amounts(text) >= LIST_AMOUNTS - bool(NARRATOR.search(text))


def _is_a_plain_question(text: str, preferences: Context) -> bool:
    """A bill to split tells of spending too, and "20 dollars in euros" looks like a note of it."""
    try:
        return bool(
            answer_question(text, preferences.zone, preferences.home_currency) or read_call(text, None)
        )
    except Unanswerable:
        return True


def wants_more(text: str, asked: Asked) -> bool:
    """Whether a story may ask for more than totals and words. A short one may in any last sentence."""
    clauses = [clause for request in asked.requests for clause in split_clauses(request)]
    if len(text) < STORY_CHARACTERS and not _TELLING.match(last := split_sentences(text)[-1]):
        clauses += split_clauses(last) if not find_quantities(last) else []
    open_ended = (each for each in clauses if without_courtesies(each) and not find_quantities(each))
    return asked.names_an_address or not all(
        ends_in_a_plain_request(each.rstrip(",;:")) or PROSE.search(each) for each in open_ended
    )


def might_change_trip(message: str, trip: Trip | None, *, after_trip: bool = False) -> bool:
    """Whether, questions aside, it speaks of the trip, tells of an amount, or follows a turn on it."""
    text = message.strip()
    if len(text) > LONGEST_CHANGE:
        return False
    if text.endswith("?") and not _ORDERS_POLITELY.search(text):
        text = " ".join(each for each in split_sentences(text) if not each.endswith("?"))
        if not trip or not text:
            return False
        after_trip = False
    words, is_a_statement = set(stems(text)), not read_requests(text).requests
    if not trip:
        kinds = {each.kind for each in find_quantities(text)}
        has_a_price = kinds & {"money", "length"} or re.search(r"\d[.,]\d\d\b", text)
        return is_a_statement and bool(has_a_price or words & {*stems("travelling")})
    names = [*people_named(trip), *(row["label"] for row in trip["entries"][-50:])]
    speaks_of_it = not words.isdisjoint(stems(" ".join([*names, "budget travelling"])))
    return speaks_of_it or (is_a_statement and (after_trip or bool(find_quantities(text, numbers=True))))
