"""The model-and-tools loop: LangChain's agent on the turn's model, with its middleware and ours."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import takewhile
from typing import Any, NotRequired, cast
from uuid import uuid4

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, AgentState, ModelCallLimitMiddleware, ModelResponse
from langchain.agents.middleware.types import ExtendedModelResponse, ToolCallRequest
from langchain.chat_models import init_chat_model
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.pregel import Pregel
from langgraph.types import Command

from ..middleware import Approval, FitToBudget, NumberCheck, ToolSearch
from ..middleware.json_tools import JsonTools
from ..runtime import run
from ..runtime.conversation import earlier, question, steps_in, with_text
from ..runtime.failures import was_cut_off
from ..runtime.model import CALLS_A_TURN
from ..runtime.providers import Model, ModelFailed, prompt_tokens
from ..runtime.recovery import Handler, Request, resilience
from ..runtime.run import Trust
from ..runtime.speech import Speech
from ..tools.catalogue import Toolbox
from ..tools.gate import failed, run_tool
from ..tools.large_results import readable, tables_in
from ..tools.results import ToolResult
from ..tools.subtotals import with_subtotals
from ..tools.traits import traits_of
from ..tools.trust import trust_in
from .job import Job, JobContext
from .setup import Setup


class LoopState(AgentState[Any]):
    progress: NotRequired[dict[str, Any]]
    """What has been said and traced. A paused node restarts from its top, and finds it here."""
    failure: NotRequired[str]


def build_agent(setup: Setup, models: Sequence[Model]) -> Pregel[Any, Any, Any, Any]:
    """With no `models` it can only be drawn. The user's middleware replaces any of ours by the same name."""
    before = [ModelCallLimitMiddleware(thread_limit=CALLS_A_TURN), Steps(), TurnsApproval(), TurnsTools()]
    after = [Gate(), TurnsCheck(), JsonTools(), FitToBudget(prompt_tokens), *resilience(models)]
    theirs = {each.name for each in setup.middleware}
    stack = [
        each
        for each in (*before, *setup.middleware, *after)
        if each in setup.middleware or each.name not in theirs
    ]
    return create_agent(
        models[0].client if models else cast(Any, init_chat_model()),
        middleware=stack,
        response_format=setup.response_format,
        context_schema=JobContext,
        name="loop",
    )


class Steps(AgentMiddleware[LoopState, JobContext]):
    """Briefs the model, says what each step came to, and ends the loop when a model has nothing to add."""

    state_schema = LoopState

    async def awrap_model_call(self, request: Request, handler: Handler) -> ExtendedModelResponse[Any]:
        job = await _caught_up(request)
        steps, update = steps_in(request.messages), {}
        latest = [*takewhile(lambda step: isinstance(step, ToolMessage), reversed(steps))][::-1]
        results = [ToolResult.of(cast(ToolMessage, message)) for message in latest]
        for result in results:
            job.reply.say(result.content if result.final else result.shown)
        response = ModelResponse[Any]([AIMessage("")])
        if job.first_call and not steps and job.is_live:
            call = {"name": job.first_call[0], "args": job.first_call[1], "id": uuid4().hex[:9]}
            response = ModelResponse[Any]([AIMessage("", tool_calls=[call])])
        # After a refusal the model is not heard again: it would say "I have saved your notes".
        elif not any(each.final or each.refused for each in results) and not job.is_done(steps):
            try:
                response = await handler(_briefed(request, job))
            except ModelFailed as failure:
                update["failure"] = str(failure)
        words = cast(AIMessage, response.result[0])
        if job.trip:
            words.tool_calls = job.trip.without_repeats(words.tool_calls, steps)
        if job.is_live:
            _end_paragraph(job, words)
        update["progress"] = {"said": list(job.reply.paragraphs), "trace": list(run.current().steps)}
        return ExtendedModelResponse(response, Command(update=update))


class TurnsApproval(Approval):
    name = "Approval"  # pyright: ignore  # a paused thread is stored under the name of this step

    def trust(self, request: Request, toolbox: Toolbox) -> Trust:
        return trust_in(steps_in(request.state["messages"]), toolbox, _job(request).trust)


class TurnsTools(ToolSearch):
    def first_choice(self, request: Request, toolbox: Toolbox) -> tuple[Sequence[str], Sequence[str]]:
        job = _job(request)
        from_middleware = [name for name in toolbox if name not in job.toolbox]
        return [*job.always, *from_middleware], job.chosen

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]) -> Any:
        tool = _job(request).toolbox.get(request.tool_call["name"])
        return await handler(request.override(tool=tool) if tool else request)


class TurnsCheck(NumberCheck):
    def speech(self, request: Request, reply_id: str) -> Speech:
        job = _job(request)
        evidence = job.evidence(steps_in(request.state["messages"]))
        return Speech(evidence, job.reply.stream if job.is_live else None, holds_guesses=True)


class Gate(AgentMiddleware[LoopState, JobContext]):
    """Runs each call through the gate, and hands the model its result in a size that it can read."""

    async def awrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]) -> Any:
        job, call, tool = await _caught_up(request), request.tool_call, request.tool
        if tool is None:
            return failed(f"{call['name']} is not a tool here; look for one with find_tools.").as_message(
                call
            )
        messages = request.state["messages"]
        invoke = (lambda: handler(request)) if _takes_the_runtime(tool) else None
        trust = trust_in(steps_in(messages), job.toolbox, job.trust)
        tables = tables_in([*earlier(job.state["messages"]), *steps_in(messages)])
        if job.trip:
            job.trip.made.add(call["id"])
        async with nullcontext() if traits_of(tool).read_only else job.changing:
            with run.running(replace(run.current(), trust=trust, results=tables)):
                # Some models use an id again, so the place in the loop is part of a call's identity.
                result = await run_tool(tool, call["args"], invoke, f"{len(messages)}:{call['id']}")
        if isinstance(result.data, Command):
            return result.data
        return await readable(result, call, tables, can_query="query_table" in job.toolbox)


def _job(request: Request | ToolCallRequest) -> Job:
    return cast(JobContext, request.runtime.context).job


async def _caught_up(request: Request | ToolCallRequest) -> Job:
    job, steps = _job(request), run.current().steps
    if (progress := request.state.get("progress")) and len(progress["trace"]) > len(steps):
        job.reply.resume(progress["said"])
        steps[:] = progress["trace"]
    if job.trip:
        await job.trip.catch_up(steps_in(request.state["messages"]))
    return job


def _briefed(request: Request, job: Job) -> Request:
    """What code knows joins the request only, so that no checkpoint holds it."""
    messages, asked = list[AnyMessage](), ""
    for each in request.messages:
        asked = each.text if isinstance(each, HumanMessage) else asked
        is_a_result = isinstance(each, ToolMessage)
        messages.append(with_text(each, with_subtotals(each.text, asked)) if is_a_result else each)
    at = len(messages) - len(steps_in(messages)) - 1
    if at < 0:  # a turn paused in format 1 has only its steps
        messages, at = [question(job.state["messages"]), *messages], 0
    messages[at] = job.prompt.informed(messages[at])
    tools = [*request.tools, *job.toolbox.values()]
    return request.override(system_message=job.prompt.system_message(), messages=messages, tools=tools)


def _end_paragraph(job: Job, words: AIMessage) -> None:
    words.response_metadata["cut_off"] = was_cut_off(words)
    job.reply.end(words)
    if words.text and not words.tool_calls:
        words.id = job.reply.message_id  # which has been streamed, so a subgraph's stream does not repeat it


def _takes_the_runtime(tool: BaseTool) -> bool:
    """Only LangGraph's own handler can fill in an argument such as `runtime` or `store`."""
    function = getattr(tool, "coroutine", None) or getattr(tool, "func", None)
    parameters = inspect.signature(function).parameters.values() if function else ()
    named = {each.name for each in parameters if each.kind is not each.VAR_KEYWORD}
    return not named <= tool.args.keys() if function else not isinstance(tool.args_schema, dict)
