"""The running trip: what stories add up to over a conversation, and the operations on it."""

from .commands import read_edit
from .edits import Edit
from .export import export_trip
from .people import group_of, people_named
from .record import with_recap
from .wording import HINT, trip_totals

__all__ = [
    "HINT",
    "Edit",
    "export_trip",
    "group_of",
    "people_named",
    "read_edit",
    "trip_totals",
    "with_recap",
]
