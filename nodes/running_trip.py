"""The nodes' side of the running trip."""

from collections.abc import Mapping
from typing import Any

from ..ledger.trip import with_recap
from ..runtime.turn import current_turn
from ..tools.trip.desk import Desk, with_home_amounts

__all__ = ["close", "keep_recap", "with_home_amounts"]


async def close(desk: Desk) -> dict[str, Any]:
    text, update = await desk.close()
    current_turn().say_paragraph(text)
    return update


def keep_recap(state: Mapping[str, Any], text: str) -> dict[str, Any]:
    """Store the model's words on this turn's story, for the journal."""
    is_wanted = text.strip() and state["ledger"] and state["trip"]
    return {"trip": with_recap(state["trip"], text.strip())} if is_wanted else {}
