"""What stands between a request and the model: LangChain's fallback and retry, and our own remedies."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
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
from .failures import BadCall, EmptyReply, Failure, diagnose, was_cut_off
from .loop import on_shared_loop
from .providers import Model, ModelFailed, wrapped

ATTEMPTS = 3

Request = ModelRequest[Any]
Handler = Callable[[Request], Awaitable[ModelResponse[Any]]]


class PassingFault(ModelFailed):
    """The same request may well succeed in a moment."""


def resilience(models: Sequence[Model]) -> list[AgentMiddleware[Any, Any]]:
    """The middleware for a model and its fallbacks, outermost first. What fails in the end is ModelFailed."""
    spares = [model.client for model in models[1:]]
    fallback = [ModelFallbackMiddleware(*spares, fallback_on=(ModelFailed,))] if spares else []
    retry = ModelRetryMiddleware(
        max_retries=ATTEMPTS - 1, retry_on=(PassingFault,), on_failure="error", initial_delay=0.2
    )
    return [*fallback, retry, Recovery(models)]


class Recovery(AgentMiddleware[Any, Any]):
    """Makes the call, mends a request that cannot succeed as it is, and words what failed."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.models = models

    async def awrap_model_call(self, request: Request, handler: Handler) -> ModelResponse[Any]:
        known = (model for model in self.models if model.client is request.model)
        model = next(known, None) or wrapped(request.model)
        cap, attempts = model.output_tokens, 0
        while True:
            await _wait_for(model)
            try:
                return await on_shared_loop(_attempt(model, cap, request, handler))
            except GraphBubbleUp:
                raise
            except Exception as error:
                failure, attempts = diagnose(error, model), attempts + 1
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


async def _wait_for(model: Model) -> None:
    if (seconds := model.busy_until - time.monotonic()) > 0:
        run.note("notice", f"Waiting {max(seconds, 1):.0f} s for the rate limit of {model.name}.")
        await asyncio.sleep(seconds)


async def _attempt(model: Model, cap: int, request: Request, handler: Handler) -> ModelResponse[Any]:
    started = time.perf_counter()
    response = await handler(request.override(model_settings=model.capped(cap) | request.model_settings))
    reply = next(message for message in response.result if isinstance(message, AIMessage))
    calls = reply.tool_calls if request.tools or request.response_format else []
    # LangChain closes a cut call's JSON, and half a file would pass for a whole one.
    if was_cut_off(reply) and (calls or reply.invalid_tool_calls):
        raise EmptyReply
    if reply.invalid_tool_calls and not calls:
        raise BadCall(f"The arguments for {reply.invalid_tool_calls[0]['name']} were not valid JSON.")
    if not reply.text.strip() and not calls:
        raise EmptyReply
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
    fixed = tool_tokens(request.tools) + sum(map(message_tokens, filter(None, [request.system_message])))
    size = fixed + sum(map(message_tokens, request.messages))
    if failure.remedy == "shrink":
        return request.override(messages=fit(request.messages, size // 2 + 200 - fixed)), cap * 2 // 3
    return request, max(cap, min(model.tokens - MARGIN_TOKENS - size, cap * 3))
