"""All that a user may ask of the LangGraph API. What is not listed here is refused.

The API also lets a caller write the state, jump to a node, set the run's config, name a webhook and read the
store. Each of those could plant a fact, skip an approval or reach another user's data.
"""

import re
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ...runtime.context import Context
from ..server.asgi import THREAD, UUID

Json = dict[str, Any]
SERVERS_OWN = re.compile(r"owner$|created_by$|(run|thread|assistant|user)_id$|langgraph|checkpoint|ls_|_")


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Clients send the options that they do not use as null, or empty."""
        is_object = isinstance(given, dict)
        return {key: value for key, value in given.items() if value not in (None, {})} if is_object else given


class Labelled(Closed):
    metadata: Json = {}

    @field_validator("metadata")
    @classmethod
    def _own_labels(cls, metadata: Json) -> Json:
        if taken := next(filter(SERVERS_OWN.match, metadata), None):
            raise ValueError(f"{taken} is set by the server")
        return metadata


class NewThread(Labelled):
    thread_id: str | None = Field(None, pattern=f"^{UUID}$")
    if_exists: Literal["raise", "do_nothing"] = "raise"


class Operations(Closed):
    operations: list[Any] = []
    """On the trip. The graph validates them."""


class Message(Closed):
    """The user's own words. An answer or a tool's result would be taken for something that code checked."""

    role: Literal["user", "human"] = "user"
    type: Literal["user", "human"] = Field("human", exclude=True)
    content: str | list[str | Json]
    id: str | None = None
    name: str | None = None
    additional_kwargs: Operations | None = None


class Input(Closed):
    messages: list[Message] = Field(min_length=1)


class Resume(Closed):
    resume: Json


class Preferences(Context):
    model_config = ConfigDict(extra="forbid")


class Run(Labelled):
    assistant_id: str
    input: Input | None = None
    command: Resume | None = None
    context: Preferences | None = None
    stream_mode: str | list[str] | None = None
    stream_subgraphs: bool | None = None
    stream_resumable: bool | None = None
    on_disconnect: Literal["cancel", "continue"] | None = None
    on_completion: Literal["delete", "keep"] | None = None
    if_not_exists: Literal["create", "reject"] | None = None
    multitask_strategy: Literal["reject"] = "reject"

    @model_validator(mode="after")
    def _one_start(self) -> Self:
        if (self.input is None) == (self.command is None):
            raise ValueError("a run takes either input.messages or command.resume")
        # Only the fields that are set are passed on, and these are needed.
        self.model_fields_set.add("multitask_strategy")
        for message in self.input.messages if self.input else ():
            message.model_fields_set.add("role")
        return self


class Checkpoint(BaseModel):
    """The servers copy whatever else is here into the config, so it is dropped."""

    checkpoint_id: str | None = None
    checkpoint_ns: str | None = None


class Before(Checkpoint):
    configurable: Checkpoint | None = None


class History(Closed):
    limit: int | None = None
    before: str | Before | None = None
    metadata: Json | None = None
    checkpoint: Checkpoint | None = None


class Search(BaseModel):
    """Any filter will do, since the server adds the owner's."""

    model_config = ConfigDict(extra="allow")


ROUTES: list[tuple[str, type[BaseModel] | None]] = [
    (f"POST ({THREAD})?/runs(/stream|/wait)?", Run),
    ("POST /threads", NewThread),
    ("POST /(threads|assistants)/(search|count)", Search),
    (f"PATCH {THREAD}", Labelled),
    (f"POST {THREAD}/history", History),
    (f"GET {THREAD}(/state(/{UUID})?|/history|/runs(/{UUID}(/join|/stream)?)?)?", None),
    (f"POST {THREAD}/runs/{UUID}/cancel", None),
    (f"DELETE {THREAD}", None),
    (f"GET /(info|assistants/{UUID}(/graph|/schemas|/subgraphs)?)", None),
]
