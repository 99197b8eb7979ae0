"""Reads the user's reply to "which one?", "each or in all?", "the same one?" and "count it again?"."""

from dataclasses import replace

from . import phrases
from .changes import MOST_CHOICES
from .edits import Step
from .finding import find, read_target
from .orders import LONGEST_ORDER, Scene, bare, pattern

_NUMBERS = r"(?:(?:the |number |no\.? ?|#|option )?\d\d?(?:, ?| and | & |$))+"
_SPELLED = {"one": "1", "two": "2", "three": "3", "four": "4"}


def read_reply(text: str, scene: Scene) -> Step | None:
    """The step that was waiting, completed by this reply."""
    if len(text) > LONGEST_ORDER:
        return None
    question, words = scene.trip["pending"][0], bare(text, lead_ins="")
    kind, step = question["kind"], Step(**question["step"])
    if kind == "again" and pattern(phrases.AGAIN).fullmatch(words):
        return step
    if not scene.after_trip:
        return None
    if kind == "same" and pattern(phrases.A_NEW_ONE).fullmatch(words):
        return Step("confirm", ids=step.ids[1:])
    if pattern(phrases.NO).fullmatch(words):
        return Step("cancel")
    if agreeing := {"again": phrases.YES, "same": phrases.THE_SAME_ONE}.get(kind):
        return step if pattern(agreeing).fullmatch(words) else None
    if kind == "each":
        cues = {"in all": phrases.IN_ALL, "each": phrases.EACH}
        meant = next((name for name, cue in cues.items() if pattern(cue).fullmatch(bare(text))), None)
        return replace(step, value=f"{step.value} {meant}") if meant else None
    return _choice(bare(text).lower(), step, scene)


def _choice(words: str, step: Step, scene: Scene) -> Step | None:
    """The step narrowed to what was chosen: by its number in the list, or by words for it."""
    shown = step.ids[:MOST_CHOICES]
    words = _SPELLED.get(words.removeprefix("number "), words)
    if pattern(_NUMBERS).fullmatch(words):
        numbers = [int(digits) for digits in pattern(r"\d+").findall(words)]
        if all(0 < number <= len(shown) for number in numbers):
            return replace(step, ids=[step.ids[number - 1] for number in numbers], target="all")
    target = read_target(words, scene.trip, scene.today)
    step = step if target.place is None else replace(step, ids=shown)
    offered = [row for row in scene.trip["entries"] if row["id"] in step.ids]
    is_choice = not target.is_pronoun and find(replace(target, is_on=None), offered)
    return replace(step, target=words) if is_choice else None
