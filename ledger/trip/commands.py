"""Recognises a message that is a command on the trip, and leaves every other message alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...quantities import find_quantities
from ...quantities.numbers import plain
from ..reading import read_ledger
from . import phrases
from .categories import category_of, stems
from .companions import with_companions
from .edits import CHANGES, QUESTIONS, Edit, Step
from .finding import has_amounts, read_target, things_named
from .orders import JOINT, LONGEST_ORDER, Scene, bare, pattern, read_order, read_sequel
from .payers import names_a_payer
from .record import Trip, new_trip, people_named
from .replies import read_reply

LONGEST_MESSAGE = 4000
MOST_JOINTS = 6
# A second thought belongs with the sentence after it: "Oops. The taxi was $15."
_SENTENCE = rf"(?m)(?=\S){phrases.SECOND_THOUGHTS}.*?(?:[.!?;]+(?=\s|$)|$)"
_ITS_PRICE = re.compile(r"(?i)(?:it|which|that|they)\b|\W?\d")
_CUE = re.compile(phrases.STRONG_CUE)
_NO_TRIP = new_trip("", "USD")


class _Part(NamedTuple):
    start: int
    words: str
    step: Step | None
    """The command that these words are, if they are one."""


def read_edit(
    text: str, trip: Trip | None, past_trips: Sequence[Trip] | None = None, *, after_trip: bool = False
) -> Edit | None:
    """The commands in a message. `after_trip` says that the last turn was about the trip."""
    if len(text) > LONGEST_MESSAGE:
        return None
    words = plain(text).replace("’", "'")
    if len(text) > LONGEST_ORDER and not _CUE.search(words.lower()):
        return None
    is_owning_up = pattern(phrases.OWNING_UP).search(words) and len(find_quantities(words)) == 1
    scene = Scene(trip or _NO_TRIP, past_trips or (), after_trip and trip is not None, bool(is_owning_up))
    if scene.trip["pending"] and (reply := read_reply(words, scene)):
        return Edit((replace(reply, is_answer=True),))
    parts: list[_Part] = []
    for sentence in pattern(_SENTENCE).finditer(words):
        may_follow = not parts or parts[-1].step is not None
        parts += (part for part in _parts(sentence, scene, may_follow) if part.step or bare(part.words))
    parts = [part._replace(step=None) if _is_about_itself(part, parts, scene) else part for part in parts]
    parts = _read_together(parts, scene)
    steps = _steps(text, parts)
    if all(step.action in QUESTIONS for step in steps):
        steps = _beyond_code(words, scene) or steps or _companions_spending(text, scene)
    return Edit(tuple(steps)) if steps else None


def _read_together(parts: Sequence[_Part], scene: Scene) -> list[_Part]:
    """Let a change reach the words just before it."""
    read: list[_Part] = []
    for part in parts:
        before, step = read[-1] if read else None, part.step
        if before and not before.step and step and step.action in CHANGES:
            target = read_target(step.target, scene.trip, scene.today)
            named = things_named(before.words, scene.trip["entries"])
            if has_amounts(before.words):
                # "The taxi was $22 and the museum was actually $28"
                if step.action == "correct" and not before.words.endswith((".", "!")):
                    read[-1] = before._replace(step=read_sequel(before.words, step, scene))
            elif named and (target.is_pronoun or target.is_those):  # "The pizza was a mistake, delete it"
                read.pop()
                part = part._replace(step=replace(step, target=named))
        read.append(part)
    return read


def _beyond_code(text: str, scene: Scene) -> list[Step]:
    """A wish to change the trip that is not understood, so that the user hears that nothing changed."""
    if not scene.trip["entries"] or len(text) > LONGEST_ORDER or has_amounts(text):
        return []
    is_named = bool(things_named(text, scene.trip["entries"]))
    is_remark = not pattern(phrases.NOT_A_REPORT).search(text)
    if pattern(phrases.UNEQUAL).search(text) and (is_named or (scene.after_trip and "split" in text)):
        return [Step("unclear", value="unequal")]
    if pattern(phrases.REPAID).fullmatch(bare(text)) and is_remark and len(people_named(scene.trip)) > 1:
        return [Step("unclear", value="repaid")]
    is_change = is_named and is_remark and pattern(phrases.ALTERING).search(text)
    return [Step("unclear", value="change")] if is_change and scene.after_trip else []


def _companions_spending(text: str, scene: Scene) -> list[Step]:
    """By itself "Ana paid $90 for the hotel" is no spending of the user's, but it belongs on the trip."""
    if pattern(phrases.NOT_A_REPORT).search(text) or not names_a_payer(text):
        return []
    own = read_ledger(text)
    shared = with_companions(own, text, scene.trip)[1]
    is_travel = scene.after_trip or any(category_of(entry.label, "") != "other" for entry in shared)
    is_all_shared = shared and {entry.id for entry in own.entries if entry.counted} <= {e.id for e in shared}
    return [Step("tell", value=text)] if is_all_shared and is_travel else []


def _parts(sentence: re.Match[str], scene: Scene, may_follow: bool) -> Iterator[_Part]:
    """A sentence cut at its joints, each command taking as much of it as it can.

    Without a strong cue, a command is looked for only at the start and after another.
    """
    text = sentence[0]
    is_headed = pattern(r"[^:]*\btrip\b[^:]*: ").match(text)  # "New trip: flew to Denver for $210"
    joints = list((pattern(f"{JOINT.pattern}|: ") if is_headed else JOINT).finditer(text))
    del joints[MOST_JOINTS // 2 : -MOST_JOINTS // 2]
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    first, step = 0, None
    while first < len(starts):
        if not (may_follow or scene.is_owning_up or _CUE.search(text[starts[first] :].lower())):
            yield _Part(sentence.start() + starts[first], text[starts[first] :], None)
            return
        previous, last = step, len(ends) - 1
        while not (step := read_order(text[starts[first] : ends[last]], scene)) and last > first:
            last -= 1
        words = text[starts[first] : ends[last]]
        step = step or (previous and read_sequel(words, previous, scene))
        yield _Part(sentence.start() + starts[first], words, step)
        first, may_follow = last + 1, step is not None or not bare(words)


def _is_about_itself(part: _Part, parts: Sequence[_Part], scene: Scene) -> bool:
    """Whether a change is to what this very message tells: "Lunch was $12. Sorry, it was $15"."""
    if not part.step or part.step.action not in CHANGES:
        return False
    is_payer = part.step.action == "set_payer"
    told = " ".join(
        other.words for other in parts if not other.step and (is_payer or other.start < part.start)
    )
    if not has_amounts(told):
        return False
    sequel = next((other.words for other in parts if other.start > part.start), "")
    is_earlier = part.step.target.startswith(("the ", "yesterday")) and not _ITS_PRICE.match(sequel)
    if is_payer and not is_earlier:
        return True
    return set(read_target(part.step.target, scene.trip, scene.today).words) <= set(stems(told))


def _steps(text: str, parts: Sequence[_Part]) -> list[Step]:
    steps = [part.step for part in parts if part.step]
    others = [part.words for part in parts if not part.step]
    if not (steps and others):
        return steps
    if any(map(has_amounts, others)):
        return _beside_a_story(text, parts)
    if not any(step.action in (*phrases.BESIDE_A_STORY, "add") for step in steps):
        return []
    undone = [words for words in others if not pattern(phrases.REASON).fullmatch(_unprefaced(words))]
    is_short = sum(map(len, others)) <= LONGEST_ORDER
    return steps + [Step("decline", value=words) for words in undone] if is_short else []


def _unprefaced(words: str) -> str:
    return bare(words) + "?" * ("?" in words)


def _beside_a_story(text: str, parts: Sequence[_Part]) -> list[Step]:
    """The commands, and the rest of the message as a story, in which every word keeps its position."""
    commands = [(part, part.step) for part in parts if part.step]
    commands = [(part, step) for part, step in commands if step.action in phrases.BESIDE_A_STORY]
    if not commands:
        return []
    for part, _ in commands:
        text = text[: part.start] + ".".ljust(len(part.words)) + text[part.start + len(part.words) :]
    told_at = next(part.start for part in parts if not part.step and has_amounts(part.words))
    placed = [(part.start, step) for part, step in commands] + [(told_at, Step("tell", value=text))]
    return [step for _, step in sorted(placed, key=lambda pair: (pair[1].action == "settle", pair[0]))]
