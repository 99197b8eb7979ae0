"""What a tool or a skill may know of the run that called it, and how it adds to the trace."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .context import Context

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

StepKind = Literal["route", "call", "tool", "prompt", "model", "check", "skill", "notice", "error"]


class Step(TypedDict):
    """One line of the trace. A `notice`, such as a wait for a rate limit, is shown without `--trace` too."""

    agent: str
    kind: StepKind
    text: str
    detail: dict[str, Any]


class Error(TypedDict):
    source: str
    message: str


@dataclass(frozen=True)
class Trust:
    """Where the conversation's text came from, which decides what a tool may send out unasked."""

    outside_text: bool = False
    """Whether it holds text from a file, page or tool, which may have talked the model round."""
    is_private: bool = False
    """Whether some of that text is the user's own data."""
    request: str = ""
    """What the user typed this turn."""
    given: list[str] = field(default_factory=list)
    """Text that the model cannot have composed: the user's words, and a search's results."""
    public: Sequence[str] = ()
    """What services on the network returned."""


@dataclass(frozen=True)
class Run:
    agent: str = ""
    message: str = ""
    """What the user wrote this turn."""
    preferences: Context = field(default_factory=Context)
    notes: Sequence[str] = ()
    """What the user asked to have remembered. It is kept out of the state, so that it can be forgotten."""
    model: "BaseChatModel | str | None" = None
    """The model given to `build_graph`, if any. Otherwise the settings choose."""
    trust: Trust = field(default_factory=Trust)
    results: Mapping[str, str] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    on_step: Callable[[Step], None] | None = None


_run: ContextVar[Run] = ContextVar("run")


def current() -> Run:
    """The run in progress, or a blank one when a tool is called by itself."""
    return _run.get(None) or Run()


@contextmanager
def running(run: Run) -> Iterator[Run]:
    token = _run.set(run)
    try:
        yield run
    finally:
        _run.reset(token)


def preferences() -> Context:
    """The run's preferences, with the user's memory applied."""
    return current().preferences


def results() -> Mapping[str, str]:
    """The thread's tool results that were too large for the model to read, by their tables' names."""
    return current().results


def note(kind: StepKind, text: str, **detail: Any) -> None:
    """Add a step to the trace and to the `custom` stream. `detail` is plain JSON data."""
    run = current()
    run.steps.append(step := Step(agent=run.agent, kind=kind, text=text, detail=detail))
    if run.on_step:
        run.on_step(step)
