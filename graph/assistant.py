"""The whole flow.

                ┌→ trip_planner ──────────┐
                │        ↓ may hand on    │
START → router ─┼→ text_analysis ─────────┼→ merge → END
                └→ tool_calling ──────────┘
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from ..nodes.merge import merge
from ..nodes.node import Inline, Node, Work
from ..nodes.router import next_agent, router
from ..nodes.setup import Setup
from ..nodes.state import Output, State
from ..nodes.text_analysis import text_analysis
from ..nodes.tool_calling import Drawing, tool_calling
from ..nodes.trip_planner import trip_planner
from ..runtime.context import Context
from ..runtime.storage.threaded import async_saver, async_store
from ..skills import SkillRegistry
from ..tools.catalogue import Catalogue

if TYPE_CHECKING:
    from langchain.agents.middleware import AgentMiddleware
    from langchain_core.language_models import BaseChatModel

Assistant = CompiledStateGraph[State, Context, Any, Output]

FURTHER_NODES: dict[Work, Callable[[str], object]] = {}
"""Further nodes, each with its test of whether a message is for it."""


def build_graph(
    model: "BaseChatModel | str | None" = None,
    tools: Iterable[BaseTool | Callable[..., Any]] = (),
    skills: Any = (),
    checkpointer: BaseCheckpointSaver[Any] | None = None,
    store: BaseStore | None = None,
    system_prompt: str | None = None,
    builtins: bool | Iterable[str] = True,
    middleware: "Sequence[AgentMiddleware[Any, Any]]" = (),
    response_format: Any = None,
) -> Assistant:
    """Compile the assistant.

    `model` is a chat model, or a name such as "groq:openai/gpt-oss-20b". By default the settings choose.
    `tools` and `skills` add to the built-in ones, of which `builtins` keeps all, none or the groups named.
    `system_prompt` replaces Surefoot's persona. `middleware` and `response_format` are `create_agent`'s.
    """
    catalogue = Catalogue(tools, builtins)
    if not isinstance(skills, SkillRegistry):
        skills = SkillRegistry(skills, library=catalogue.keeps("skills"))
    setup = Setup(model, catalogue, skills, system_prompt, tuple(middleware), response_format)
    claims = {work.__name__: wants for work, wants in FURTHER_NODES.items()}

    flow = StateGraph(State, Context, input_schema=MessagesState, output_schema=Output)
    flow.add_node("router", Node(partial(router, claims=claims), setup, name="router"))
    flow.add_node("tool_calling", Node(tool_calling, setup, inner=[Drawing(setup)]))
    for work in (trip_planner, text_analysis, *FURTHER_NODES):
        flow.add_node(work.__name__, Node(work, setup))
    flow.add_node("merge", Inline(merge))

    answering = ["text_analysis", "tool_calling", *claims]
    flow.add_edge(START, "router")
    flow.add_conditional_edges("router", Inline(next_agent), ["trip_planner", *answering])
    flow.add_conditional_edges("trip_planner", Inline(next_agent), ["text_analysis", "tool_calling", "merge"])
    for name in answering:
        flow.add_edge(name, "merge")
    flow.add_edge("merge", END)
    return flow.compile(async_saver(checkpointer), store=async_store(store), name="assistant")
