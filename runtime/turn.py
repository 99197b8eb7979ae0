"""The turn in progress, as the running node and everything it calls see it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .context import Context

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

StepKind = Literal["route", "call", "tool", "prompt", "model", "check", "skill", "notice"]


class Step(TypedDict):
    """One line of the trace. A `notice`, such as a wait for a rate limit, is shown without `--trace` too."""

    agent: str
    kind: StepKind
    text: str
    detail: dict[str, Any]


class Error(TypedDict):
    source: str
    message: str


def _nobody(_: Any) -> None:
    """Outside a graph there is no stream to write to."""


@dataclass
class Turn:
    agent: str = ""
    message: str = ""
    """What the user wrote this turn."""
    preferences: Context = field(default_factory=Context)
    model: "BaseChatModel | str | None" = None
    """The model given to `build_graph`, if any. Otherwise the settings choose."""
    model_calls: int = 0
    trusted_text: str = ""
    """Text in which a URL cannot have been composed by the model: the user's words, search results."""
    outside_text: bool = False
    """Whether text from a file, page or tool is in the conversation."""
    streaming: bool = False
    on_text: Callable[[str], None] = _nobody
    on_step: Callable[[Step], None] = _nobody
    said: str = ""
    prompts: list[str] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    _gap: str = ""  # white space waits for the text after it, so a reply never ends in any

    def say(self, text: str) -> None:
        """Add to this node's reply, and stream it. Only computed or checked text may be said."""
        text = self._gap + text if self.said else text.lstrip()
        words = text.rstrip()
        self._gap = text[len(words) :]
        if words:
            self.said += words
            self.on_text(words)

    def say_paragraph(self, text: str = "") -> None:
        self._gap = "\n\n"
        self.say(text)

    def fail(self, source: str, message: str) -> None:
        """Record an error and tell the user."""
        self.errors.append(Error(source=source, message=message))
        self.say_paragraph(message)

    def note(self, kind: StepKind, text: str, **detail: Any) -> None:
        """Add a step to the trace and to the `custom` stream. `detail` is plain JSON data."""
        step = Step(agent=self.agent, kind=kind, text=text, detail=detail)
        self.trace.append(step)
        self.on_step(step)

    def progress(self) -> dict[str, Any]:
        """What `resume` needs after a pause, which restarts the node with a blank turn."""
        return {"said": self.said, "model_calls": self.model_calls, "trace": list(self.trace)}

    def resume(self, progress: dict[str, Any] | None) -> None:
        if progress and progress["model_calls"] > self.model_calls:
            self.said, self.model_calls = progress["said"], progress["model_calls"]
            self.trace = list(progress["trace"])


_turn: ContextVar[Turn] = ContextVar("turn")


def current_turn() -> Turn:
    """The running turn, or a blank one with default preferences when a tool is called by itself."""
    return _turn.get(None) or Turn()


@contextmanager
def taking(turn: Turn) -> Iterator[Turn]:
    token = _turn.set(turn)
    try:
        yield turn
    finally:
        _turn.reset(token)
