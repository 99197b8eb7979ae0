"""A node's reply: streamed as it is made, and returned as part of the node's update."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context
from typing import NotRequired

from langchain_core.messages import AIMessage, AIMessageChunk
from langgraph.graph.message import push_message
from typing_extensions import TypedDict

from ..quantities.facts import Fact
from ..runtime import run
from ..runtime.conversation import answer_id
from ..runtime.providers import ModelFailed
from ..runtime.run import Error
from ..runtime.settings import BadSetting
from ..runtime.speech import reads_chunks
from ..runtime.users import advice_for_user
from .state import Json, State, Update, Words

GAP = "\n\n"
CUT_OFF = "(The reply stops here, at the model's output limit.)"


class Paragraph(TypedDict):
    text: str
    figures: NotRequired[list[Json]]
    """Present where a model wrote it."""


class Reply:
    """Only computed or checked text may be said. The chunks that it streams join to the turn's answer."""

    def __init__(self, state: State, agent: str) -> None:
        self.agent, self.message_id = agent, answer_id(state["messages"])
        self.paragraphs: list[Paragraph] = []
        self.errors: list[Error] = []
        self.prompts: list[str] = []
        self._offset = sum(len(each["text"] + GAP) for each in state["replies"])
        self._has_spoken = bool(self._offset)
        self._open = ""
        # Text pushed from the inner loop's context would reach only `subgraphs=True`.
        self._node = copy_context() if reads_chunks() else None

    def say(self, text: str) -> None:
        """Add a paragraph that code wrote."""
        self.stream(text)
        self._close(Paragraph(text=""))

    def say_facts(self, facts: Sequence[Fact]) -> None:
        lines = list(dict.fromkeys(fact.text for fact in facts))
        heading = [lines.pop(0)] if len(lines) > 1 and lines[0].endswith(":") else []
        self.say("\n".join(heading + [f"- {line}" if len(lines) > 1 else line for line in lines]))

    def say_credits(self, facts: Sequence[Fact]) -> None:
        for credit in dict.fromkeys(fact.credit for fact in facts):
            self.say(credit)

    def stream(self, text: str) -> None:
        """Add to the open paragraph. White space waits for the words after it, so that none ends in any."""
        sent = len(self._open.rstrip())
        self._open = (self._open + text).lstrip()
        if words := self._open.rstrip()[sent:]:
            chunk = AIMessageChunk(content=GAP * (self._has_spoken and not sent) + words, id=self.message_id)
            self._has_spoken = True
            if self._node:
                self._node.copy().run(push_message, chunk, state_key=None)

    def end(self, words: AIMessage | None = None) -> None:
        """Close the paragraph that a model was streaming, given its checked message if it finished."""
        report = words.response_metadata if words else {}
        indent = len(words.text) - len(words.text.lstrip()) if words else 0
        self._close(Paragraph(text="", figures=_moved(report.get("figures", ()), -indent)))
        if report.get("cut_off"):
            self.say(CUT_OFF)

    def resume(self, paragraphs: Sequence[Paragraph]) -> None:
        """Take up what was said before a pause, which restarted the node."""
        if len(paragraphs) > len(self.paragraphs):
            self.paragraphs, self._has_spoken = list(paragraphs), True

    def fail(self, source: str, message: str) -> None:
        """Record an error and tell the user."""
        self.end()
        message = advice_for_user(message) if source in ("model", "settings") else message
        self.errors.append(Error(source=source, message=message))
        self.say(message)

    @contextmanager
    def reporting_failure(self) -> Iterator[None]:
        """A failed model or a bad setting ends the block with one sentence, and the turn goes on."""
        try:
            yield
        except (ModelFailed, BadSetting) as failure:
            self.fail("model" if isinstance(failure, ModelFailed) else "settings", str(failure))

    def record(self, prompt: str) -> None:
        """Keep an augmented prompt, whether or not there is a model to send it to."""
        self.prompts.append(prompt)
        run.note("prompt", prompt)

    def update(self) -> Update:
        figures, worded, at = [], [], self._offset
        for paragraph in self.paragraphs:
            if "figures" in paragraph:
                figures += _moved(paragraph["figures"], at)
                worded.append([at, at + len(paragraph["text"])])
            at += len(paragraph["text"] + GAP)
        text = GAP.join(paragraph["text"] for paragraph in self.paragraphs)
        lists = {
            "augmented_prompts": [Words(agent=self.agent, text=prompt) for prompt in self.prompts],
            "replies": [Words(agent=self.agent, text=text)] if text else [],
            "errors": self.errors,
            "figures": figures,
            "worded": worded,
        }
        return {key: items for key, items in lists.items() if items}

    def _close(self, paragraph: Paragraph) -> None:
        if text := self._open.rstrip():
            self.paragraphs.append(paragraph | Paragraph(text=text))
        self._open = ""


def _moved(figures: Sequence[Json], by: int) -> list[Json]:
    return [figure | {"span": [edge + by for edge in figure["span"]]} for figure in figures]
