"""What a tool call comes to, whatever the tool returned."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from langchain_core.messages import ToolCall, ToolMessage

from ..quantities.facts import Fact


@dataclass(frozen=True)
class ToolResult:
    """A tool may return one of these itself, to say more than facts or data can."""

    content: str
    """What the model reads."""
    facts: Sequence[Fact] = ()
    error: str | None = None
    final: bool = False
    """`content` is the finished, checked answer: the user gets it as it is, and the loop ends."""
    shown: str = ""
    """Markdown printed by code ahead of the model's words, such as an itemised ledger."""
    ledger: dict[str, Any] | None = None
    """The ledger that the tool read, for the turn's `ledger`."""
    unlocks: Sequence[str] = ()
    """Tools to offer the model from now on."""
    whole: str = ""
    """A long document, of which `content` is the first part. The loop has the model read all of it."""
    data: Any = None
    """The value that the tool returned, for a chain's next step."""
    unanswerable: bool = False
    """The error is in the question, not in a service."""
    refused: bool = False
    """The call was not approved, and did not run."""

    def as_message(self, call: ToolCall) -> ToolMessage:
        """All but `data` and `whole` travels in the message, so that it outlasts a pause."""
        kept = {name: getattr(self, name) for name in ("error", "final", "shown", "ledger", "refused")}
        kept |= {"facts": [asdict(fact) for fact in self.facts], "unlocks": list(self.unlocks)}
        return ToolMessage(
            self.content,
            name=call["name"],
            tool_call_id=call["id"],
            status="error" if self.error else "success",
            artifact={"result": kept},
        )

    @classmethod
    def of(cls, message: ToolMessage) -> Self:
        kept = message.artifact.get("result") if isinstance(message.artifact, dict) else None
        fields: dict[str, Any] = {**kept, "facts": [Fact(**fact) for fact in kept["facts"]]} if kept else {}
        return cls(message.text, **fields)
