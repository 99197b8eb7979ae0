"""What the check reports."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .cells import Cell
from .claims import Claim
from .measures import show
from .terms import Term, level

Status = Literal["backed", "wrong", "unbacked"]


class Finding(NamedTuple):
    status: Status
    source: str
    right: Term | None = None
    """What belongs in the figure's place, if one reading is left."""

    @classmethod
    def at(cls, cell: Cell, claim: Claim, status: Status) -> "Finding":
        """That the words mean this cell."""
        return cls.instead(
            level(cell.column, frozenset([cell.at]), "", claim.kind == "percent"), False, status
        )

    @classmethod
    def instead(cls, term: Term, is_clear: bool = False, status: Status = "wrong") -> "Finding":
        value = "+" * (term.is_signed and term.value > 0) + show(term.value, term.unit)
        return cls(status, f"{term.source}{',' * bool(term.how)} is {value}", term if is_clear else None)


UNBACKED = Finding("unbacked", "no source gives it")


@dataclass(frozen=True, slots=True)
class Figure:
    text: str
    span: tuple[int, int]
    status: Status
    source: str
    """For people: where it came from, or what the sources give instead."""

    def as_json(self) -> dict[str, object]:
        return {"text": self.text, "span": list(self.span), "status": self.status, "source": self.source}


@dataclass(frozen=True, slots=True)
class Verdict:
    """The finding on one sentence, table row or line of code."""

    text: str
    """What may be shown: the original, repaired or marked if need be. Empty if it is withheld."""
    original: str
    problem: str | None = None
    """Why a figure is wrong or unbacked, with the right value, in words fit to tell the model."""
    figures: tuple[Figure, ...] = ()
    """The figures of `original`, with spans in the whole reply."""
    shown: tuple[Figure, ...] = ()
    """The figures of `text`, with spans in `text`."""
    withheld: bool = False
    """Whether the sentence, or a cell of the table row, may not be shown."""
    notice: str = ""
    """What to show in a withheld sentence's place, so that nothing goes in silence."""
