"""Approval for every tool that is not marked read-only, however late the tool was added."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import ExtendedModelResponse, PrivateStateAttr
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool
from langgraph.runtime import Runtime
from langgraph.types import Command

from ..runtime.run import Trust
from ..tools.approval import ask_approval, describe_call, needs_approval
from ..tools.gate import refused
from ..tools.trust import trust_in

Request = ModelRequest[Any]


class ApprovalState(AgentState[Any]):
    to_approve: NotRequired[Annotated[list[str], PrivateStateAttr]]
    """The ids of the calls. They are chosen before the pause, so a resumed run cannot choose again."""
    cards: NotRequired[Annotated[dict[str, str], PrivateStateAttr]]
    """What the user is shown of each."""
    approved: NotRequired[Annotated[list[str], PrivateStateAttr]]
    """The ids of the calls approved so far. If the run is cut short, they may have taken effect."""


class Approval(AgentMiddleware[ApprovalState, Any]):
    """Pauses once for all the calls in a reply that need approval. List it before `NumberCheck`."""

    state_schema = ApprovalState

    def wrap_model_call(
        self, request: Request, handler: Callable[[Request], ModelResponse[Any]]
    ) -> ExtendedModelResponse[Any]:
        return self._with_requests(request, handler(request))

    async def awrap_model_call(
        self, request: Request, handler: Callable[[Request], Awaitable[ModelResponse[Any]]]
    ) -> ExtendedModelResponse[Any]:
        response = await handler(request)
        if _calling(response):
            return await asyncio.to_thread(self._with_requests, request, response)
        return self._with_requests(request, response)

    def trust(self, request: Request, toolbox: Mapping[str, BaseTool]) -> Trust:
        return trust_in(request.state["messages"], toolbox)

    def _with_requests(self, request: Request, response: ModelResponse[Any]) -> ExtendedModelResponse[Any]:
        asked = {}
        if reply := _calling(response):
            toolbox = {tool.name: tool for tool in request.tools if isinstance(tool, BaseTool)}
            trust, findings = self.trust(request, toolbox), reply.response_metadata.get("findings", {})
            asked = {
                call["id"]: describe_call(tool, call["args"], findings.get(call["id"], ()))
                for call in reply.tool_calls
                if (tool := toolbox.get(call["name"])) and needs_approval(tool, call["args"], trust)
            }
        return ExtendedModelResponse(response, Command(update={"to_approve": list(asked), "cards": asked}))

    def after_model(self, state: ApprovalState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        if not (asked := state.get("to_approve")):
            return None
        reply = next(each for each in reversed(state["messages"]) if isinstance(each, AIMessage))
        calls = {call["id"] or "": call for call in reply.tool_calls if call["id"] in asked}
        cards = state.get("cards", {})
        whys = ask_approval([(call["name"], call["args"], cards.get(key, "")) for key, call in calls.items()])
        refusals = dict(zip(calls, whys, strict=True))
        answers = [refused(why).as_message(calls[key]) for key, why in refusals.items() if why]
        approved = [*state.get("approved", ()), *(key for key, why in refusals.items() if not why)]
        return {"messages": answers, "to_approve": [], "approved": approved}

    async def aafter_model(self, state: ApprovalState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        return self.after_model(state, runtime)


def _calling(response: ModelResponse[Any]) -> AIMessage | None:
    return next((each for each in response.result if isinstance(each, AIMessage) and each.tool_calls), None)
