"""Running turns from a terminal: streaming them to the screen, and asking for approvals on the way."""

import asyncio
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, nullcontext
from typing import Any

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, Interrupt

from ..graph.assistant import Assistant
from ..runtime.run import Error, Step
from ..runtime.storage.database import StorageError
from ..runtime.storage.store import open_store
from ..runtime.storage.threads import open_saver, thread_config
from .screen import Screen, confirmed, printable, storable

Decision = dict[str, str]
Output = dict[str, Any]

APPROVE: Decision = {"type": "approve"}
REJECT: Decision = {"type": "reject"}
NOBODY_TO_ASK = REJECT | {"message": "there is no terminal to ask in; pass --yes to approve"}

# Under a Runner, Ctrl-C cancels the work and lets it tidy up. Closing one would wait for abandoned tools.
_runner = asyncio.Runner()


class Conversation:
    """With a `thread` name it is stored. Without one it lasts as long as this object."""

    def __init__(self, graph: Assistant, thread: str | None, screen: Screen, *, yes: bool) -> None:
        self.thread, self.screen, self._yes = thread, screen, yes
        saver = open_saver() if thread else InMemorySaver()
        self._graph = graph.copy({"checkpointer": saver, "store": graph.store or open_store()})
        self._approved: list[tuple[str, bool]] = []
        """This turn's approved calls, and whether each is known to have run."""

    def send(self, message: str | list[dict[str, Any]]) -> Output:
        """Answer a message, and return the graph's output. Ctrl-C stops the work, then is raised."""
        content = storable(message) if isinstance(message, str) else message
        with self._my_turn():
            return self._run({"messages": [{"role": "user", "content": content}]})

    def resume(self) -> Output | None:
        """Ask for the approval that the thread was left waiting for, if there is one, and finish its turn."""
        with self._my_turn():
            if not (pauses := open_saver().pauses(self.thread or "")):
                return None
            return self._run(answers) if (answers := self._answers(pauses)) else self._waiting({})

    def _account(self, trip_before: Any) -> str:
        """What stands of a turn that was cut short."""
        said = [f"{name} {'ran' if ran else 'may have run'}." for name, ran in self._approved]
        state = self._stored()
        if state.get("trip") != trip_before:
            said.append("Its change to the trip is kept.")
        elif state.get("trip") or state.get("ledger"):
            said.append("The trip has not changed.")
        return " ".join(said)

    def _stored(self) -> dict[str, Any]:
        return (open_saver().values(self.thread) if self.thread else None) or {}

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
            durability="sync" if self.thread else "exit",  # a step that was shown must outlive a kill
        )
        try:
            self.screen.start()
            async with aclosing(events):
                async for mode, event in events:
                    if mode == "values":
                        pauses += event.pop("__interrupt__", ())
                        output = event or output
                    elif mode == "messages" and isinstance(event[0], AIMessage):
                        self.screen.say(event[0].text)
                    elif isinstance(event, dict) and event.keys() == Step.__required_keys__:
                        self._hear(Step(**event))
        finally:
            self.screen.settle()
        return output, pauses

    def _hear(self, step: Step) -> None:
        self.screen.step(step)
        call = (step["detail"].get("tool", ""), False)
        if step["kind"] == "tool" and not step["detail"].get("failed") and call in self._approved:
            self._approved[self._approved.index(call)] = (call[0], True)

    def _answers(self, pauses: list[Interrupt]) -> Command[Any] | None:
        """None if there is nobody to ask, and the thread can wait for somebody."""
        answers, approved = {}, []
        for pause in pauses:
            calls = pause.value["action_requests"]
            decisions = [self._decide(call["description"]) for call in calls]
            if self.thread and None in decisions:
                return None
            answers[pause.id] = {"decisions": [decision or NOBODY_TO_ASK for decision in decisions]}
            approved += [call["name"] for call, each in zip(calls, decisions, strict=True) if each == APPROVE]
        self._approved += [(name, False) for name in approved]
        return Command(resume=answers)

    def _decide(self, description: str) -> Decision | None:
        """None if there is nobody to ask."""
        if self._yes:
            print(f"Approved by --yes: {printable(description)}", file=sys.stderr)
            return APPROVE
        if (is_allowed := confirmed(f"\n{description}\nAllow this?")) is None:
            print(f"Needs approval: {printable(description)}", file=sys.stderr)
            return None
        return APPROVE if is_allowed else REJECT

    def _waiting(self, output: Output) -> Output:
        command = f"surefoot threads resume {shlex.quote(self.thread or '')}"
        error = Error(
            source="approval", message=f"That has not run. To answer, use a terminal or --yes: {command}"
        )
        print(error["message"], file=sys.stderr)
        return output | {"errors": [*output.get("errors", ()), error]}

    @contextmanager
    def _my_turn(self) -> Iterator[None]:
        with open_saver().turn(self.thread, self.screen.aside) if self.thread else nullcontext():
            self._approved, trip = [], self._stored().get("trip")
            try:
                yield
            except KeyboardInterrupt:
                self.screen.aside(f"\nStopped. {self._account(trip)}".rstrip())
                raise
            except StorageError as error:
                raise StorageError(f"{error} {self._account(trip)}".rstrip()) from error
