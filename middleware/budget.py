"""Fitting each request to the tokens that the model takes."""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse

from ..runtime.budget import count_tokens, fit, tool_tokens
from ..tools.definitions import definitions

Request = ModelRequest[Any]


class FitToBudget(AgentMiddleware[Any, Any]):
    """Cuts what is sent, never the thread. Tools get at most half. List it last."""

    def __init__(self, tokens: int | Callable[[], int]) -> None:
        self.tokens = tokens

    def wrap_model_call(self, request: Request, handler: Callable[[Request], Any]) -> ModelResponse[Any]:
        return handler(self._fitted(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[ModelResponse[Any]]]
    ) -> ModelResponse[Any]:
        return await handler(self._fitted(request))

    def _fitted(self, request: Request) -> Request:
        tokens = self.tokens() if callable(self.tokens) else self.tokens
        tools = definitions(request.tools, tokens // 2)
        room = tokens - tool_tokens(tools) - count_tokens(request.system_prompt or "")
        return request.override(tools=[*tools], messages=fit(request.messages, room))
