"""The way from a model's raw text to the reader: a sentence at a time, through the number check."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler, BaseCallbackManager
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.outputs import ChatGenerationChunk
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.constants import TAG_NOSTREAM

from ..quantities.check import Checker, Evidence, Figure, Verdict
from . import run
from .thinking import AfterThinking, without_thinking

PREAMBLE_CHARACTERS = 600
REWRITE = "A check of your figures found: {problems} Give the right reply alone, with no apology."
FROM_THERE = " The reader already has all that comes before “{sentence}”, so start with that sentence."
USE_A_TOOL = " Do not work figures out in your head: call a tool, then answer from its result."


class Speech:
    """One reply, over however many attempts it takes. What has been said stays said, and is not repeated."""

    def __init__(
        self,
        evidence: Evidence,
        say: Callable[[str], None] | None = None,
        *,
        may_ask_again: bool = True,
        holds_guesses: bool = False,
    ) -> None:
        """With `holds_guesses`, a figure with no source, or half a sentence, gives way to a tool call."""
        self.evidence, self.say = evidence, say
        self.may_ask_again, self.holds_guesses = may_ask_again, holds_guesses
        self.text = ""
        self.figures: list[Figure] = []
        self.withheld = False
        self.start()

    def start(self) -> None:
        """Begin an attempt."""
        self._checker, self._said_before = Checker(self.evidence), self.text
        self._after_thinking = AfterThinking()
        self._heard: list[str] = []
        self._held: list[Verdict] = []

    def hear(self, raw: str) -> None:
        self._check(self._after_thinking.feed(raw))

    def _check(self, words: str) -> None:
        self._heard.append(words)
        for verdict in self._checker.feed(words):
            self._held.append(verdict)
            if not self._objects_to(self._held[0]) and not self._may_be_a_guess():
                self._release()

    def finish(self, reply: AIMessage) -> list[AnyMessage]:
        """Say the rest of a reply, or else return the messages that ask for it once more."""
        if "".join(self._heard) != (words := without_thinking(reply.text)):  # it was not streamed
            self.start()
            self._check(words)
        rest = self._checker.finish()
        if reply.tool_calls and self.holds_guesses:
            self._held += [each for each in rest if each.original.rstrip().endswith((".", "!", "?"))]
            self._drop_guesses()
        else:
            self._held += rest
        self.may_ask_again &= not reply.tool_calls
        self._release()
        if not self._held:
            return []
        complaint, self.may_ask_again = self._complaint(), False
        run.note("check", f"The model was asked to put right “{_without_figures(self._held[0].original)}”")
        self.start()
        return [AIMessage(words), HumanMessage(complaint)]

    def report(self) -> dict[str, Any]:
        """For a message's `response_metadata`."""
        return {"figures": [figure.as_json() for figure in self.figures], "withheld": self.withheld}

    def _objects_to(self, verdict: Verdict) -> bool:
        is_from_its_head = self.evidence.calculation and _has(verdict, "unbacked")
        return self.may_ask_again and (verdict.withheld or is_from_its_head)

    def _complaint(self) -> str:
        problems = dict.fromkeys(each.problem or "" for each in self._held if self._objects_to(each))
        text = REWRITE.format(problems=" ".join(problems))
        text += FROM_THERE.format(sentence=self._held[0].original.strip()) if self.text.strip() else ""
        is_from_its_head = self.evidence.calculation or (self.holds_guesses and not self.evidence.recent)
        return text + (USE_A_TOOL if is_from_its_head else "")

    def _may_be_a_guess(self) -> bool:
        length = len(self.text) + sum(len(verdict.original) for verdict in self._held)
        return self.holds_guesses and length < PREAMBLE_CHARACTERS and any(map(_is_unsourced, self._held))

    def _drop_guesses(self) -> None:
        for guess in filter(_is_unsourced, self._held):
            run.note("check", f"Left out a guess before a tool call: “{_without_figures(guess.original)}”")
            self._held = [verdict for verdict in self._held if verdict is not guess]

    def _release(self) -> None:
        """Say the held sentences, up to the first that the model may still put right."""
        count = next((at for at, each in enumerate(self._held) if self._objects_to(each)), len(self._held))
        released, self._held = self._held[:count], self._held[count:]
        for verdict in (replace(each, text=each.text or each.notice) for each in released):
            if not verdict.text.strip() or verdict.text.strip() not in self._said_before:
                self._say(verdict)

    def _say(self, verdict: Verdict) -> None:
        follows_on = self.text and self.text == self._said_before and not verdict.text[:1].isspace()
        gap = ("\n" if verdict.text[:1] in "|-*#" else " ") if follows_on else ""
        self.figures += [moved(figure, len(self.text + gap)) for figure in verdict.shown]
        self.text += gap + verdict.text
        self.withheld |= verdict.withheld
        if verdict.text != verdict.original:
            # The trace is an interface too, so even there the wrong figure is not repeated.
            run.note("check", f"“{_without_figures(verdict.original)}” became “{verdict.text.strip()}”")
        for figure in verdict.shown:
            run.note("check", f"{figure.text} is {figure.status}: {figure.source}".rstrip(": "))
        if self.say and verdict.text:
            self.say(gap + verdict.text)


def moved(figure: Figure, by: int) -> Figure:
    return replace(figure, span=(figure.span[0] + by, figure.span[1] + by))


def is_streaming() -> bool:
    """Whether the run's caller reads tokens as they come."""
    return bool(_listeners())


def reads_chunks() -> bool:
    """Whether it takes them as message chunks. `stream_events(version="v3")` drops those."""
    plain = BaseCallbackHandler.on_stream_event
    return is_streaming() and all(
        getattr(type(each), "on_stream_event", plain) is plain for each in _listeners()
    )


@contextmanager
def heard_only_by(speech: Speech | None) -> Iterator[None]:
    """Keep a model's raw tokens from the run's streams. Tracers stay on, and do record them.

    Passing callbacks to the call is not enough: a model with tools bound merges the run's own back in.
    """
    config = var_child_runnable_config.get() or {}
    callbacks = config.get("callbacks")
    if isinstance(callbacks, BaseCallbackManager) and is_streaming():
        callbacks = callbacks.copy()
        for handler in _listeners():
            callbacks.remove_handler(handler)
        if speech and speech.say:
            callbacks.add_handler(_Ear(speech))
    token = var_child_runnable_config.set({**config, "callbacks": callbacks})
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)


class _Ear(BaseCallbackHandler):
    """Hands tokens to a `Speech`. The two taps are what makes a chat model stream."""

    run_inline = raise_error = True

    def __init__(self, speech: Speech) -> None:
        self.speech, self.is_on = speech, False

    def on_chat_model_start(self, *_: Any, tags: list[str] | None = None, **__: Any) -> None:
        self.is_on = TAG_NOSTREAM not in (tags or ())
        self.speech.start()

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, **_: Any) -> None:
        if self.is_on and isinstance(chunk, ChatGenerationChunk):
            self.speech.hear(chunk.message.text)

    def tap_output_aiter(self, run_id: Any, output: Any) -> Any:
        return output

    tap_output_iter = tap_output_aiter


def _listeners() -> list[BaseCallbackHandler]:
    callbacks = (var_child_runnable_config.get() or {}).get("callbacks")
    return [each for each in getattr(callbacks, "handlers", ()) if hasattr(each, "tap_output_aiter")]


def _has(verdict: Verdict, status: str) -> bool:
    return any(figure.status == status for figure in verdict.figures)


def _is_unsourced(verdict: Verdict) -> bool:
    is_backed = _has(verdict, "backed") and not verdict.problem
    return not is_backed and re.search(r"\d", verdict.original) is not None


def _without_figures(sentence: str) -> str:
    return re.sub(r"\d(?:[\d,.]*\d)?", "…", sentence.strip())
