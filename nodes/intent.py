"""What a message wants, read from its words alone. The router turns this into a route."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from ..ledger.entries import Ledger
from .clauses import ADDRESS, ASKING, PROSE, WORD, Clause, cues_of, read_clauses, read_sentences
from .trip_intent import is_trip, is_word_problem, requests_around, wants_further_figure, wants_more

Wants = Literal["tools", "text"]

# People put a request at the start or the end, so only this much of each is read.
_EDGE = 700
_SHORT_FOLLOW_UP = 8

_MATERIAL = re.compile(r":\s|\n|(?:^|\s)[\"“‘'](?=\w)")
_QUOTED = re.compile(r'["“][^"”]+["”]')
_PLACE_OR_CODE = re.compile(
    r"\b(?:in|at|near|to|from|for|on|around) (?:the |downtown )?[A-Z][a-zA-Z]|\b[A-Z]{2,} ?-?\d|\d{4}"
)
_ONGOING = re.compile(r"(?i)\b(?:is|are) (?:\w+ ){1,2}(?:\w+ing|down|up)\b")
# It names no one thing: "Do fish sleep?", "What is photosynthesis".
_ABOUT_A_KIND = re.compile(
    r"(?:Do|Does|Can|What (?:is|are|do|does))"
    r"(?: (?!(?:the|you|u|it|that|this|there|they|any\w*)\b)[a-z]+){1,8}\??"
)
_DEFINITE = re.compile(r"(?i)\b(?:the|my|our|this|that)\b(?! difference)")
_OWNED = re.compile(r"(?i)\b(?:my|our|this|that|to|into|in)\b")
_BY_WORDS = PROSE | {"answering", "musing"}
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
    sentences = read_sentences(text)
    clauses = list(chain(*sentences))
    cues = cues_of(clauses)
    instruction = _instruction(text) if cues & PROSE else None
    asked = clauses[-1] if clauses[-1] & ASKING else set()
    # The amounts in a text to be edited or summed up are not the writer's to total.
    is_material = instruction and instruction & {"edit", "summary"} and "totals" not in instruction | asked
    is_problem = is_word_problem(clauses)
    if ledger and not is_problem and not is_material and (trip := _read_trip(text, sentences, ledger)):
        return trip
    is_prose = instruction is not None and (is_material or not is_problem)
    wants, why = _prose_wants(instruction) if instruction and is_prose else _wants(text, clauses)
    has_figures = is_problem or bool(cues & {"calculation", "sum"}) or "other_figure" in asked
    return Intent(
        trip=False,
        wants=wants,
        follow_up=_is_follow_up(text, clauses[0]),
        calculation=wants == "tools" and has_figures and might_be_trip(text),
        summary="summary" in (cues if instruction is None else instruction),
        why=why,
    )


def _instruction(text: str) -> set[str] | None:
    """The cues of an instruction to work on the text beside it, whose own words ask for nothing."""
    parts = _MATERIAL.split(text)
    if len(parts) == 1:
        parts = re.split(r"(?<=[.?!])\s+", text)
        if len(parts) < 3:
            return None
    for part in (parts[0], re.split(r"(?<=[.?!\"”])\s+", parts[-1])[-1]):
        clauses = read_clauses(part)
        cues = cues_of(clauses)
        is_request = "told" not in cues or cues & ASKING or clauses[0] & PROSE
        if cues & PROSE and is_request and len(part) < 200:
            rest = text.replace(part, "", 1)
            return cues | ({"address"} if len(rest.split()) < 6 and ADDRESS.search(rest) else set())
    return None


def _is_about_a_quote(text: str) -> bool:
    """Quoted words that are no title, in a question with nothing live: 'is it "fewer" or "less"?'."""
    around, quotes = _QUOTED.subn("", text)
    cues = cues_of(read_clauses(around)) if quotes else set()
    is_live = cues & {"errand", "order", "outside", "address", "ahead", "timely"} or _PLACE_OR_CODE.search(
        around
    )
    is_title = quotes == 1 and re.search(r'["“](?:[A-Z]\w* ?)+["”]', text)
    return "question" in cues and not is_live and not is_title


def _read_trip(text: str, sentences: list[list[Clause]], ledger: Ledger) -> Intent | None:
    clauses, requests = list(chain(*sentences)), requests_around(sentences)
    if not is_trip(clauses, requests, ledger):
        return None
    if wants_further_figure(text, requests, ledger):
        return Intent(True, "tools", calculation=True, why="a trip, and a further figure")
    if wants_more(sentences, requests):
        return Intent(True, "tools", why="a trip, and a request beyond its totals")
    if PROSE & cues_of([*requests, clauses[-1]]):
        return Intent(True, "text", why="a trip, to be written up")
    return Intent(True, None, why="a trip to total")


def _prose_wants(instruction: set[str]) -> tuple[Wants, str]:
    if instruction & {"outside", "address"}:
        return "tools", "prose work that needs a tool"
    return "text", "prose work"


def _wants(text: str, clauses: list[Clause]) -> tuple[Wants, str]:
    """A missed tool makes the model guess, and a needless one costs only tokens: text must be earned."""
    cues = cues_of(clauses)
    requests = [clause for clause in clauses if clause & ASKING and "personal" not in clause]
    is_live = bool(cues & {"ahead", "timely"} or _PLACE_OR_CODE.search(text))
    if _is_about_a_quote(text):
        return "text", "asks about words that it quotes"
    if "reverie" in cues and not (requests or is_live or cues & {"address", "sum", "unknown"}):
        return "text", "thinks aloud"
    if "address" in cues or ("outside" in cues and (is_live or _is_particular(text, clauses))):
        return "tools", "names something outside the conversation"
    if any(clause & {"errand", "order"} and not clause & _BY_WORDS for clause in requests):
        return "tools", "an errand"
    if "sum" in cues or {"calculation", "number"} <= cues:
        return "tools", "holds a calculation"
    if any(_is_prose_work(text, clause, cues) for clause in clauses):
        return "text", "prose work"
    if not is_live and _is_timeless(text, cues):
        return "text", "asks for an explanation or an opinion"
    if requests:
        return "tools", "asks for something"
    if _is_small_talk(text, clauses):
        return "text", "small talk"
    return "tools", "not clearly prose work or small talk"


def _is_particular(text: str, clauses: list[Clause]) -> bool:
    """Whether it means one file or forecast, and not files or rain as a subject to write on."""
    if cues_of(clauses) & {"edit", "summary"}:
        return True
    is_a_subject = "compose" in clauses[0] and not _OWNED.search(text)
    return not is_a_subject and _DEFINITE.search(text) is not None


def _is_prose_work(text: str, clause: Clause, cues: set[str]) -> bool:
    if "compose" in clause:
        # "What's the story with the strike?" asks for news.
        return not ("question" in clause and " the " in text and "own" not in cues)
    # With no text beside it, "make it 68" may be about anything.
    return "summary" in clause or ("edit" in clause and "number" not in cues)


def _is_timeless(text: str, cues: set[str]) -> bool:
    is_general = _ABOUT_A_KIND.fullmatch(text) and not cues & {"own", "outside"}
    return bool("musing" in cues or is_general) and "number" not in cues and not _ONGOING.search(text)


def _is_small_talk(text: str, clauses: list[Clause]) -> bool:
    """It is chat, feeling or the past, and leaves nothing open that a tool could settle."""
    cues, settled = cues_of(clauses), {"chat", "feeling", "told"}
    if "personal" in cues or not WORD.search(text):
        return True
    is_unread = any(clause & {"timely", "foreign"} and not clause & settled for clause in clauses)
    is_open = is_unread or cues & {"ahead", "unsettled", "unknown"} or _PLACE_OR_CODE.search(text)
    return bool(cues & settled) and not is_open


def _is_follow_up(text: str, opening: Clause) -> bool:
    words = WORD.findall(text.lower())
    if not 0 < len(words) <= _SHORT_FOLLOW_UP or _MATERIAL.search(text):
        return False
    is_continuation = words[0] in {"and", "or", "now"} or words[:2] in (["ok", "and"], ["ok", "now"])
    return "elliptical" in opening or (is_continuation and not opening & {"errand", "chat", "personal"})
