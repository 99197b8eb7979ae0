"""The model-and-tools loop: LangChain's agent, with the checked model call and the tool gate put in."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from itertools import takewhile
from typing import Any, NotRequired

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse, hook_config
from langchain.agents.middleware.types import ExtendedModelResponse, ToolCallRequest
from langchain_core.language_models import ParrotFakeChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolCall, ToolMessage
from langgraph.pregel import Pregel
from langgraph.runtime import Runtime
from langgraph.types import Command

from ..quantities.check import Evidence, unsourced
from ..runtime.json_tools import write_with_tools
from ..runtime.model import ModelFailed
from ..runtime.speech import speak
from ..runtime.turn import current_turn
from ..tools.approval import ask_approval, needs_approval
from ..tools.catalogue import definitions
from ..tools.gate import failed, refused, run_tool
from ..tools.results import ToolResult
from ..tools.traits import traits_of
from . import prompts
from .job import Job, current_job, results_in


class LoopState(AgentState[Any]):
    progress: NotRequired[dict[str, Any]]
    """The turn so far. A paused node restarts from its top, and finds it here."""
    to_approve: NotRequired[list[str]]
    """Ids of the calls that need approval. Decided once, so that a resumed run cannot decide otherwise."""
    incomplete: NotRequired[bool]
    """The model's words are missing or were cut, so code must say the facts."""
    failure: NotRequired[str]


class Approval(AgentMiddleware[LoopState, Any]):
    """Pauses once for all the calls in a reply that need approval."""

    state_schema = LoopState

    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: LoopState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        reply = state["messages"][-1]
        if not isinstance(reply, AIMessage):
            return None
        if reply.invalid_tool_calls and not reply.tool_calls:
            return {"jump_to": "model"}  # which is told what was wrong with them
        calls = [call for call in reply.tool_calls if call["id"] in state.get("to_approve", ())]
        asked = [(call["name"], call["args"]) for call in calls]
        refusals = ask_approval(asked, current_job.get().toolbox) if calls else []
        answers = [_message(call, refused(why)) for call, why in zip(calls, refusals, strict=True) if why]
        return {"messages": answers} if answers else None


class Checked(AgentMiddleware[LoopState, Any]):
    """Replaces the agent's model call with the checked one, and sends its tool calls through the gate."""

    state_schema = LoopState

    async def awrap_model_call(self, request: ModelRequest[Any], handler: Any) -> ExtendedModelResponse[Any]:
        turn, job = current_turn(), current_job.get()
        _catch_up(request.state)
        update: dict[str, Any] = {}
        try:
            reply = _show_results(request.messages) or await _reply(job, request.messages)
        except ModelFailed as failure:
            reply, update = AIMessage(""), {"failure": str(failure), "incomplete": True}
        if _asks_again(reply, request.messages):
            reply = AIMessage("")
        if reply.response_metadata.get("dropped"):
            update["incomplete"] = True
        known = [call for call in reply.tool_calls if call["name"] in job.toolbox]
        update["to_approve"] = [
            each["id"] for each in known if needs_approval(job.toolbox[each["name"]], each["args"])
        ]
        update["progress"] = turn.progress()
        # Its words have been said already, and a subgraph's stream would say them again.
        return ExtendedModelResponse(
            ModelResponse([reply.model_copy(update={"content": ""})]), Command(update=update)
        )

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Any]]
    ) -> ToolMessage:
        call, job = request.tool_call, current_job.get()
        _catch_up(request.state)
        if (tool := job.toolbox.get(call["name"])) is None:
            return _message(call, failed(f"{call['name']} is not a tool here; look for one with find_tools."))
        # Only LangGraph's own handler can fill in a tool's `runtime` or `store` argument.
        invoke = (lambda: handler(request.override(tool=tool))) if tool._injected_args_keys else None
        place = f"{len(request.state['messages'])}:{call['id']}"  # some models use an id again
        async with nullcontext() if traits_of(tool).read_only else job.changing:
            return _message(call, await run_tool(tool, call["args"], invoke, place))


def build_agent() -> Pregel[Any, Any, Any, Any]:
    # `Checked` chooses the model and the tools for each call, so the model given here is never asked.
    return create_agent(ParrotFakeChatModel(), middleware=[Checked(), Approval()], name="loop")


def _catch_up(state: Any) -> None:
    turn, toolbox = current_turn(), current_job.get().toolbox
    turn.resume(state.get("progress"))
    for name, result in results_in(state["messages"]):
        if name in toolbox and (described := traits_of(toolbox[name])):
            turn.outside_text |= not described.pure
            if described.lists_links and not result.error and result.content not in turn.trusted_text:
                turn.trusted_text += f"\n{result.content}"


def _asks_again(reply: AIMessage, steps: Sequence[BaseMessage]) -> bool:
    """Whether the model repeats a call that was refused. No means no, so that ends the loop."""
    noes = {
        each.tool_call_id
        for each in steps
        if isinstance(each, ToolMessage) and (each.artifact or {}).get("refused")
    }
    made = (call for each in steps if isinstance(each, AIMessage) for call in each.tool_calls)
    barred = [(call["name"], call["args"]) for call in made if call["id"] in noes]
    return any((call["name"], call["args"]) in barred for call in reply.tool_calls)


def _show_results(messages: Sequence[BaseMessage]) -> AIMessage | None:
    """Say what the latest tools printed themselves. A finished answer among them ends the loop."""
    latest = list(takewhile(lambda message: isinstance(message, ToolMessage), reversed(messages)))
    results = [result for _, result in results_in(latest[::-1])]
    for result in results:
        if text := result.content if result.final else result.shown:
            current_turn().say_paragraph(text)
    return AIMessage("") if any(result.final for result in results) else None


async def _reply(job: Job, steps: Sequence[BaseMessage]) -> AIMessage:
    results = [result for _, result in results_in(steps)]
    messages, tools = [*job.prompt.messages, *steps], definitions(job.tools(results))
    evidence = job.evidence(results)
    has_facts = bool(evidence.facts)
    if job.calculation and not any(result.facts for result in results):
        reply = await _insist_on_a_tool(messages, tools, evidence)
        if not reply.tool_calls and not reply.invalid_tool_calls:
            speech = speak(current_turn(), reply.text, evidence if has_facts else None)
            reply = AIMessage(speech.text, response_metadata={"dropped": speech.dropped})
    else:
        checked = has_facts or any(not result.unlocks for result in results)
        reply = await write_with_tools(messages, tools, evidence=evidence if checked else None)
    if job.calculation and not reply.tool_calls and (figures := unsourced(reply.text, evidence)):
        current_turn().say_paragraph(f"**Unchecked:** no tool computed {', '.join(dict.fromkeys(figures))}.")
    return reply


async def _insist_on_a_tool(
    messages: list[BaseMessage], tools: list[dict[str, Any]], evidence: Evidence
) -> AIMessage:
    """Get a reply without saying it, and send it back once if it holds a result from the model's head."""
    reply = await write_with_tools(messages, tools, speak=False)
    if reply.tool_calls or not unsourced(reply.text, evidence):
        return reply
    current_turn().note("check", "The model calculated in its head, and was sent back to use a tool.")
    again = [*messages, AIMessage(reply.text), HumanMessage(prompts.USE_A_TOOL)]
    return await write_with_tools(again, tools, speak=False)


def _message(call: ToolCall, result: ToolResult) -> ToolMessage:
    return ToolMessage(
        result.content,
        name=call["name"],
        tool_call_id=call["id"],
        status="error" if result.error else "success",
        artifact=result.as_json(),
    )
