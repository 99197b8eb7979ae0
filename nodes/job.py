"""One run of the model-and-tools loop: what it is given."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langchain_core.tools import BaseTool
from pydantic import Field

from ..ledger.entries import Ledger
from ..quantities import find_quantities
from ..quantities.check import Evidence
from ..runtime import run
from ..runtime.context import Context
from ..runtime.run import Trust
from ..tools.results import ToolResult
from ..tools.trip.evidence import with_ledger
from ..tools.trip.work import TripWork
from .augmenting import Prompt, evidence_for
from .reply import Reply
from .state import State

LONGEST_PROBLEM = 600  # characters
SAME_FAILURES = 3


@dataclass(frozen=True)
class Job:
    state: State
    reply: Reply
    prompt: Prompt
    trust: Trust
    """As it stands before the turn's first call."""
    toolbox: dict[str, BaseTool]
    """Every tool that may run, offered or not."""
    always: Sequence[str]
    chosen: Sequence[str]
    first_call: tuple[str, dict[str, str]] | None
    """A tool and its arguments, to call before the model's first turn, which saves it one."""
    trip: TripWork | None
    is_live: bool
    """Whether the model's words are said as they come. Others' middleware may yet change them."""
    changing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held by a call that changes something, so that such calls run in the order given."""

    def evidence(self, steps: Sequence[AnyMessage]) -> Evidence:
        now = {**self.state, "trip": self.trip.desk.trip} if self.trip and self.trip.desk.said else self.state
        evidence, results = evidence_for(now, self.prompt, steps), results_in(steps)
        for result in (result for _, result in results if result.ledger):
            evidence = with_ledger(evidence, Ledger.from_json(result.ledger or {}))
        if results:
            on_trip = self.trip.tools if self.trip else ()
            is_aside = any(not result.ledger and name not in on_trip for name, result in results)
            evidence = replace(evidence, ledger_from="the last turn" if is_aside else "this turn")
        computed = [fact for _, result in results for fact in result.facts if fact.value is not None]
        is_a_problem = "calculate" in self.toolbox and poses_a_problem(run.current().message)
        return replace(evidence, facts=[*evidence.facts, *computed], calculation=is_a_problem, strict=False)

    def is_done(self, steps: Sequence[AnyMessage]) -> bool:
        if _is_stuck(steps):
            return True
        return self.is_live and self.trip is not None and self.trip.is_all_that_was_asked(steps)


class JobContext(Context):
    """The loop's context. A tool that takes `ToolRuntime` finds the run's preferences in it."""

    job: Any = Field(default=None, exclude=True, repr=False)


def results_in(steps: Sequence[AnyMessage]) -> list[tuple[str, ToolResult]]:
    return [(step.name or "", ToolResult.of(step)) for step in steps if isinstance(step, ToolMessage)]


def _is_stuck(steps: Sequence[AnyMessage]) -> bool:
    """A small model makes one failing call over and over, up to the turn's limit."""
    failed = {step.tool_call_id for step in steps if isinstance(step, ToolMessage) and step.status == "error"}
    rounds = [step.tool_calls for step in steps if isinstance(step, AIMessage)][-SAME_FAILURES:]
    asked = {repr([(call["name"], call["args"]) for call in calls]) for calls in rounds}
    all_failed = all(call["id"] in failed for calls in rounds for call in calls)
    return bool(failed) and all_failed and len(rounds) == SAME_FAILURES and len(asked) == 1


def poses_a_problem(text: str) -> bool:
    """A question that gives figures of its own is answered from them, not from general knowledge."""
    if "?" not in text or len(text) > LONGEST_PROBLEM:
        return False
    figures = find_quantities(text, numbers=True)
    return sum(not (each.kind == "number" and 1900 <= each.value <= 2100) for each in figures) > 1
