"""What a message asks for at its start and its end, which is where people put it.

This is positive evidence for a few kinds of request. What it misses goes to a model that has every tool.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from .politeness import CAN_YOU, request_span
from .sentences import clause_spans, split_sentences

EDGE = 400  # characters
SHORTEST_MATERIAL = 4  # words
LONGEST_GREETED = 12  # characters

_SUMMARY = (
    r"summari[sz]e|summary|sum (?:this |it |that )up|sum up th(?:is|e)|tl;? ?dr|gist|condense"
    r"|(?:key|main) (?:point|idea|takeaway)s"
)
_EDITING = (
    r"rewrite|reword|rephrase|paraphrase|proofread|translate|shorten|simplify|polish|edit|analy[sz]e"
    r"|(?:fix|correct|check) (?:the |my )?(?:grammar|spelling|typos)|make (?:this|it) (?:sound|more|less)"
    r"|tone|sentiment"
)
_WRITING = r"recap|journal|diary|write[- ]?(?:\w+ )?up|caption|poem|haiku|blog post|postcard|paragraph"
_VERBS = (
    r"what'?s?|how|who|which|where|why|is(?= (?:it|that|there)\b)|tell|give|show|list|write|make|turn|draft"
    r"|send|e-?mail|post|save|log|append|add|total|convert|find|look|check|search|get|book|plan"
    r"|chart|plot|draw|calculate|work out|remind|explain|create|suggest|recommend"
)
_OPENS_A_REQUEST = re.compile(rf"(?i)(?:(?:and|then|now|also) )*(?:{_VERBS}|{_SUMMARY}|{_EDITING}|recap)\b")
_SETS_A_PROBLEM = re.compile(r"(?i)(?:what|how|calculate|work out|find)\b")
_MAY_BE_PAST = re.compile(r"(?i)(?:put|split)\b")  # so they ask only at the start of a sentence
_RELATIVE = re.compile(r"(?i)(?:which|who|where)\b")  # "…, which cost $55."
_ASKS_POLITELY = re.compile(rf"(?i)\b(?:please|pls|kindly|{CAN_YOU}|you to)\b")
_ADDRESS = re.compile(r"https?://|\bwww\.|\w@\w|(?<!\S)#[a-z]|\w\.[a-z]{2,7}\b|\bfile\b")
_BORDER = re.compile(r":\s|\n|(?<!\S)[\"“‘'](?=\w)|[\"”](?!\S)")
_QUOTATION = re.compile(r"(?<=\s)[\"“]\w[^\"“”]*[\"”]")

SUMMARY = re.compile(rf"(?i)\b(?:{_SUMMARY}|recap)\b")
REWORKING = re.compile(rf"(?i)\b(?:{_SUMMARY}|{_EDITING})\b")
PROSE = re.compile(rf"(?i)\b(?:{_SUMMARY}|{_EDITING}|{_WRITING})\b")


@dataclass(frozen=True, slots=True)
class Asked:
    requests: tuple[str, ...]
    """The clauses that ask for something."""
    rest: str
    """The message without them."""
    has_material: bool
    """Whether there is text beside them to work on."""

    @property
    def names_an_address(self) -> bool:
        """A page, a file or a person to write to, which takes a tool."""
        return any(map(_ADDRESS.search, self.requests))

    @property
    def is_a_question(self) -> bool:
        """Whether one of them wants an answer, and not a deed."""
        return any(
            each.endswith("?") or _SETS_A_PROBLEM.match(each)
            for each in self.requests
            if not PROSE.search(each)
        )

    def wants(self, work: re.Pattern[str]) -> bool:
        return any(map(work.search, self.requests))


def read_requests(text: str) -> Asked:
    opening = _pieces(text[:EDGE])
    quoted = "\n".join(_QUOTATION.findall(text))  # what others said asks nothing of us
    closing = [piece for piece in _pieces(text[-EDGE:])[1:] if piece.rstrip(".,") not in quoted]
    requests = _requests_in(opening[0]) if opening else []
    for piece in reversed(closing):
        if not (found := _requests_in(piece)) and request_span(piece):
            break
        requests += found
    rest = text
    for request in requests:
        rest = rest.replace(request, "", 1)
    has_material = len(rest[:EDGE].split()) >= SHORTEST_MATERIAL and len(opening) + (len(text) > EDGE) > 1
    return Asked(tuple(dict.fromkeys(requests)), rest, has_material)


def edges_of(text: str) -> tuple[str, str]:
    """What a message says before and after any text that it pastes, leaving aside greetings."""
    opening = next(filter(_says_something, _BORDER.split(text[:EDGE])), "")
    closing = next(filter(_says_something, reversed(_BORDER.split(text[-EDGE:]))), "")
    is_quoted = text.rstrip().endswith(('"', "”"))
    return opening.strip(), "" if is_quoted else " ".join(split_sentences(closing)[-2:])


def _says_something(piece: str) -> bool:
    """Not "Hi team," nor "Thanks!"."""
    request = request_span(piece := piece.strip())
    return any(map(str.isalpha, piece)) and not (request.start > 0 and len(request) <= LONGEST_GREETED)


def _pieces(text: str) -> list[str]:
    return [sentence for part in _BORDER.split(text) for sentence in split_sentences(part)]


def _requests_in(sentence: str) -> list[str]:
    """Each runs from a clause that asks to the next one that does."""
    clauses = clause_spans(sentence)
    starts = [clause.start for clause in clauses if _asks(sentence, clause)]
    if not starts and sentence.endswith("?"):
        starts = [clauses[-1].start]
    return [sentence[start:end].strip() for start, end in pairwise([*starts, len(sentence)])]


def _asks(sentence: str, clause: range) -> bool:
    words = sentence[clause.start : clause.stop]
    if not (bare := request_span(words)):
        return False
    start = clause.start + bare.start
    if clause.start and _RELATIVE.match(sentence, start) and sentence.endswith((".", "!")):
        return False
    is_an_order = _OPENS_A_REQUEST.match(sentence, start) or (
        clause.start == 0 and _MAY_BE_PAST.match(sentence, start)
    )
    return bool(is_an_order or _ASKS_POLITELY.search(words))
