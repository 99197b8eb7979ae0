"""The number check as one line in an agent: `create_agent(model, tools, middleware=[NumberCheck()])`."""

import json
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from dataclasses import replace
from typing import Annotated, Any, NotRequired
from uuid import uuid4

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import ExtendedModelResponse, OmitFromInput
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.messages.tool import tool_call_chunk
from langgraph.graph.message import push_message
from langgraph.types import Command

from ..quantities.check import Evidence, check_arguments
from ..runtime.sources import evidence_in
from ..runtime.speech import Speech, heard_only_by, reads_chunks

Request = ModelRequest[Any]


class FiguresState(AgentState[Any]):
    figures: NotRequired[Annotated[list[dict[str, Any]], OmitFromInput]]
    """Each figure of the latest reply: its `text`, `span`, `status` and `source`."""


class NumberCheck(AgentMiddleware[FiguresState, Any]):
    """Checks each figure that the model writes against the conversation, before anyone can read it.

    A wrong figure is repaired, or else the model is told why and writes once more, or else its sentence
    gives way to a notice. One with no source is marked. What is amiss in a tool call's arguments is listed
    under the call's id in the reply's `response_metadata["findings"]`.
    """

    state_schema = FiguresState

    def wrap_model_call(
        self, request: Request, handler: Callable[[Request], ModelResponse[Any]]
    ) -> ExtendedModelResponse[Any]:
        speech = self.speech(request, reply_id := str(uuid4()))
        while True:
            with heard_only_by(speech):
                response = handler(request)
            if not (objection := speech.finish(_reply_in(response))):
                return self._checked(response, speech, reply_id)
            request = request.override(messages=[*request.messages, *objection])

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[ModelResponse[Any]]]
    ) -> ExtendedModelResponse[Any]:
        speech = self.speech(request, reply_id := str(uuid4()))
        while True:
            with heard_only_by(speech):
                response = await handler(request)
            if not (objection := speech.finish(_reply_in(response))):
                return self._checked(response, speech, reply_id)
            request = request.override(messages=[*request.messages, *objection])

    def speech(self, request: Request, reply_id: str) -> Speech:
        """What the reply is checked against, and where its sentences go as they pass."""
        messages = [*filter(None, [request.system_message]), *request.state["messages"]]
        return Speech(evidence_in(messages), _Stream(reply_id) if reads_chunks() else None)

    def _checked(
        self, response: ModelResponse[Any], speech: Speech, reply_id: str
    ) -> ExtendedModelResponse[Any]:
        raw = _reply_in(response)
        report = speech.report() | {"findings": _findings(raw, speech.evidence)}
        update = {
            "content": _with_text(raw, speech.text),
            "response_metadata": raw.response_metadata | report,
        }
        reply = raw.model_copy(update=update)
        if isinstance(speech.say, _Stream):
            reply.id = reply_id
            speech.say.end(reply)
        result = [reply if message is raw else message for message in response.result]
        return ExtendedModelResponse(
            replace(response, result=result), Command(update={"figures": report["figures"]})
        )


class _Stream:
    """Sends checked sentences to the `messages` stream, as chunks of one message."""

    def __init__(self, reply_id: str) -> None:
        self.reply_id = reply_id
        self.node = copy_context()  # while the model is called, the run's stream is taken off the context

    def __call__(self, text: str) -> None:
        self._push(AIMessageChunk(content=text, id=self.reply_id))

    def end(self, reply: AIMessage) -> None:
        calls = [
            tool_call_chunk(name=call["name"], args=json.dumps(call["args"]), id=call["id"], index=at)
            for at, call in enumerate(reply.tool_calls)
        ]
        rest = {"tool_call_chunks": calls, "usage_metadata": reply.usage_metadata, "chunk_position": "last"}
        self._push(AIMessageChunk(content="", id=self.reply_id, **rest))

    def _push(self, chunk: AIMessageChunk) -> None:
        self.node.copy().run(push_message, chunk, state_key=None)


def _reply_in(response: ModelResponse[Any]) -> AIMessage:
    return next(message for message in response.result if isinstance(message, AIMessage))


def _with_text(reply: AIMessage, text: str) -> Any:
    """The reply's content with other words. Its other blocks, such as signed reasoning, stay as they are."""
    if text == reply.text or isinstance(reply.content, str):
        return reply.content if text == reply.text else text
    is_text = [isinstance(block, str) or block.get("type") == "text" for block in reply.content]
    others = [block for block, is_words in zip(reply.content, is_text, strict=True) if not is_words]
    at = is_text.index(True) if True in is_text else len(others)
    return [*others[:at], *([{"type": "text", "text": text}] if text else []), *others[at:]]


def _findings(reply: AIMessage, evidence: Evidence) -> dict[str, list[str]]:
    faults = {call["id"] or "": check_arguments(call["args"], evidence) for call in reply.tool_calls}
    return {
        call: [f"Check: {each.text} is {each.status}. {each.source}".strip() for each in figures]
        for call, figures in faults.items()
        if figures
    }
