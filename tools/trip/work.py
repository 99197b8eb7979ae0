"""The trip's part in one run of the model's loop."""

import json
import re
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from ...quantities.requests import read_requests
from ...runtime.conversation import with_text
from ..catalogue import Toolbox, choose
from .desk import Desk
from .judging import LONGEST_CHANGE
from .operations import trip_tools

OPENERS = ("add_expense", "set_trip")


def without_changes(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """The thread without what code said in it, unless it asked something.

    Shown "Added taxi", a small model writes the same and calls nothing. The briefing tells it the outcome.
    """
    kept, turn = list[AnyMessage](), list[AnyMessage]()
    for message in messages:
        if (worded := message.response_metadata.get("worded")) is None:
            turn.append(message)
            continue
        if "?" in message.text.replace("(?)", ""):
            kept += [*turn, message]
        elif worded:
            kept += [*turn, with_text(message, "\n\n".join(message.text[slice(*span)] for span in worded))]
        turn = []
    return kept + turn


class TripWork:
    """The trip's tools in one run of the loop. They all work on one desk, which is closed at its end."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.tools = {tool.name: tool for tool in trip_tools(desk)}
        self.made: set[str | None] = set()
        """The ids of the calls that this desk has seen."""

    def may_begin(self, toolbox: Toolbox) -> bool:
        """Whether the message is a statement that fits a first cost or a group best of all. It blocks."""
        message, openers = self.desk.message, {name: self.tools[name] for name in OPENERS}
        if len(message) > LONGEST_CHANGE or read_requests(message).requests:
            return False
        return not openers.keys().isdisjoint(choose(message, {**toolbox, **openers})[:1])

    async def catch_up(self, steps: Sequence[AnyMessage]) -> None:
        """A pause restarts the node with a fresh desk, on which the earlier calls are made again."""
        for call in self.done_in(steps):
            if call["id"] not in self.made:
                self.made.add(call["id"])
                await self.tools[call["name"]].ainvoke(call["args"])

    def is_all_that_was_asked(self, steps: Sequence[AnyMessage]) -> bool:
        """Whether the calls so far account for the message, so that the model has nothing to add."""
        done, text = self.done_in(steps), self.desk.message
        if not done or len(done) < sum(isinstance(step, ToolMessage) for step in steps):
            return False
        given = json.dumps([call["args"] for call in done])
        has_all_figures = _figures(text) <= _figures(given)
        return has_all_figures and len(read_requests(text).requests) <= (not self.desk.changed)

    def without_repeats(self, calls: list[ToolCall], steps: Sequence[AnyMessage]) -> list[ToolCall]:
        """A small model makes again a call that it has just made, which would count the cost twice."""
        done = [(call["name"], call["args"]) for call in self.done_in(steps)]
        return [call for call in calls if (call["name"], call["args"]) not in done]

    def done_in(self, steps: Sequence[AnyMessage]) -> list[ToolCall]:
        good = {
            each.tool_call_id for each in steps if isinstance(each, ToolMessage) and each.status != "error"
        }
        calls = (call for step in steps if isinstance(step, AIMessage) for call in step.tool_calls)
        return [call for call in calls if call["name"] in self.tools and call["id"] in good]


def _figures(text: str) -> set[str]:
    """Each run of digits, so that 96,50 and 96.5 agree."""
    return {digits.strip("0") for digits in re.findall(r"\d+", text)} - {""}
