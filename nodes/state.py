"""The state that the nodes share. Beside the messages it is plain JSON data."""

from operator import add
from typing import Annotated, Any, Literal

from langgraph.graph import MessagesState
from typing_extensions import TypedDict

from ..runtime.turn import Error, Step

Agent = Literal["trip_planner", "text_analysis", "tool_calling"]
Json = dict[str, Any]
Update = dict[str, Any]


class Words(TypedDict):
    agent: str
    text: str


class Plan(TypedDict, total=False):
    """What the router read in the message. The next turn reads it too, for follow-ups."""

    route: list[Agent]
    why: str
    refusal: Error
    """Why the message can have no answer."""
    answer: list[Json]
    """The facts that answer a plain question."""
    total: Json
    """What a story certainly cost, as a fact that the next message may build on."""
    call: Json
    """A tool call that needs no model to compose it."""
    edit: bool
    """The message is a command on the running trip."""
    done: bool
    """The message asked only something of memory."""
    about_trip: bool
    summary: bool
    calculation: bool


class Recalled(TypedDict):
    """The user's memory, as the router read it for this turn."""

    entries: dict[str, str]
    asked: int
    """How many of the message's first characters were a request to memory, which the router has met."""


class Output(MessagesState):
    """All but `messages` and `trip` describe this turn only."""

    routes: Annotated[list[Agent], add]
    augmented_prompts: Annotated[list[Words], add]
    replies: Annotated[list[Words], add]
    facts: Annotated[list[Json], add]
    errors: Annotated[list[Error], add]
    ledger: Json | None
    trip: Json | None


class State(Output):
    plan: Plan
    memory: Recalled
    trace: Annotated[list[Step], add]
    past_trips: Any
    model_calls: int
    outside_text: bool


ACCUMULATED = ("routes", "augmented_prompts", "replies", "facts", "errors", "trace")
