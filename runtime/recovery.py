"""What stands between a request and the model: LangChain's fallback and retry, and our own remedies."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import (
    AgentMiddleware,
    ModelFallbackMiddleware,
    ModelRequest,
    ModelResponse,
    ModelRetryMiddleware,
)
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.errors import GraphBubbleUp

from . import run
from .budget import MARGIN_TOKENS, fit, message_tokens, tool_tokens
from .failures import Failure, check_whole, diagnose
from .loop import on_shared_loop
from .providers import CAPS, Model, ModelFailed, wrapped
from .thinking import without_thinking
from .users import advice_for_user

ATTEMPTS = 3

Request = ModelRequest[Any]
Handler = Callable[[Request], Awaitable[ModelResponse[Any]]]


class PassingFault(ModelFailed):
    """The same request may well succeed in a moment."""


def resilience(models: Sequence[Model]) -> list[AgentMiddleware[Any, Any]]:
    """The middleware for a model and its fallbacks, outermost first. What fails in the end is ModelFailed."""
    spares = [model.client for model in models[1:]]
    fallback = [Fallback(*spares, fallback_on=(ModelFailed,))] if spares else []
    retry = ModelRetryMiddleware(
        max_retries=ATTEMPTS - 1, retry_on=(PassingFault,), on_failure="error", initial_delay=0.2
    )
    return [*fallback, retry, Recovery(models)]


class Fallback(ModelFallbackMiddleware[Any, Any]):
    """When every model fails, the advice is the first one's: that is the model which the user wants."""

    name = "ModelFallbackMiddleware"  # pyright: ignore  # so that the user's own replaces it

    async def awrap_model_call(self, request: Request, handler: Handler) -> ModelResponse[Any] | AIMessage:
        failures: list[ModelFailed] = []

        async def recorded(request: Request) -> ModelResponse[Any]:
            try:
                return await handler(request)
            except ModelFailed as failure:
                failures.append(failure)
                raise

        try:
            return await super().awrap_model_call(request, recorded)
        except ModelFailed:
            raise failures[0] from None


class Recovery(AgentMiddleware[Any, Any]):
    """Makes the call, mends a request that cannot succeed as it is, and words what failed."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.models = models

    async def awrap_model_call(self, request: Request, handler: Handler) -> ModelResponse[Any]:
        known = (model for model in self.models if model.client is request.model)
        model = next(known, None) or wrapped(request.model)
        request = await _within_its_size(request.override(model=model.client), model)
        cap, attempts = model.output_tokens, 0
        while True:
            await _wait_for(model)
            try:
                return await on_shared_loop(_attempt(model, cap, request, handler))
            except GraphBubbleUp:
                raise
            except Exception as error:
                failure, attempts = diagnose(error, model), attempts + 1
            failure = replace(failure, advice=advice_for_user(failure.advice))
            run.note("model", failure.advice)
            if failure.remedy in (None, "retry") or attempts == ATTEMPTS:
                raise self._raised(failure, model)
            request, cap = _mended(request, cap, failure, model)

    def _raised(self, failure: Failure, model: Model) -> ModelFailed:
        """A rate limit is waited for only by the last model: the others give way to their fallback."""
        has_fallback = any(model is each for each in self.models[:-1])
        if failure.remedy != "retry" or (failure.wait and has_fallback):
            return ModelFailed(failure.advice)
        model.busy_until = time.monotonic() + failure.wait
        return PassingFault(failure.advice)


async def _within_its_size(request: Request, model: Model) -> Request:
    """The request was fitted to an assumed size, and its server may now tell a smaller one."""
    if not model.is_unasked:
        return request
    await model.make_room(size := _size(request))
    if size <= model.prompt_tokens:
        return request
    tools = list(request.tools)
    while tool_tokens(tools) > model.prompt_tokens // 2:
        run.note("prompt", "The request had no room for one of its tools.")
        tools.pop()
    return _cut_to(model.prompt_tokens, request.override(tools=tools))


async def _wait_for(model: Model) -> None:
    if (seconds := model.busy_until - time.monotonic()) > 0:
        run.note("notice", f"Waiting {max(seconds, 1):.0f} s for the rate limit of {model.name}.")
        await asyncio.sleep(seconds)


async def _attempt(model: Model, cap: int, request: Request, handler: Handler) -> ModelResponse[Any]:
    started = time.perf_counter()
    response = await handler(request.override(model_settings=model.capped(cap) | request.model_settings))
    reply = next(message for message in response.result if isinstance(message, AIMessage))
    if isinstance(reply.content, str):
        reply.content = without_thinking(reply.content)
    may_call = bool(request.tools or request.response_format)
    check_whole(reply, model, may_call=may_call, is_json="response_format" in request.model_settings)
    calls = reply.tool_calls if may_call else []
    usage = reply.usage_metadata or {}
    run.note(
        "model",
        "called tools" if calls else "replied",
        model=model.name,
        calls=[call["name"] for call in calls],
        ms=round((time.perf_counter() - started) * 1000),
        tokens_in=usage.get("input_tokens"),
        tokens_out=usage.get("output_tokens"),
    )
    return response


def _mended(request: Request, cap: int, failure: Failure, model: Model) -> tuple[Request, int]:
    if failure.remedy == "tell":
        return request.override(messages=[*request.messages, HumanMessage(failure.mistake)]), cap
    if failure.remedy == "rename_cap":  # one of OpenAI's own models, under another name
        model.cap_setting = CAPS["ChatOpenAI"]
        return request, cap
    if failure.remedy == "shrink":
        return _cut_to(_size(request) // 2 + 200, request), cap * 2 // 3
    return request, max(cap, min(model.tokens - MARGIN_TOKENS - _size(request), cap * 3))


def _size(request: Request) -> int:
    messages = filter(None, [request.system_message, *request.messages])
    return tool_tokens(request.tools) + sum(map(message_tokens, messages))


def _cut_to(tokens: int, request: Request) -> Request:
    return request.override(messages=fit(request.messages, tokens - _size(request.override(messages=[]))))
