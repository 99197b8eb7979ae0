"""Recognises a message that is made of commands on the trip, and leaves every other message alone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...quantities.numbers import plain
from ...quantities.politeness import bare_question, without_courtesies
from ...quantities.sentences import clause_spans, sentence_spans
from ..categories import stems
from ..reading import read_ledger
from . import edits
from .amounts import has_amounts
from .finding import things_in
from .forms import Scene, read_change
from .questions import read_question
from .record import Trip, new_trip
from .replies import read_reply
from .versions import upgraded

LONGEST_MESSAGE, LONGEST_COMMAND = 4000, 160
MOST_CLAUSES = 30
"""Of those that are searched for commands, since each run of them is tried."""
_JOINT = re.compile(
    r"(?i)^(?:\W|(?:and|but|then|now|remember to)\b)*?(?=(?!(?:and|but|then|now|remember to)\b)[\w$€£¥]|$)"
)
# A word of every command that may stand beside a story, to spare a long message the search for them.
_HINT = re.compile(
    r"(?i)actually|\bnot \W?\d|remove|delete|refund|trip\b|reopen|owes|settle|travell?ing|budget|split|back\b"
)
_SECOND_THOUGHT = re.compile(r"(?i)^(?:actually|sorry|oops),? ")
_THANKS = re.compile(r"(?i)(?:(?:ok|okay|great|perfect)\W*)?(?:thanks|thank you|thx|cheers)\W*")
_NO_TRIP = new_trip("", "USD")


class _Part(NamedTuple):
    span: range
    operations: Sequence[edits.Operation]
    """Empty if these words are no command."""


def read_edit(
    text: str, trip: Trip | None, past_trips: Sequence[Trip] | None = None, *, after_trip: bool = False
) -> edits.Edit | None:
    """The commands in a message. `after_trip` says that the last turn was about the trip."""
    if len(text) > LONGEST_MESSAGE:
        return None
    words = plain(text).replace("’", "'")
    scene = Scene(upgraded(trip or _NO_TRIP), past_trips or (), after_trip and trip is not None)
    if scene.after_trip and len(words) <= LONGEST_COMMAND and (reply := _reply(words.strip(), scene)):
        return edits.Edit(operations=(reply,))
    found = (part for part in _parts(words, scene) if part.operations or _bare(_cut(words, part.span)))
    if not (first := next(found, None)) or not (first.operations or trip or _HINT.search(words)):
        return None
    parts = [first, *found]
    operations = [operation for part in parts for operation in part.operations]
    if not operations:
        return None
    if all(part.operations for part in parts):
        is_bare = any(isinstance(each, edits.Add) and not each.unit for each in operations)
        return edits.Edit(operations=tuple(operations), exact=not is_bare or len(scene.trip["cost"]) < 2)
    return _beside_a_story(text, parts, scene)


def _reply(words: str, scene: Scene) -> edits.Operation | None:
    answer = scene.trip["pending"] and read_reply(_bare(words) or words.strip(".!"), scene.trip, scene.today)
    return answer or (edits.Thanks() if _THANKS.fullmatch(words) else None)


def _cut(text: str, span: range) -> str:
    return text[span.start : span.stop]


def _bare(words: str) -> str:
    words = _JOINT.sub("", without_courtesies(" ".join(words.split())), count=1)
    return without_courtesies(words).rstrip(" ;:–—-")


def _parts(text: str, scene: Scene) -> Iterator[_Part]:
    """The text cut into clauses, each command taking as many of a sentence's as it can."""
    room = MOST_CLAUSES
    for sentence in sentence_spans(text):
        words = _cut(text, sentence)
        is_hinted = len(text) <= 2 * LONGEST_COMMAND or _HINT.search(words)
        ends = [sentence.start + clause.stop for clause in clause_spans(words)] if is_hinted else []
        if not 0 < len(ends) <= room:
            yield _Part(sentence, ())
            continue
        room -= len(ends)
        start, previous = sentence.start, None
        while later := [end for end in ends if end > start]:
            spans = (range(start, end) for end in reversed(later) if end - start <= LONGEST_COMMAND)
            read = (_Part(span, _read(_cut(text, span), previous, scene)) for span in spans)
            part = next((part for part in read if part.operations), _Part(range(start, later[0]), ()))
            yield part
            start, previous = part.span.stop, part.operations[-1].op if part.operations else None


def _read(text: str, previous: str | None, scene: Scene) -> Sequence[edits.Operation]:
    if not (words := _bare(text)):
        return ()
    # "The taxi was really $25?" doubts, while "could you remove the taxi?" orders.
    is_doubt = text.rstrip().endswith("?") and not re.search(r"(?i)\b(?:can|could|would|will) you", text)
    plainer = _SECOND_THOUGHT.sub("", words)
    if not is_doubt and (
        change := read_change(words, scene) or (plainer != words and read_change(plainer, scene))
    ):
        return [change]
    if question := read_question(bare_question(words), scene):
        return question
    # The second half of "remove the pizza and the taxi", or of "add a $12 taxi and a $4 tea".
    is_sequel = previous in ("add", "remove", "confirm") and re.match(r"(?i)an? |the |[$€£\d]", words)
    change = is_sequel and read_change(f"{previous} {words}", scene)
    return [change] if change and (change.op != "add" or change.label) else ()  # "add $12 and $15" is a sum


def _beside_a_story(text: str, parts: Sequence[_Part], scene: Scene) -> edits.Edit | None:
    """The commands, and the rest of the message as a story, in which every word keeps its position."""
    commands = [part for part in parts if any(map(_may_stand_beside, part.operations))]
    story = text
    for span, _ in commands:
        story = story[: span.start] + " .".ljust(len(span))[: len(span)] + story[span.stop :]
    told = next((part for part in parts if not part.operations and has_amounts(_cut(text, part.span))), None)
    if not commands or not told or any(_is_about(story[: part.span.start], part, scene) for part in commands):
        return None
    ordered = sorted(
        [*commands, _Part(told.span, [edits.Tell(text=story)])], key=lambda part: part.span.start
    )
    operations = sorted(
        (each for part in ordered for each in part.operations), key=lambda each: each.op == "query"
    )
    return edits.Edit(operations=tuple(operations), exact=read_ledger(story).certain)


def _may_stand_beside(operation: edits.Operation) -> bool:
    if isinstance(operation, edits.Correct):
        return operation.amount is not None or bool(operation.unit or operation.times)
    if isinstance(operation, edits.Query):
        return operation.what in ("settle", "budget") or (operation.what == "split" and not operation.target)
    return operation.op in ("remove", "repay", "group", "budget", "shelve")


def _is_about(story: str, part: _Part, scene: Scene) -> bool:
    """Whether a change is to what this very message has told: "Lunch was $12. Sorry, it was $15"."""
    targets = [each.target for each in part.operations if isinstance(each, edits.Correct | edits.Remove)]
    words = set(stems(story))
    return has_amounts(story) and any(
        words.issuperset(things_in(each, scene.trip, scene.today)) for each in targets
    )
