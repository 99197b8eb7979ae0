"""Telling a trip from what only has amounts in it, and finding what is wanted beyond its totals."""

import re

from ..ledger.entries import Ledger
from ..quantities.currencies import FAMILIES, NAMES, SYMBOLS
from .clauses import ASKING, PROSE, Clause, cues_of

_CLOSING_SENTENCES = 3
# With this many amounts a message is a trip, whatever else it asks.
_MANY = 3
_INTO = re.compile(r"\b(?:in|into|to) (?=((?:\w+ )?\w+))")


def is_word_problem(clauses: list[Clause]) -> bool:
    """A figure is asked for, and it is about other people, or about nobody and nothing that happened."""
    requests = [clause for clause in clauses if clause & {*ASKING, "work_out"}]
    cues = cues_of(clauses)
    if not cues_of(requests) & {"totals", "calculation", "further", "work_out"}:
        return False
    if "own" not in cues:
        return bool(cues & {"others", "supposed", "puzzle"})
    return any({"others", "question"} <= clause and "own" not in clause for clause in requests[:1])


def requests_around(sentences: list[list[Clause]]) -> list[Clause]:
    """What a story asks for. A question in its middle, or a wish before its question, is part of the telling."""
    ends = [sentences[0], *sentences[1:][-_CLOSING_SENTENCES:]]
    asking = [clause for sentence in ends for clause in sentence if _asks(clause)]
    first = next((at for at, clause in enumerate(asking) if "totals" in clause), 0)
    return [clause for at, clause in enumerate(asking) if at >= first or clause & {"question", "errand"}]


def is_trip(clauses: list[Clause], requests: list[Clause], ledger: Ledger) -> bool:
    counted = sum(entry.counted for entry in ledger.entries)
    story = [clause for clause in clauses if clause not in requests]
    is_told = "told" in cues_of(story)
    wants_totals = "totals" in cues_of([*requests, clauses[-1]])
    cues = cues_of(clause for clause in clauses if "outside" not in clause)
    if not counted or ("foreign" in cues and not is_told):
        return False
    if not requests:
        is_list = (counted > 1 or ledger.certain or wants_totals) and not cues & {"supposed", "limit"}
        return is_told or ((is_list or counted > _MANY) and "sum" not in cues and "wishful" not in cues)
    if counted < _MANY and any(map(_asks_another_figure, requests)):
        return False
    if counted <= _MANY and ("puzzle" in cues or "supposed" in cues):
        is_plain = "puzzle" not in cues and "supposed" not in clauses[0]
        return is_told and wants_totals and (is_plain or ledger.certain)
    if counted == 1:
        return wants_totals and (is_told or len(ledger.entries) > 1 or len(story) > 2)
    is_request_first = clauses[0] in requests and (counted < _MANY or "number" in clauses[0])
    return wants_totals or (not is_request_first and (is_told or "number" in cues_of(story)))


def wants_further_figure(text: str, requests: list[Clause], ledger: Ledger) -> bool:
    """Such as a share, an average, or the total in a currency that was not the one spent."""
    if "further" in cues_of(requests):
        return True
    closing = re.split(r"\d\W", text.lower())[-1] if requests else ""
    names = [name for words in _INTO.findall(closing) for name in (words, words.split()[0])]
    wanted = {unit.name for name in names if len(name) > 2 and (unit := NAMES.get(name) or SYMBOLS.get(name))}
    codes = {code for name in wanted for code in FAMILIES.get(name, {name: name}).values()}
    return bool(codes) and not codes.issuperset(ledger.cost)


def needs_tools(request: Clause) -> bool:
    if request & {"outside", "errand"}:
        return True
    is_for_us = request & {*PROSE, "personal", "totals", "chat"}
    return not is_for_us and ("question" in request or "number" not in request)


def _asks(clause: Clause) -> bool:
    """Some verbs tell as well as ask: "put $40 in the tank". "Please" or "Stop" alone asks nothing."""
    if "question" in clause:
        return True
    if "terse" in clause or ("number" in clause and not clause & {"wish", "outside", "errand", "totals"}):
        return False
    return bool(clause & ASKING)


def _asks_another_figure(request: Clause) -> bool:
    return "further" in request or ({"question", "number"} <= request and not request & {"told", "outside"})
