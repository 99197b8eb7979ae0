"""One run of the model-and-tools loop: what it is given, what it has learned, and how it ends."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from langchain_core.messages import BaseMessage, ToolMessage
from langchain_core.tools import BaseTool

from ..ledger.entries import Ledger
from ..quantities.check import Evidence
from ..runtime.turn import Error, current_turn
from ..tools.results import ToolResult
from .wording import SHORTENED, Prompt, say_credits, say_facts, with_ledger

if TYPE_CHECKING:
    from langgraph.pregel import Pregel

current_job: ContextVar["Job"] = ContextVar("job")


@dataclass(frozen=True)
class Job:
    prompt: Prompt
    toolbox: dict[str, BaseTool]
    """Every tool that may run, offered or not."""
    offered: list[str]
    calculation: bool
    changing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held by a call that changes something, so that such calls run in the order given."""

    def tools(self, results: Sequence[ToolResult]) -> list[BaseTool]:
        unlocked = [name for result in reversed(results) for name in result.unlocks]
        names = dict.fromkeys([*self.offered[:1], *unlocked, *self.offered])
        return [self.toolbox[name] for name in names if name in self.toolbox]

    def evidence(self, results: Sequence[ToolResult]) -> Evidence:
        known = self.prompt.evidence
        facts = [*known.facts, *(fact for result in results for fact in result.facts)]
        evidence = replace(known, facts=facts, texts=[*known.texts, *(result.content for result in results)])
        for result in results:
            evidence = with_ledger(evidence, Ledger.from_json(result.ledger)) if result.ledger else evidence
        return evidence


def results_in(messages: Sequence[BaseMessage]) -> list[tuple[str, ToolResult]]:
    """Each tool's name and result. They travel in the messages, so that they outlast a pause."""
    answers = (message for message in messages if isinstance(message, ToolMessage) and message.artifact)
    return [(each.name or "", ToolResult.from_json(each.text, each.artifact)) for each in answers]


async def run_job(agent: "Pregel[Any, Any, Any, Any]", job: Job) -> list[ToolResult]:
    """Run the loop, then say by code what the model's words must not leave out."""
    turn, token = current_turn(), current_job.set(job)
    try:
        end = await agent.ainvoke({"messages": []})
    finally:
        current_job.reset(token)
    named = results_in(end["messages"])
    results = [result for _, result in named]
    facts = [fact for result in results for fact in result.facts]
    if end.get("incomplete"):
        say_facts([fact for result in results if not result.shown for fact in result.facts])
    elif job.prompt.shortened and not any(result.final for result in results):
        turn.say_paragraph(SHORTENED)
    for name, error in _failures(named):
        turn.errors.append(Error(source=name, message=error))
        turn.say_paragraph(error if error.startswith(name) else f"{name} failed: {error}")
    say_credits(facts)
    if failure := end.get("failure"):
        turn.fail("model", failure)
    return results


def _failures(named: Sequence[tuple[str, ToolResult]]) -> list[tuple[str, str]]:
    """The errors that stand. A tool's later success mends a slip of the model's, but not a refusal."""
    latest = dict(named)
    standing = [(name, each) for name, each in named if each.refused or each is latest[name]]
    return list(dict.fromkeys((name, each.error) for name, each in standing if each.error))
