"""Running an async function as a node, under `invoke` and `ainvoke` alike."""

from collections.abc import Awaitable, Callable, Sequence
from contextvars import copy_context
from typing import TYPE_CHECKING, Any

from langchain_core.messages import AIMessageChunk
from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.graph.message import push_message
from langgraph.runtime import get_runtime
from langgraph.types import Overwrite

from ..runtime.context import Context
from ..runtime.loop import run_sync
from ..runtime.model import is_listener
from ..runtime.turn import Turn, taking
from .conversation import answer_id, holds_outside_text, latest
from .remembering import apply_memory
from .state import ACCUMULATED, State, Update, Words
from .wording import reporting_failure

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Node(Runnable[State, Update]):
    """Gives `work` a `Turn` to speak and take notes in, and adds what it said and noted to its update."""

    def __init__(
        self, name: str, work: Callable[[State], Awaitable[Update]], model: "BaseChatModel | str | None"
    ) -> None:
        self.name = self.agent = name
        self.work, self.model = work, model
        self.opens_turn = name == "router"

    def invoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Update:
        return run_sync(self.ainvoke(input, config))

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Update:
        update: Update = {}
        with taking(self._turn(input, config or {})) as turn, reporting_failure():
            update = await self.work(input)
        update |= _report(turn)
        if self.opens_turn:
            return update | {key: Overwrite(update.get(key, [])) for key in ACCUMULATED}
        return update | {"routes": [self.agent]}

    def _turn(self, state: State, config: RunnableConfig) -> Turn:
        runtime, messages = get_runtime(Context), state["messages"]
        so_far: Any = {} if self.opens_turn else state
        turn = Turn(
            agent=self.agent,
            message=latest(messages),
            preferences=runtime.context or Context(),
            model=self.model,
            model_calls=so_far.get("model_calls", 0),
            outside_text=so_far.get("outside_text") or holds_outside_text(messages),
            streaming=any(map(is_listener, getattr(config.get("callbacks"), "handlers", ()))),
            on_step=runtime.stream_writer,
        )
        if recalled := so_far.get("memory"):
            apply_memory(turn, recalled)
        if turn.streaming:
            turn.on_text = _streamer(turn, answer_id(messages), after_others=bool(so_far.get("replies")))
        return turn


class Inline(Runnable[State, Any]):
    """A quick plain function, as a node or an edge. LangGraph would send it to a thread pool."""

    def __init__(self, work: Callable[[State], Any]) -> None:
        self.name, self.work = work.__name__, work

    def invoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return self.work(input)

    async def ainvoke(self, input: State, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        return self.work(input)


class LazySubgraph(Sequence[Any]):
    """Shows a node's inner graph to Studio and `get_state`, without building it until one of them looks."""

    def __init__(self, build: Callable[[], Any]) -> None:
        self.build = build

    def __len__(self) -> int:
        return 1

    def __getitem__(self, index: Any) -> Any:
        return [self.build()][index]


def _streamer(turn: Turn, message_id: str, after_others: bool) -> Callable[[str], None]:
    outer = copy_context()  # text pushed from the inner loop's context would reach only `subgraphs=True`

    def push(text: str) -> None:
        gap = "\n\n" if after_others and turn.said == text else ""
        outer.copy().run(push_message, AIMessageChunk(content=gap + text, id=message_id), state_key=None)

    return push


def _report(turn: Turn) -> Update:
    lists = {
        "augmented_prompts": [Words(agent=turn.agent, text=prompt) for prompt in turn.prompts],
        "replies": [Words(agent=turn.agent, text=turn.said)] if turn.said else [],
        "errors": turn.errors,
        "trace": turn.trace,
    }
    counts = {"model_calls": turn.model_calls, "outside_text": turn.outside_text}
    return {key: items for key, items in lists.items() if items} | counts
