"""What code deep inside a run may know of it: the user's preferences, and a way to add to the trace."""

from collections.abc import Mapping
from typing import Any

from .context import Context
from .turn import StepKind, current_turn


def preferences() -> Context:
    """The run's preferences with the user's memory applied, or the defaults outside a run."""
    return current_turn().preferences


def results() -> Mapping[str, str]:
    """The thread's tool results that were too large for the model to read, by their tables' names."""
    return {}


def note(kind: StepKind, text: str, **detail: Any) -> None:
    """Add a step to the trace and to the `custom` stream. `detail` is plain JSON data."""
    current_turn().note(kind, text, **detail)
