"""The tool that saves the running trip, so that the model never retypes its rows."""

import asyncio
from pathlib import PurePath

from langchain_core.tools import BaseTool, tool

from ...ledger.trip import export_trip
from ...ledger.trip.edits import Format
from ...ledger.trip.record import Trip
from ..traits import traits
from .rates import with_home_amounts

FORMATS: dict[str, Format] = {".csv": "csv", ".json": "json", ".md": "markdown"}


def trip_saver(trip: Trip) -> BaseTool:
    from ..files.disk import write_bytes

    @traits(pure=True)
    @tool
    async def save_trip(path: str) -> str:
        """Save the whole trip as a .csv spreadsheet, a .md journal or a .json file."""
        if (kind := FORMATS.get(PurePath(path).suffix.lower())) is None:
            raise ValueError(f"{path} must end in one of {', '.join(FORMATS)}.")
        text = export_trip(await with_home_amounts(trip, trip["home"]["currency"]), kind)
        await asyncio.to_thread(write_bytes, path, text.encode())
        return f"Saved {path}."

    return save_trip
