"""The nodes' side of the running trip."""

from collections.abc import Mapping
from typing import Any

from ..ledger.trip import with_recap
from ..runtime import run
from ..tools.trip.desk import Desk, with_home_amounts
from .state import State

__all__ = ["keep_recap", "open_desk", "with_home_amounts"]


def open_desk(state: State) -> Desk:
    return Desk(state, run.current().message, run.preferences())


def keep_recap(state: Mapping[str, Any], text: str) -> dict[str, Any]:
    """Store the model's words on this turn's story, for the journal."""
    is_wanted = text.strip() and state["ledger"] and state["trip"]
    return {"trip": with_recap(state["trip"], text.strip())} if is_wanted else {}
