"""Running turns from a terminal: streaming them to the screen, and asking for approvals on the way."""

import asyncio
import shlex
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, aclosing, nullcontext
from typing import Any

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, Interrupt

from ..graph.assistant import Assistant
from ..runtime.storage.store import open_store
from ..runtime.storage.threads import open_saver, thread_config
from ..runtime.turn import Error, Step
from .screen import Screen, printable

Decision = dict[str, str]
Decide = Callable[[str], Decision | None]
"""From the description of a call to a decision on it, or None if there is nobody to ask."""
Output = dict[str, Any]

APPROVE: Decision = {"type": "approve"}
REJECT: Decision = {"type": "reject"}
NOBODY_TO_ASK = REJECT | {"message": "there is no terminal to ask in; pass --yes to approve"}

# Under a Runner, Ctrl-C cancels the work and lets it tidy up. Closing one would wait for abandoned tools.
_runner = asyncio.Runner()


class Conversation:
    """With a `thread` name it is stored. Without one it lasts as long as this object."""

    def __init__(self, graph: Assistant, thread: str | None, screen: Screen, decide: Decide) -> None:
        self.thread, self.screen, self.decide = thread, screen, decide
        saver = open_saver() if thread else InMemorySaver()
        self._graph = graph.copy({"checkpointer": saver, "store": graph.store or open_store()})

    def send(self, message: str) -> Output:
        """Answer a message, and return the graph's output. Ctrl-C stops the work, then is raised."""
        text = message.encode(errors="replace").decode()  # bytes that were not text cannot be stored
        with self._my_turn():
            return self._run({"messages": [{"role": "user", "content": text}]})

    def resume(self) -> Output | None:
        """Ask for the approval that the thread was left waiting for, if there is one, and finish its turn."""
        with self._my_turn():
            if not (pauses := open_saver().pauses(self.thread or "")):
                return None
            return self._run(answers) if (answers := self._answers(pauses)) else self._waiting({})

    def left_a_story(self) -> bool:
        """Whether the last turn ended between showing a story's totals and adding them to the trip."""
        state = open_saver().values(self.thread or "") or {}
        return bool(state.get("ledger")) and not state.get("routes")

    def _run(self, start: Any) -> Output:
        began = time.perf_counter()
        output, pauses = _runner.run(self._stream(start))
        while pauses:
            if (answers := self._answers(pauses)) is None:
                return self._waiting(output)
            output, pauses = _runner.run(self._stream(answers))
        if self.screen.trace:
            self.screen.aside(f"{'done':<22}{(time.perf_counter() - began) * 1000:.0f} ms")
        return output

    async def _stream(self, start: Any) -> tuple[Output, list[Interrupt]]:
        output: Output = {}
        pauses: list[Interrupt] = []
        events: Any = self._graph.astream(
            start,
            thread_config(self.thread or "unsaved"),
            stream_mode=["values", "custom", "messages"],
            output_keys=self._graph.output_channels,
            # One write a turn, except that an approved change is recorded at once, so it is never repeated.
            durability="sync" if isinstance(start, Command) else "exit",
        )
        try:
            self.screen.start()
            async with aclosing(events):
                async for mode, event in events:
                    if mode == "values":
                        pauses += event.pop("__interrupt__", ())
                        output = event or output
                    elif mode == "messages":
                        self.screen.say(event[0].text)
                    elif isinstance(event, dict) and event.keys() == Step.__required_keys__:
                        self.screen.step(Step(**event))
        finally:
            self.screen.settle()
        return output, pauses

    def _answers(self, pauses: list[Interrupt]) -> Command[Any] | None:
        """None if there is nobody to ask, and the thread can wait for somebody."""
        answers = {}
        for pause in pauses:
            decisions = [self.decide(call["description"]) for call in pause.value["action_requests"]]
            if self.thread and None in decisions:
                return None
            answers[pause.id] = {"decisions": [decision or NOBODY_TO_ASK for decision in decisions]}
        return Command(resume=answers)

    def _waiting(self, output: Output) -> Output:
        command = f"surefoot threads resume {shlex.quote(self.thread or '')}"
        error = Error(
            source="approval", message=f"That has not run. To answer, use a terminal or --yes: {command}"
        )
        print(error["message"], file=sys.stderr)
        return output | {"errors": [*output.get("errors", ()), error]}

    def _my_turn(self) -> AbstractContextManager[None]:
        return open_saver().turn(self.thread, self.screen.aside) if self.thread else nullcontext()


def ask_the_terminal(description: str) -> Decision | None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        print(f"Needs approval: {printable(description)}", file=sys.stderr)
        return None
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # keys pressed before the question are no answer to it
    print(f"\n{printable(description)}\nAllow this? [y/N] ", end="", file=sys.stderr, flush=True)
    return APPROVE if sys.stdin.readline().strip().lower() in ("y", "yes") else REJECT


def approve_all(description: str) -> Decision:
    print(f"Approved by --yes: {printable(description)}", file=sys.stderr)
    return APPROVE
