"""The running trip: what stories add up to over a conversation, and the commands on it."""

from .commands import read_edit
from .edits import Edit
from .export import export_trip
from .record import with_recap
from .wording import trip_totals

__all__ = ["Edit", "export_trip", "read_edit", "trip_totals", "with_recap"]
