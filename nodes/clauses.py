"""A message cut into clauses, each with the cues that its words give."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from .intent_cues import AFTER_HOW_MUCH, CUES, LEAD_INS, NOT_VERBS, OBJECTS

Clause = set[str]

PROSE = frozenset({"edit", "summary", "compose"})
ASKING = frozenset({"question", "wish", "errand", "order"})

_BRIEF = 4  # words

WORD = re.compile(r"[^\W_]+")
ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:[a-z]{2,4}\b(?<![ap]\.m)|jsonl|\w+/)|(?:^|\s)(?:[~.]?/|#)[a-z]")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)\s+|\n+|(?<=[。？！])")
_CLAUSE_END = re.compile(
    r"(?<=[;:,])\s+| [-–—]+ | [+&] (?=[a-z]+ (?!\S*\d))| (?=(?:and|then|also|but) (?!\S*\d))"
)
_NUMBER = re.compile(r"(?<![^\W_])\d")
_SUM = re.compile(r"\d\s*(?:[*×÷^+%]|[x/-] \d)")
_FOREIGN = re.compile(r"[\u0370-\u1fff\u3040-\ud7ff]{2}.{0,3}[\u0370-\u1fff\u3040-\ud7ff]{2}")
_ASKS_FOR = {
    "totals": re.compile(rf"\bhow (?:much|many)(?:\W*$| (?:{AFTER_HOW_MUCH})\b)"),
    # "How much is a cab?" and "how far to Memphis?" are about something that has not been told.
    "untold": re.compile(
        r"\b(?:how much|how far|what) (?:(?:is|are|does|will|would) (?:an?|it to|it from)|to)\b"
    ),
    "one_item": re.compile(
        r"\b(?:how much|what) (?:was|is|were) (?:the|each|one) "
        r"(?!total|damage|whole|trip|day|night|week|cost|grand|final|overall|sum|distance|mileage|spend|tally)"
    ),
}
_TOLD = re.compile(r"\b(?:i|we|just) (?!need\b)\w+ed\b")
# "I need that summed and a taxi booked."
_TO_BE_DONE = re.compile(
    r"(?:\bneed|\bwant|\bid like|^and an?) .*\b(?:booked|emailed|saved|texted|posted|logged)\b"
)
_INFLECTED = re.compile(r"\w{3,}(?:ed|ing)|\w{3,}ly|\w+[^s]s")
_ON_THE_TOTALS = re.compile(r"\b(?:it|that|this|totals?|ways|together|my|reminder|alarm|timer)\b")
_JOINED = re.compile("(?:and|also) wh")
_LEAD_INS = frozenset(LEAD_INS.split())
_NOT_VERBS = frozenset(NOT_VERBS.split())
_OBJECTS = frozenset(OBJECTS.split())
# Someone else in the subject's place: "Tom bought", "A train travels", "Maya's bill".
_TOLD_OF_OTHERS = re.compile(
    r"(?:^(?:An?|The) [a-z]+|(?:^|, |\. |Last \w+ |Yesterday |Today )"
    r"(?!(?:We|What|That|It|How|Here|Just|Then|Also)\b)[A-Z][a-z]+)"
    r"(?:['’]s (?![^,.]*:)| (?:\w+ly )?(?:bought|spent|paid|drove|ran(?! [$£€\d])|rode|went|had|have|got|took"
    r"|sold|made|gave|flew|swam|earned|(?!was |is |plus )[a-z]+(?:ed|s) (?![$£€\d])"
    r"|(?:walked|hiked|\w{3,}s) \d|and (?:[A-Z]|his|her)|is \w+ing))|^There (?:are|were)\b"
)
# A textbook's subject is nobody in particular: "A cruise ship sailed", but not "A taxi cost $12".
_TOLD_OF_ANYONE = re.compile(
    r"An? (?:[a-z]+ ){1,2}(?:was [a-z]+e[nd]|[a-z]+ed|(?!was |is |costs )[a-z]+s) [a-z\d$£€]"
)
_ASKED_OF_OTHERS = re.compile(
    r"\b(?:[Hh]ow|[Ww]hat)\b[^,?]* (?:did|does|do|will|would|has|can|should|must) "
    r"(?:s?he\b|(?:(?:the )?[A-Z][a-z]|(?:they|my \w+er)\b)(?!\w* (?:cost|run|set|come)\b))"
)


def read_sentences(text: str) -> list[list[Clause]]:
    sentences = [_read_sentence(sentence) for sentence in _SENTENCE_END.split(text) if sentence.strip()]
    return sentences or [[set()]]


def read_clauses(text: str) -> list[Clause]:
    return [clause for sentence in read_sentences(text) for clause in sentence]


def cues_of(clauses: Iterable[Clause]) -> set[str]:
    return set().union(*clauses)


def _read_sentence(sentence: str) -> list[Clause]:
    plain = sentence.lower().replace("'", "").replace("’", "")
    is_question = plain.rstrip('!."” ').endswith(("?", "？", "؟"))
    parts = [part for part in _CLAUSE_END.split(plain) if part]
    clauses = [_cues_in(part) for part in parts]
    for at, (part, clause) in enumerate(zip(parts, clauses, strict=True)):
        # In the middle of a statement, "where entry was $12" asks nothing.
        may_ask = is_question or ((at == 0 or _JOINED.match(part)) and not clause & {"terse", "number"})
        is_report = not is_question and "told" in clause and "number" in clauses[-1]  # "did the zipline, $40"
        if may_ask and "maybe_question" in clause and "not_question" not in clause and not is_report:
            clause.add("question")
        # "We walked, split a $9 pizza, and put $30 in the tank" gives no order.
        is_told = any(each & {"told", "number"} and not each & ASKING for each in clauses[:at][-_BRIEF:])
        if is_told and "same_past" in clause and not _ON_THE_TOTALS.search(part):
            clause -= {"work_out", "errand", "order"}
    if is_question and not cues_of(clauses) & {"question", "wish"}:
        next((clause for clause in clauses if "totals" in clause), clauses[-1]).add("question")
    for before, clause in pairwise(clauses):
        # "What do the kronor and the miles add up to?" is one question.
        if "question" in before and "totals" in clause and not clause & {*ASKING, "number"}:
            before.add("totals")
    if _TOLD_OF_OTHERS.search(sentence):
        clauses[0].add("others")
    if _TOLD_OF_ANYONE.match(sentence):
        clauses[0].add("anyone")
    if "question" in cues_of(clauses) and _ASKED_OF_OTHERS.search(sentence):
        clauses[0] |= {"others", "asked_of_others"}
    return clauses


def _cues_in(clause: str) -> Clause:
    words, phrases = WORD.findall(clause), _phrases()
    start = next((at for at, word in enumerate(words) if word not in _LEAD_INS), len(words))
    cues = {
        cue
        for at, word in enumerate(words)
        if word in phrases
        for phrase, cue, opens in phrases[word]
        if (not opens or at == start) and words[at : at + len(phrase)] == phrase
    }
    is_numbered = _NUMBER.search(clause) is not None
    derived = {
        "number": is_numbered,
        "sum": is_numbered and _SUM.search(clause),
        "passive": "ed" in clause and _TO_BE_DONE.search(clause),
        "rate": "%" in clause,
        "puzzle": is_numbered and "comparison" in cues,
        "totals": not is_numbered and "measure" in cues,
        "told": "ed" in clause and _TOLD.search(clause),
        "address": ADDRESS.search(clause),
        "foreign": not clause.isascii() and _FOREIGN.search(clause),
        "order": _is_an_order(words[start:]),
        "brief": len(words) - start <= _BRIEF,
    }
    cues |= {cue for cue, holds in derived.items() if holds}
    if "how" in words or "what" in words:
        cues |= {cue for cue, sign in _ASKS_FOR.items() if sign.search(clause)}
    # A lone word, or a line of a list or table: "please", "Book $12".
    is_short = "totals" not in cues and len(words) - start < (4 if is_numbered else 2)
    if is_short or "|" in clause or "\t" in clause:
        cues.add("terse")
    if {"totals", "answering"} <= cues and "address" not in cues:
        cues.discard("errand")  # "Put them together."
    return cues - {"totals"} if "other_figure" in cues else cues


def _is_an_order(words: list[str]) -> bool:
    """Whether it opens with a verb and its object, whatever the verb: "lock the door", "skip this song"."""
    if len(words) < 2 or words[1] not in _OBJECTS or words[1:] in (["a"], ["out"], ["all"]):
        return False
    is_other_word = words[0] in _NOT_VERBS or any(
        len(phrase) == 1 and cue in ("told", "own", "chat", "question", "maybe_question")
        for phrase, cue, _ in _phrases().get(words[0], ())
    )
    return words[0].isalpha() and not is_other_word and not _INFLECTED.fullmatch(words[0])


@cache
def _phrases() -> dict[str, list[tuple[list[str], str, bool]]]:
    """By its first word: each phrase, its cue, and whether it must open the clause."""
    index = defaultdict(list)
    for cue, phrases in CUES.items():
        for phrase in phrases.split(","):
            words = phrase.replace("^", "").split()
            index[words[0]].append((words, cue, "^" in phrase))
    return dict(index)
