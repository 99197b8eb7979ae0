"""The state that the nodes share. Beside the messages it is plain JSON data."""

from operator import add
from typing import Annotated, Any, NotRequired

from langgraph.graph import MessagesState
from typing_extensions import TypedDict

from ..runtime.run import Error, Step
from ..tools.memory.remembering import MemoryPlan

Json = dict[str, Any]
Update = dict[str, Any]


class Words(TypedDict):
    agent: str
    text: str


class Topic(TypedDict, total=False):
    """What a turn leaves for a follow-up to build on."""

    fact: Json
    """What "that" stands for."""
    call: Json
    """The tool call that code composed."""
    trip: bool
    """The turn was about the trip."""


class Plan(TypedDict, total=False):
    """What the router decided, with what it parsed on the way."""

    route: list[str]
    why: str
    refusal: str
    """Why the message can have no answer."""
    memory: MemoryPlan
    edit: Json
    """A command on the running trip."""
    story: Json
    """Code's reading of a told trip."""
    request: str
    """What is asked for in words, such as a recap."""
    after: Topic | None
    """What the last turn left. None where the caller keeps the conversation, and so has not sent it."""


class Recalled(TypedDict):
    settings: dict[str, str]
    has_notes: bool
    """The notes themselves stay in the store, so that no thread holds one that was forgotten."""


class Output(MessagesState):
    """All but `messages` and `trip` describe this turn only."""

    routes: Annotated[list[str], add]
    augmented_prompts: Annotated[list[Words], add]
    replies: Annotated[list[Words], add]
    facts: Annotated[list[Json], add]
    figures: Annotated[list[Json], add]
    errors: Annotated[list[Error], add]
    ledger: Json | None
    trip: Json | None
    structured_response: NotRequired[Any]


class State(Output):
    plan: Plan
    topic: Topic
    recalled: Recalled
    trace: Annotated[list[Step], add]
    worded: Annotated[list[list[int]], add]
    """The spans of the answer that a model wrote. The rest is code's, and can back a later figure."""
    past_trips: Any
    outside_text: bool


ACCUMULATED = ("routes", "augmented_prompts", "replies", "facts", "figures", "errors", "trace", "worded")
