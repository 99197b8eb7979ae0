"""Running one turn from a terminal: streaming it to the screen, and asking for approvals on the way."""

import sys
from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command, Interrupt

from ..graph.assistant import Assistant
from ..runtime.turn import Step
from .screen import Screen, printable

Decision = dict[str, str]
Decide = Callable[[str], Decision]
"""From the description of a call to a decision on it."""

APPROVE: Decision = {"type": "approve"}


async def run_turn(
    graph: Assistant, start: Any, config: RunnableConfig, screen: Screen, decide: Decide
) -> dict[str, Any]:
    """Run from `start`, the graph's input or a `Command`, to the answer. Returns the graph's output."""
    output: dict[str, Any] = {}
    while start:
        pauses: list[Interrupt] = []
        events: Any = graph.astream(
            start, config, stream_mode=["values", "custom", "messages"], output_keys=graph.output_channels
        )
        try:
            async for mode, event in events:
                if mode == "messages":
                    screen.say(event[0].text)
                elif mode == "custom" and isinstance(event, dict) and event.keys() == Step.__required_keys__:
                    screen.step(Step(**event))
                elif mode == "values":
                    pauses += event.pop("__interrupt__", ())
                    output = event or output
        finally:
            screen.settle()
        start = answer_pauses(pauses, decide) if pauses else None
    return output


def answer_pauses(pauses: list[Interrupt], decide: Decide) -> Command[Any]:
    requests = {pause.id: pause.value["action_requests"] for pause in pauses}
    return Command(
        resume={
            key: {"decisions": [decide(call["description"]) for call in calls]}
            for key, calls in requests.items()
        }
    )


def ask_the_terminal(description: str) -> Decision:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        print(f"Declined: {printable(description)}", file=sys.stderr)
        return {"type": "reject", "message": "there is no terminal to ask in; pass --yes to approve"}
    print(f"\n{printable(description)}\nAllow this? [y/N] ", end="", file=sys.stderr, flush=True)
    return APPROVE if sys.stdin.readline().strip().lower() in ("y", "yes") else {"type": "reject"}


def approve_all(description: str) -> Decision:
    print(f"Approved by --yes: {printable(description)}", file=sys.stderr)
    return APPROVE
