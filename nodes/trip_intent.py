"""Telling a trip from what only has amounts in it, and finding what is wanted beyond its totals."""

import re

from ..ledger.entries import Ledger
from ..quantities.currencies import FAMILIES, NAMES, SYMBOLS
from .clauses import ASKING, PROSE, Clause, cues_of

_CLOSING_SENTENCES = 3
# Requests and exercises seldom hold more amounts than this.
_FEW = 3
_OURS = PROSE | {"totals", "personal", "chat"}
_ELSEWHERE = frozenset({"outside", "address", "ahead", "untold", "passive"})
_INTO = re.compile(r"\b(?:in|into|to) (?=((?:\w+ )?\w+))")


def is_word_problem(clauses: list[Clause]) -> bool:
    """A figure is asked for as a textbook would, about other people or about nothing that happened."""
    asked = cues_of(clause for clause in clauses if clause & {*ASKING, "work_out", "textbook"})
    cues = _about_the_amounts(clauses)
    if (
        "own" not in cues
        and asked & {"question", "work_out"}
        and ("third_person" in asked or "anyone" in clauses[0])
    ):
        return "number" in cues and not asked & {*PROSE, "outside"}
    is_posed = asked & {"textbook", "work_out", "further", "other_figure", "calculation"}
    if not is_posed or not asked & {"totals", "calculation", "further", "other_figure", "work_out"}:
        return False
    if "own" not in cues:
        return bool(cues & {"others", "supposed", "puzzle"})
    return "asked_of_others" in cues and not asked & {"own", "outside"}


def requests_around(sentences: list[list[Clause]]) -> list[Clause]:
    """What a story asks for. A question in its middle, or a wish before the end, is part of the telling."""
    closing = [clause for clause in _closing(sentences) if _asks(clause)]
    is_long = len(sentences) > _CLOSING_SENTENCES + 1
    opening = [] if is_long and "totals" in cues_of(closing) else list(filter(_asks, sentences[0]))
    asking = [*opening, *closing]
    first = next((at for at, clause in enumerate(asking) if "totals" in clause), 0)
    return [clause for at, clause in enumerate(asking) if at >= first or _is_pointed(clause)]


def is_trip(clauses: list[Clause], requests: list[Clause], ledger: Ledger) -> bool:
    counted = sum(entry.counted for entry in ledger.entries)
    story = [clause for clause in clauses if clause not in requests]
    is_told = "told" in cues_of(story)
    wants_totals = "totals" in cues_of([*requests, clauses[-1]])
    cues = _about_the_amounts(clauses)
    is_theme = {"compose", "number"} <= clauses[0] and not wants_totals and counted < _FEW
    is_aside = counted == 1 and not is_told and cues & {"reverie", "ahead"}
    if (
        not counted
        or is_aside
        or (is_theme and "own" not in cues)
        or (not is_told and ("foreign" in cues or is_theme))
    ):
        return False
    if not requests:
        is_a_note = all("brief" in clause and not clause & _ELSEWHERE for clause in clauses)
        is_a_sum = {"rate", "calculation"} <= clauses[0] and counted < _FEW  # "20% tip on $80 for 4 people"
        is_list = not is_a_sum and (len(ledger.entries) > 1 or ledger.certain or wants_totals or is_a_note)
        return is_told or counted > _FEW or (is_list and not cues & {"supposed", "limit"})
    if "other_figure" in cues_of(requests) and (not wants_totals or counted < _FEW):
        return False
    if counted <= _FEW and _is_an_exercise(cues, requests, ledger, is_told and wants_totals):
        return False
    if counted < _FEW and any(map(_asks_another_figure, requests)):
        return False
    if counted == 1:
        return wants_totals and (is_told or sum("number" in clause for clause in story) > 1)
    is_request_first = clauses[0] in requests and (counted < _FEW or "number" in clauses[0])
    return wants_totals or (not is_request_first and (is_told or counted >= _FEW or "own" not in cues))


def wants_further_figure(text: str, requests: list[Clause], ledger: Ledger) -> bool:
    """Such as a share, an average, or the total in a currency that was not the one spent."""
    if cues_of(requests) & {"further", "other_figure"}:
        return True
    closing = re.split(r"\d\W", text.lower())[-1] if requests else ""
    names = [name for words in _INTO.findall(closing) for name in (words, words.split()[0])]
    wanted = {unit.name for name in names if len(name) > 2 and (unit := NAMES.get(name) or SYMBOLS.get(name))}
    codes = {code for name in wanted for code in FAMILIES.get(name, {name: name}).values()}
    return bool(codes) and not codes.issuperset(ledger.cost)


def wants_more(sentences: list[list[Clause]], requests: list[Clause]) -> bool:
    """Whether anything in a trip's message is neither story, totals nor prose work."""
    # A story's one short question, "Numbers?", is about the story unless it points elsewhere.
    is_lone = len(requests) == 1 and {"question", "brief"} <= requests[0]
    further = [] if is_lone and not requests[0] & {*_ELSEWHERE, "elsewhere"} else requests
    return any(map(_needs_tools, further)) or any(map(_is_a_loose_end, _afterword(sentences, requests)))


def _about_the_amounts(clauses: list[Clause]) -> set[str]:
    """Neither "if it's going to snow" nor "if you could total these" supposes anything about the money."""
    aside = {"outside", "ahead", "wish"}
    return cues_of(each if "number" in each or not each & aside else each - {"supposed"} for each in clauses)


def _closing(sentences: list[list[Clause]]) -> list[Clause]:
    return [clause for sentence in sentences[1:][-_CLOSING_SENTENCES:] for clause in sentence]


def _needs_tools(request: Clause) -> bool:
    """An order that merely names the totals, such as "send my manager the total", asks for more."""
    is_order = request & {"errand", "order"} and not request & {
        *PROSE,
        "answering",
        "question",
        "chat",
        "personal",
    }
    if is_order or request & _ELSEWHERE:
        return True
    return not request & _OURS and not {"answering", "brief"} <= request


def _afterword(sentences: list[list[Clause]], requests: list[Clause]) -> list[Clause]:
    """What follows the request for totals. With no such request, the closing words that touch on plans."""
    closing = _closing(sentences)
    asking = [at for at, clause in enumerate(closing) if "totals" in clause and "number" not in clause]
    # "Spent" and "ground" come up in the telling too.
    asked = next((at for at in asking if closing[at] in requests), asking[-1] if asking else None)
    if asked is not None:
        return [clause for clause in closing[asked + 1 :] if clause not in requests]
    last = sentences[-1] if closing and "totals" not in cues_of(requests) else []
    return [clause for clause in last if clause & {"ahead", "unsettled"} and "number" not in clause]


def _is_a_loose_end(clause: Clause) -> bool:
    return "told" not in clause and bool(clause & _ELSEWHERE or not clause & {*_OURS, "brief"})


def _is_an_exercise(cues: set[str], requests: list[Clause], ledger: Ledger, is_totalled: bool) -> bool:
    """One amount depends on another, or they are supposed, or they are nobody's and not understood."""
    asked = cues_of(requests)
    is_nobodys = "own" not in cues and "textbook" in asked
    is_a_sum = "rate" in cues and "question" in asked and not {"own", "told"} <= cues
    is_unread = not ledger.certain and "errand" not in asked and (is_nobodys or is_a_sum)
    return "puzzle" in cues or ("supposed" in cues and not is_totalled) or is_unread


def _asks(clause: Clause) -> bool:
    """Some verbs tell as well as ask: "drop off was $40", "knock off $5"."""
    if "question" in clause:
        return True
    if "terse" in clause:
        return False
    if "number" in clause:
        is_request = clause & {"errand", "work_out", "wish"} and "told" not in clause
        return bool(is_request or ("totals" in clause and clause & {"order", "wish", "errand"}))
    return bool(clause & {*ASKING, "work_out"}) or {"totals", "answering"} <= clause


def _is_pointed(clause: Clause) -> bool:
    return "errand" in clause or ("question" in clause and not {"told", "number"} <= clause)


def _asks_another_figure(request: Clause) -> bool:
    return bool(request & {"further", "one_item"}) or (
        {"textbook", "number"} <= request and not request & {"told", "outside"}
    )
