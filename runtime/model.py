"""The one way to call a model: within budget, retried where that helps, and checked before it is heard."""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.callbacks import BaseCallbackManager
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.runnables import Runnable
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.utils.json import parse_json_markdown

from ..quantities.check import Evidence
from .budget import MARGIN_TOKENS, OUTPUT_TOKENS, count_tokens, fit, message_tokens, prompt_tokens
from .failures import EmptyReply, Remedy, diagnose
from .loop import on_shared_loop
from .providers import ADD_A_KEY, Model, ModelFailed, candidates, connect, has_model
from .settings import ModelSettings
from .speech import Speech
from .turn import Turn, current_turn

__all__ = ["BadJson", "ModelFailed", "extract", "has_model", "write"]

CALLS_A_TURN = 12
ATTEMPTS = 3


class BadJson(ModelFailed):
    """The model was asked for JSON and wrote something else."""


@dataclass(frozen=True)
class Request:
    messages: Sequence[BaseMessage]
    tools: Sequence[dict[str, Any]] = ()
    schema: dict[str, Any] | None = None
    cap: int = OUTPUT_TOKENS

    @property
    def overhead(self) -> int:
        extras = self.tools or self.schema
        return count_tokens(json.dumps(extras)) if extras else 0

    def within(self, tokens: int) -> "Request":
        return replace(self, messages=fit(self.messages, tokens - self.overhead))

    def after(self, remedy: Remedy) -> "Request":
        size = sum(map(message_tokens, self.messages)) + self.overhead
        if remedy == "shrink":
            return replace(self.within(size // 2 + 200), cap=self.cap * 2 // 3)
        if remedy == "widen":
            room = ModelSettings.current().request_tokens - MARGIN_TOKENS - size
            return replace(self, cap=max(self.cap, min(room, self.cap * 3)))
        return self


async def write(
    messages: Sequence[BaseMessage],
    *,
    evidence: Evidence | None = None,
    tools: Sequence[dict[str, Any]] = (),
    speak: bool = True,
) -> AIMessage:
    """Get the model's reply, with any figure that does not follow from `evidence` repaired or dropped.

    Unless `speak` is off, it is said as it comes. Its `response_metadata` says whether a sentence was
    `dropped`, and whether it was `cut_off` at the output limit.
    """
    speech = Speech(current_turn(), evidence, aloud=speak, may_call=bool(tools))
    raw = await _ask(Request(messages, tools), speech)
    if speak and _was_cut_off(raw) and not raw.tool_calls:
        current_turn().say_paragraph("(The reply stops here, at the model's output limit.)")
    return AIMessage(
        speech.text,
        tool_calls=raw.tool_calls,
        invalid_tool_calls=raw.invalid_tool_calls,
        response_metadata={"dropped": speech.dropped, "cut_off": _was_cut_off(raw)},
    )


async def extract(messages: Sequence[BaseMessage], schema: dict[str, Any]) -> Any:
    """Get JSON shaped by a JSON schema. Not every server enforces it, so callers validate."""
    raw = await _ask(Request(messages, schema=_without_patterns(schema)), None)
    try:
        return parse_json_markdown(raw.text, parser=json.loads)
    except ValueError:
        raise BadJson("The model's reply was not valid JSON; try again, or choose another model.") from None


def _without_patterns(schema: Any) -> Any:
    r"""One pattern that llama.cpp cannot compile, such as \S+, makes it silently ignore the whole schema."""
    if isinstance(schema, list):
        return [_without_patterns(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: each for key, each in schema.items() if key != "pattern" or not isinstance(each, str)}
    return {key: _without_patterns(each) for key, each in kept.items()}


async def _ask(request: Request, speech: Speech | None) -> AIMessage:
    """Try the model, then its fallback. If both fail, the first one's advice is the one to act on."""
    turn, models, advice = current_turn(), candidates(), []
    for model in models:
        try:
            work = _persist(await connect(model), request, speech, turn, patient=model is models[-1])
            return await on_shared_loop(work)
        except ModelFailed as failure:
            advice.append(str(failure))
            turn.note("model", str(failure))
    raise ModelFailed(advice[0] if advice else ADD_A_KEY)


async def _persist(
    model: Model, request: Request, speech: Speech | None, turn: Turn, patient: bool
) -> AIMessage:
    request, attempts = request.within(prompt_tokens()), 0
    while turn.model_calls < CALLS_A_TURN:
        turn.model_calls += 1
        attempts += 1
        try:
            with _unheard():
                return await _attempt(model, request, speech, turn)
        except Exception as error:
            failure = diagnose(error, model)
        if not failure.remedy or attempts == ATTEMPTS or (failure.wait >= 1 and not patient):
            raise ModelFailed(failure.advice)
        if failure.wait >= 1:
            turn.note("notice", f"Waiting {failure.wait:.0f} s for the rate limit of {model.name}.")
        else:
            turn.note("model", f"Trying again after: {failure.advice}")
        await asyncio.sleep(failure.wait)
        request = request.after(failure.remedy)
    raise ModelFailed(f"I stopped at the limit of {CALLS_A_TURN} model calls a turn; ask for less at once.")


async def _attempt(model: Model, request: Request, speech: Speech | None, turn: Turn) -> AIMessage:
    started = time.perf_counter()
    client, options = _prepare(model, request)
    if speech:
        speech.start()
    async with asyncio.timeout(ModelSettings.current().model_timeout) as deadline:
        if speech and speech.aloud and turn.streaming:
            reply = await _stream(client, request, options, speech, deadline)
        else:
            reply = await client.ainvoke(list(request.messages), **options)
            if speech and not reply.tool_calls:
                speech.hear(reply.text)
    calls = [*reply.tool_calls, *reply.invalid_tool_calls]
    if not reply.text.strip() and not (calls and request.tools):
        raise EmptyReply
    if speech and not calls:
        speech.finish()
    usage = reply.usage_metadata or {}
    turn.note(
        "model",
        speech.text.strip() if speech else "(structured reply)",
        model=model.name,
        calls=[call["name"] for call in calls],
        ms=round((time.perf_counter() - started) * 1000),
        tokens_in=usage.get("input_tokens"),
        tokens_out=usage.get("output_tokens"),
    )
    return reply


async def _stream(
    client: Runnable[Any, Any],
    request: Request,
    options: dict[str, Any],
    speech: Speech,
    deadline: asyncio.Timeout,
) -> AIMessage:
    chunks: list[AIMessageChunk] = []
    patience, clock = ModelSettings.current().model_timeout, asyncio.get_running_loop().time
    async for chunk in client.astream(list(request.messages), **options):
        deadline.reschedule(clock() + patience)
        chunks.append(chunk)
        speech.hear(chunk.text)
    if len(chunks) == 1:  # a model that cannot stream yields its whole message
        return chunks[0]
    reply = add_ai_message_chunks(*chunks)
    if reply.tool_calls and _was_cut_off(reply):
        raise EmptyReply  # LangChain would close the broken JSON, and half a file would pass for a whole one
    return reply


def _prepare(model: Model, request: Request) -> tuple[Runnable[Any, Any], dict[str, Any]]:
    options: dict[str, Any] = {"max_completion_tokens": request.cap} if model.key_variable else {}
    if request.schema:
        shape = {"name": "reply", "schema": request.schema, "strict": _is_strict(request.schema)}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    return model.client.bind_tools(request.tools) if request.tools else model.client, options


def _is_strict(schema: Any) -> bool:
    """Providers enforce a schema only if each object in it is closed and requires all its fields."""
    if isinstance(schema, list):
        return all(map(_is_strict, schema))
    if not isinstance(schema, dict):
        return True
    closed = schema.get("additionalProperties") is False
    complete = set(schema.get("required", ())) == set(schema.get("properties", ()))
    return (schema.get("type") != "object" or (closed and complete)) and _is_strict(list(schema.values()))


def _was_cut_off(reply: AIMessage) -> bool:
    metadata = reply.response_metadata
    return metadata.get("finish_reason") == "length" or metadata.get("status") == "incomplete"


def is_listener(handler: object) -> bool:
    """Whether a callback handler streams tokens to the caller, where a tracer only records them."""
    return hasattr(handler, "tap_output_aiter")


@contextmanager
def _unheard() -> Iterator[None]:
    """Keep the run's tracers, and leave out whatever would stream unchecked tokens.

    Passing callbacks to the call is not enough: a model with tools bound merges the run's own back in.
    """
    config = var_child_runnable_config.get() or {}
    callbacks = config.get("callbacks")
    if tracers := isinstance(callbacks, BaseCallbackManager) and callbacks.copy():
        for handler in filter(is_listener, list(tracers.handlers)):
            tracers.remove_handler(handler)
    token = var_child_runnable_config.set({**config, "callbacks": tracers or []})
    try:
        yield
    finally:
        var_child_runnable_config.reset(token)
