"""The way from a model's raw text to the user: a sentence at a time, through the number check."""

from ..quantities import find_quantities
from ..quantities.check import Checker, Evidence, Verdict
from .turn import Turn

PREAMBLE_CHARACTERS = 600


class Speech:
    """One reply. With no evidence there is nothing to check against, and text passes as it comes."""

    def __init__(
        self, turn: Turn, evidence: Evidence | None, aloud: bool = True, may_call: bool = False
    ) -> None:
        self.turn, self.evidence, self.aloud, self.may_call = turn, evidence, aloud, may_call
        self._held: list[Verdict] = []
        self.text = ""
        self.dropped = False
        self._said_before = ""
        self._checker: Checker | None = None

    def start(self) -> None:
        """Begin an attempt. What a broken one already said stays said, and is not repeated."""
        self._said_before = self.text = self.text if self.aloud else ""
        self._checker, self._held = Checker(self.evidence or Evidence()), []
        if self.aloud:
            self.turn.say_paragraph()

    def hear(self, raw: str) -> None:
        for verdict in self._checker.feed(raw) if self._checker else ():
            self._held.append(verdict)
            if not self._may_be_a_guess():
                self._release(self._held)
                self._held = []

    def finish(self) -> None:
        if self._checker:
            self._release(self._held + self._checker.finish())

    def _may_be_a_guess(self) -> bool:
        """A figure on the way to a tool call must wait until it is plain that no call follows."""
        if self.evidence is not None or not self.may_call:
            return False
        held = "".join(verdict.original for verdict in self._held)
        return len(self.text + held) < PREAMBLE_CHARACTERS and bool(find_quantities(held, numbers=True))

    def _release(self, verdicts: list[Verdict]) -> None:
        for verdict in verdicts:
            text = verdict.original if self.evidence is None else self._checked(verdict)
            if text.strip() and text.strip() in self._said_before:
                continue
            self.text += text
            if self.aloud:
                self.turn.say(text)

    def _checked(self, verdict: Verdict) -> str:
        if verdict.problem:
            # The trace is an interface too, so even there the wrong figure is not repeated.
            wrong = _without_figures(verdict.original.strip())
            if right := verdict.text.strip():
                self.turn.note("check", f"Repaired a misstated figure in “{wrong}”: “{right}”")
            else:
                self.turn.note("check", f"Dropped “{wrong}”: a figure does not follow from the facts.")
                self.dropped = True
        return verdict.text


def speak(turn: Turn, text: str, evidence: Evidence | None) -> Speech:
    """Check and say a reply that is already complete."""
    speech = Speech(turn, evidence)
    speech.start()
    speech.hear(text)
    speech.finish()
    return speech


def _without_figures(sentence: str) -> str:
    for mention in reversed(find_quantities(sentence, numbers=True)):
        sentence = f"{sentence[: mention.span[0]]}[figure]{sentence[mention.span[1] :]}"
    return sentence
