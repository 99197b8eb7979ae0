"""The operations on a trip. Commands, the model's tool calls and the web page all come to these."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

Amount = Annotated[Decimal, Field(gt=-(10**15), lt=10**15, decimal_places=12)]
Positive = Annotated[Amount, Field(gt=0)]
Size = Annotated[Amount, Field(ge=0)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=160)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Category = Literal["transport", "lodging", "food", "activities", "other"]
Format = Literal["csv", "json", "markdown"]
Shares = Annotated[dict[Name, Size | None], Field(max_length=1000)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Pointing(_Strict):
    """An operation on the entries with these ids, or on those that words point at: "yesterday's taxi"."""

    ids: tuple[int, ...] = ()
    target: Words = ""


class Details(_Strict):
    """What can be said of an entry besides its amount. None is unsaid."""

    unit: Words = ""
    """A currency or a unit of length, as a code or in words. A bare "$" is settled against the trip."""
    times: Positive | None = None
    label: Words | None = None
    day: Words | None = None
    """An ISO date, or words such as "yesterday"."""
    category: Category | None = None
    payer: Name | Literal[""] | None = None
    shares: Shares | None = None
    """Who shares it; empty for the whole group. Those with no figure share what is left equally."""
    by: Literal["parts", "percent", "amount"] = "parts"


class Add(Details):
    op: Literal["add"] = "add"
    amount: Amount


class Correct(Pointing, Details):
    op: Literal["correct"] = "correct"
    amount: Amount | None = None
    per: Literal["each", "all", "more", "less"] | None = None
    """How the amount is meant. It must be said for an entry such as 3 × $90."""
    counted: bool | None = None


class Remove(Pointing):
    op: Literal["remove"] = "remove"


class Confirm(Pointing):
    op: Literal["confirm"] = "confirm"


class Repay(_Strict):
    op: Literal["repay"] = "repay"
    payer: Name
    payee: Name
    amount: Positive
    unit: Words = ""


class Group(_Strict):
    """Who shares the costs: just these people, or these as well as the others, or this many."""

    op: Literal["group"] = "group"
    people: tuple[Name, ...] = ()
    joining: bool = False
    ways: int | None = None


class Identify(_Strict):
    """The user is the person of this name, as in an imported file."""

    op: Literal["identify"] = "identify"
    name: Name


class Budget(_Strict):
    op: Literal["budget"] = "budget"
    amount: Size
    """Zero for no budget."""
    unit: Words = ""


class Currency(_Strict):
    """What a price with no currency is in, from now on."""

    op: Literal["currency"] = "currency"
    unit: Words


class Undo(_Strict):
    op: Literal["undo"] = "undo"


class Tell(_Strict):
    """New spending, told beside a command."""

    op: Literal["tell"] = "tell"
    text: Annotated[str, StringConstraints(max_length=4000)]


class Import(_Strict):
    op: Literal["import"] = "import"
    path: Words
    period: Words = ""
    rows: tuple[int, ...] = Field(default=(), max_length=5000)
    """The ids of the file's entries that the user ticked; none for all."""


class Query(Pointing):
    op: Literal["query"] = "query"
    what: Literal[
        "total", "list", "day", "category", "payer", "split", "settle", "budget", "export", "report"
    ]
    kind: Literal["money", "length"] | None = None
    unit: Words = ""
    """The currency or the unit of length to answer in."""
    ways: int | None = None
    format: Format | None = None
    person: Name = "me"
    """Whose reimbursement report it is."""
    rate: Positive | None = None
    rate_unit: Words = ""
    rate_per: Literal["mile", "kilometer"] = "mile"


class Shelve(_Strict):
    op: Literal["shelve"] = "shelve"
    action: Literal["start", "rename", "reopen", "list"]
    name: Words = ""


class Answer(Pointing):
    """The reply to the question that waits. To "which one?" it is `yes`, with the entries."""

    op: Literal["answer"] = "answer"
    reply: Literal["yes", "no", "each", "all", "cancel"]


class Thanks(_Strict):
    """It changes nothing, and keeps the talk on the trip, so that "undo" still applies."""

    op: Literal["thanks"] = "thanks"


Change = Add | Correct | Remove | Confirm | Repay | Group | Identify | Budget | Currency | Undo
Operation = Change | Tell | Import | Query | Shelve | Answer | Thanks


class Edit(_Strict):
    """What one message asks of the trip."""

    operations: tuple[Annotated[Operation, Field(discriminator="op")], ...] = Field(
        min_length=1, max_length=100
    )
    exact: bool = True
    """False if a part of the message is only code's best reading, so that a model had better read it."""

    @property
    def changes(self) -> bool:
        return not all(isinstance(operation, Query | Thanks) for operation in self.operations)

    def as_json(self) -> dict[str, Any]:
        return {"operations": [as_json(operation) for operation in self.operations], "exact": self.exact}

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Raises ValueError, with a sentence that names the first fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"][2:] or fault["loc"])) or "the edit"
            raise ValueError(f"That is no valid change to the trip. {place}: {fault['msg']}.") from None


def as_json(operation: Operation) -> dict[str, Any]:
    return {"op": operation.op} | operation.model_dump(mode="json", exclude_defaults=True)


def from_json(data: object) -> Any:
    """The one operation that `as_json` wrote."""
    return Edit.from_json({"operations": [data]}).operations[0]
