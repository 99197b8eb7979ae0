"""A fact: something that code computed or looked up, in words and as a value."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fact:
    source: str
    """The tool that produced it."""
    text: str
    """One line that a person can read as it stands."""
    value: str | None = None
    """An unrounded decimal (25 for 25%), an ISO date or date-time, or an offset such as +05:45."""
    unit: str | None = None
    """An ISO currency code, a pint unit, a time zone, "percent", "date" or "utc_offset"."""
    credit: str = ""
    """A line that code prints under the answer, whatever the model writes: place, source, a rate's date."""

    def as_json(self) -> dict[str, str | None]:
        return {"source": self.source, "text": self.text, "value": self.value, "unit": self.unit}


class Unanswerable(ValueError):
    """The question was understood and has no answer. The message tells the user why."""
