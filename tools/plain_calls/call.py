"""A tool call read from a message."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class PlainCall:
    name: str
    args: dict[str, Any]
    worded: bool = False
    """The question wants a model to word the facts ("do I need an umbrella?"), not the facts themselves."""
