"""What a message wants, read from its words alone. The router turns this into a route."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ..ledger.entries import Ledger
from .intent_cues import CUES, LEAD_INS

Wants = Literal["tools", "text"]

# People put a request at the start or the end, so only this much of each is read.
_EDGE = 700
_SHORT_FOLLOW_UP = 8
_LEAD_INS = frozenset(LEAD_INS.split())
_PROSE = frozenset({"edit", "summary", "compose"})
_ASKING = frozenset({"question", "wish", "action", "?"})

_WORD = re.compile(r"[^\W_]+")
_CLAUSE_END = re.compile(
    r"(?<=[.?!;:,])\s+|\n| [-–—]+ | (?=(?:and|then|also|but) (?!\S*\d))",
)
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:[a-z]{2,4}|jsonl)\b(?<![ap]\.m)|(?:^|\s)[~.]?/\w")
_MATERIAL = re.compile(r":\s|\n|(?:^|\s)[\"“‘'](?=\w)")
_SUM = re.compile(r"\d\s*(?:[*×÷^+%]|[x/-] )")
_AMOUNT = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|quarter|dozen|couple"
    r"|hundred|thousand|grand|dollar|buck|euro|quid|pound|mile|kilomet\w+|marathon)|teen\b|ty\b"
)


@dataclass(frozen=True, slots=True)
class Intent:
    trip: bool
    """It tells of spending or travel that happened, to be totalled."""
    wants: Wants | None
    """What is wanted beyond a trip's totals."""
    follow_up: bool = False
    """It leans on the last turn, so it belongs where that went."""
    calculation: bool = False
    """It asks for a figure to be worked out."""
    summary: bool = False
    """It asks for a summary of text that it gives."""
    why: str = ""


def might_be_trip(text: str) -> bool:
    """False when the message holds no amount, so that it need not be read as a ledger."""
    return _AMOUNT.search(text.lower()) is not None


def read_intent(text: str, ledger: Ledger | None) -> Intent:
    """Read a message, given its ledger. Whatever is not clearly prose work or small talk wants tools."""
    text = text.strip()
    if len(text) > 2 * _EDGE:
        text = f"{text[:_EDGE]}\n{text[-_EDGE:]}"
    clauses = _read_clauses(text)
    cues = set().union(*clauses)
    counted = sum(entry.counted for entry in ledger.entries) if ledger else 0
    instruction = _instruction(text) if cues & _PROSE else None
    if counted and _is_trip(clauses, cues, counted, instruction):
        return _trip_intent(clauses)
    wants, why = _wants(text, clauses, cues) if instruction is None else _prose_wants(instruction)
    has_figures = "calculation" in cues or _SUM.search(text) is not None
    return Intent(
        trip=False,
        wants=wants,
        follow_up=_is_follow_up(text, clauses[0]),
        calculation=wants == "tools" and has_figures and might_be_trip(text),
        summary="summary" in (cues if instruction is None else instruction),
        why=why,
    )


def _read_clauses(text: str) -> list[set[str]]:
    """The cues in each clause."""
    plain = text.lower().replace("'", "").replace("’", "")
    return [_cues_in(clause) for clause in _CLAUSE_END.split(plain) if clause] or [set()]


def _cues_in(clause: str) -> set[str]:
    words = _WORD.findall(clause)
    start = next((at for at, word in enumerate(words) if word not in _LEAD_INS), len(words))
    phrases, cues = _phrases(), set()
    for at, word in enumerate(words):
        for phrase, cue, opens in phrases.get(word, ()):
            if (not opens or at == start) and words[at : at + len(phrase)] == phrase:
                cues.add(cue)
    if "?" in clause:
        cues.add("?")
    if _ADDRESS.search(clause):
        cues |= {"address", "outside"}
    if any(word[0].isdigit() for word in words):
        cues.add("number")
    return cues


@cache
def _phrases() -> dict[str, list[tuple[list[str], str, bool]]]:
    """By its first word: each phrase, its cue, and whether it must open the clause."""
    index = defaultdict(list)
    for cue, phrases in CUES.items():
        for phrase in phrases.split(","):
            words = phrase.replace("^", "").split()
            index[words[0]].append((words, cue, "^" in phrase))
    return dict(index)


def _instruction(text: str) -> set[str] | None:
    """The cues of an instruction to work on the text beside it, whose own words ask for nothing."""
    parts = _MATERIAL.split(text)
    if len(parts) == 1:
        parts = re.split(r"(?<=[.?!])\s+", text)
        if len(parts) < 3:
            return None
    for part in (parts[0], re.split(r"(?<=[.?!\"”])\s+", parts[-1])[-1]):
        clauses = _read_clauses(part)
        cues = set().union(*clauses)
        is_request = "told" not in cues or cues & _ASKING or clauses[0] & _PROSE
        if cues & _PROSE and is_request and len(part) < 200:
            rest = text.replace(part, "", 1)
            return cues | ({"address"} if len(rest.split()) < 6 and _ADDRESS.search(rest) else set())
    return None


def _is_trip(clauses: list[set[str]], cues: set[str], counted: int, instruction: set[str] | None) -> bool:
    requests = [clause for clause in clauses if clause & _ASKING]
    wants_totals = any("totals" in clause for clause in requests) or "totals" in clauses[-1]
    if instruction is not None and not wants_totals and instruction & {"edit", "summary"}:
        return "totals" in instruction
    is_told = any("told" in clause and not clause & _ASKING for clause in clauses)
    if "supposed" in cues and requests and not (is_told and "own" in cues and (wants_totals or counted > 2)):
        return False
    if not requests:
        return is_told or counted > 1 or not cues & (_PROSE | {"outside"})
    has_items = any("number" in clause and not clause & _ASKING for clause in clauses)
    if counted == 1:
        return wants_totals and is_told
    return (is_told or has_items or wants_totals) and (wants_totals or not clauses[0] & _ASKING)


def _trip_intent(clauses: list[set[str]]) -> Intent:
    requests = [clause for clause in clauses if clause & _ASKING]
    if any("further" in clause for clause in requests):
        return Intent(True, "tools", calculation=True, why="a trip, and a further figure")
    if any(_needs_tools_after_trip(clause) for clause in requests):
        return Intent(True, "tools", why="a trip, and a request beyond its totals")
    if any(clause & _PROSE for clause in [*requests, clauses[-1]]):
        return Intent(True, "text", why="a trip, to be written up")
    return Intent(True, None, why="a trip to total")


def _needs_tools_after_trip(request: set[str]) -> bool:
    if "outside" in request:
        return True
    if request & _PROSE or "personal" in request:
        return False
    return "totals" not in request and "number" not in request


def _prose_wants(instruction: set[str]) -> tuple[Wants, str]:
    if instruction & {"outside", "address"}:
        return "tools", "prose work that needs a tool"
    return "text", "prose work"


def _wants(text: str, clauses: list[set[str]], cues: set[str]) -> tuple[Wants, str]:
    requests = [clause for clause in clauses if clause & _ASKING]
    if "outside" in cues:
        return "tools", "names something outside the conversation"
    if cues & _PROSE and not any("action" in clause and not clause & _PROSE for clause in requests):
        return "text", "prose work"
    if any("personal" not in clause for clause in requests):
        return "tools", "asks for something"
    if _SUM.search(text) or {"calculation", "number"} <= cues:
        return "tools", "holds a calculation"
    if cues & {"chat", "personal", "narration"} or not _WORD.search(text):
        return "text", "small talk"
    return "tools", "not clearly prose work or small talk"


def _is_follow_up(text: str, opening: set[str]) -> bool:
    words = _WORD.findall(text.lower())
    if not 0 < len(words) <= _SHORT_FOLLOW_UP or _MATERIAL.search(text):
        return False
    is_continuation = words[0] in {"and", "or", "now"} or words[:2] in (["ok", "and"], ["ok", "now"])
    return "elliptical" in opening or (is_continuation and not opening & {"action", "chat", "personal"})
