"""A message cut into clauses, each with the cues that its words give."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from .intent_cues import CUES, LEAD_INS, NOT_VERBS, OBJECTS

Clause = set[str]

PROSE = frozenset({"edit", "summary", "compose"})
ASKING = frozenset({"question", "wish", "action", "order"})

WORD = re.compile(r"[^\W_]+")
ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:[a-z]{2,4}|jsonl)\b(?<![ap]\.m)|(?:^|\s)(?:[~.]?/|#)[a-z]")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)\s+|\n+|(?<=[。？！])")
_CLAUSE_END = re.compile(r"(?<=[;:,])\s+| [-–—]+ | (?=(?:and|then|also|but) (?!\S*\d))")
_SUM = re.compile(r"\d\s*(?:[*×÷^+%]|[x/-] )")
_LEAD_INS = frozenset(LEAD_INS.split())
_NOT_VERBS = frozenset(NOT_VERBS.split())
_OBJECTS = frozenset(OBJECTS.split())
# Someone else in the subject's place: "Tom bought", "A train travels", "did Maya spend".
_OTHER_PERSON = re.compile(
    r"(?:^|(?<=, )(?=[A-Z]))(?:(?:An?|The|Mrs?\.?|Ms\.?) )?(?!We |I |(?:What|That|It|How|Here)')[A-Za-z]+"
    r"(?:['’]s | (?:\w+ly )?(?:bought|spent|paid|drove|ran(?! [$£€\d])|rode|went|had|have|got|took|sold|made"
    r"|gave|flew|swam|(?!was |is |plus )[a-z]+(?:ed|s) (?![$£€\d])|(?:walked|hiked|biked|\w+s) \d"
    r"|and (?:[A-Z]|his|her)|is \w+ing))"
    r"|\b(?:did|does|do|will|would|has|can|should|must) (?:the )?[A-Z][a-z]|^There (?:are|were)\b"
)


def read_sentences(text: str) -> list[list[Clause]]:
    return [_read_sentence(sentence) for sentence in _SENTENCE_END.split(text) if sentence.strip()] or [
        [set()]
    ]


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
        if "maybe_question" in clause and "not_question" not in clause:
            may_ask = at == 0 or is_question or part.startswith(("and ", "also "))
            clause.update(["question"] if may_ask else [])
    if is_question and not any(clause & {"question", "wish"} for clause in clauses):
        clauses[-1].add("question")
    if _OTHER_PERSON.search(sentence):
        next((clause for clause in clauses if "question" in clause), clauses[0]).add("others")
    return clauses


def _cues_in(clause: str) -> Clause:
    words = WORD.findall(clause)
    start = next((at for at, word in enumerate(words) if word not in _LEAD_INS), len(words))
    phrases, cues = _phrases(), set()
    for at, word in enumerate(words):
        for phrase, cue, opens in phrases.get(word, ()):
            if (not opens or at == start) and words[at : at + len(phrase)] == phrase:
                cues.add(cue)
    if ADDRESS.search(clause):
        cues |= {"address", "outside"}
    if any(word[0].isdigit() for word in words):
        cues.add("number")
    if _SUM.search(clause):
        cues.add("sum")
    if (len(words) - start < 2 and "totals" not in cues) or "|" in clause:
        cues.add("terse")
    if _is_an_order(words[start:]):
        cues.add("order")
    return cues


def _is_an_order(words: list[str]) -> bool:
    """Whether it opens with a verb and its object, whatever the verb: "lock the door", "skip this song"."""
    if len(words) < 2 or words[1] not in _OBJECTS:
        return False
    is_other_word = words[0] in _NOT_VERBS or any(
        len(phrase) == 1 and cue in ("told", "narration", "chat", "question", "maybe_question")
        for phrase, cue, _ in _phrases().get(words[0], ())
    )
    return words[0].isalpha() and not is_other_word and not words[0].endswith(("ed", "ing", "ly", "s"))


@cache
def _phrases() -> dict[str, list[tuple[list[str], str, bool]]]:
    """By its first word: each phrase, its cue, and whether it must open the clause."""
    index = defaultdict(list)
    for cue, phrases in CUES.items():
        for phrase in phrases.split(","):
            words = phrase.replace("^", "").split()
            index[words[0]].append((words, cue, "^" in phrase))
    return dict(index)
