"""Running an async function as a node, under `invoke` and `ainvoke` alike."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langgraph.runtime import get_runtime
from langgraph.store.base import BaseStore
from langgraph.types import Overwrite

from ..runtime.context import Context
from ..runtime.conversation import question, text_of
from ..runtime.loop import run_sync
from ..runtime.memory import notes_in, recall, with_settings, without_bad_settings, without_notes
from ..runtime.run import Error, Run, running
from ..runtime.storage.database import StorageError
from ..tools.memory.remembering import carry_out, rest_of
from .reply import Reply
from .setup import Setup
from .state import ACCUMULATED, Recalled, State, Update

Work = Callable[..., Awaitable[Update | None]]

NO_STORE = "I have no memory here, because this graph has no store; pass one to build_graph(store=…)."


class Node(RunnableLambda[State, Update]):
    """Calls `work` with the state, and with whichever of `runtime`, `reply` and `setup` it names.

    The runtime's context has the user's memory applied. What `reply` said joins the update.
    """

    def __init__(self, work: Work, setup: Setup, name: str = "", inner: Sequence[Any] = ()) -> None:
        super().__init__(self.ainvoke, name=name or work.__name__)
        self.work, self.setup, self.inner = work, setup, list(inner)
        self.wanted = inspect.signature(work).parameters.keys() & {"runtime", "reply", "setup"}

    @property
    def deps(self) -> list[Runnable[Any, Any]]:  # pyright: ignore[reportIncompatibleVariableOverride]
        """Where LangGraph looks for a node's inner graph, to show it in Studio."""
        return self.inner

    def invoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Update:
        return run_sync(self.ainvoke(input, config))

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Update:
        name, runtime = self.get_name(), get_runtime(Context)
        opens_turn = name == "router"
        state: Any = input | {key: [] for key in ACCUMULATED} if opens_turn else input
        run = Run(name, text_of(question(state["messages"])), runtime.context or Context())
        run = replace(run, model=self.setup.model, on_step=runtime.stream_writer)
        reply, rewritten = Reply(state, name), []
        if not opens_turn:
            rewritten = await _meet_memory_request(state, runtime.store, reply)
            run = await _with_memory(run, state, runtime.store)
        given = {"runtime": runtime.override(context=run.preferences), "reply": reply, "setup": self.setup}
        update: Update = {}
        with running(run), reply.reporting_failure():
            update = await self.work(state, **{key: given[key] for key in self.wanted}) or {}
        faults = (step for step in run.steps if step["kind"] == "error")
        reply.errors += [Error(source=step["detail"]["source"], message=step["text"]) for step in faults]
        update |= reply.update() | {"trace": run.steps}
        if rewritten:
            update["messages"] = [*rewritten, *update.get("messages", ())]
        if opens_turn:
            return update | {key: Overwrite(update.get(key, [])) for key in ACCUMULATED}
        return update | {"routes": [name]}


class Inline(Runnable[State, Any]):
    """A quick plain function, as a node or an edge. LangGraph would send it to a thread pool."""

    def __init__(self, work: Callable[[State], Any]) -> None:
        self.name, self.work = work.__name__, work

    def invoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return self.work(input)

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return self.work(input)


async def _meet_memory_request(state: State, store: BaseStore | None, reply: Reply) -> list[BaseMessage]:
    """The turn's first node does this. It returns the messages that quoted a note which is now forgotten."""
    if state["routes"] or not (asked := state["plan"].get("memory")):
        return []
    try:
        if store is None:
            raise StorageError(NO_STORE)
        memory = await asyncio.to_thread(without_bad_settings, await recall(store))
        reply.say(await carry_out(asked, memory, store))
    except StorageError as error:
        reply.fail("memory", str(error))
        return []
    forgotten = asked["entries"].keys() & memory.keys() if asked["action"] == "forget" else ()
    return without_notes(state["messages"], {key: memory[key] for key in forgotten})


async def _with_memory(run: Run, state: State, store: BaseStore | None) -> Run:
    recalled = state.get("recalled") or Recalled(settings={}, has_notes=False)
    return replace(
        run,
        message=rest_of(run.message, state["plan"].get("memory")),
        preferences=with_settings(run.preferences, recalled["settings"]),
        notes=notes_in(await recall(store)) if store and recalled["has_notes"] else [],
    )
