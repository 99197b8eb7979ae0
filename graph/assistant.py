"""The whole flow.

                ┌→ trip_planner ──────────┐
                │        ↓ may hand on    │
START → router ─┼→ text_analysis ─────────┼→ merge → END
                └→ tool_calling ──────────┘
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from langchain_core.tools import BaseTool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from ..nodes.merge import merge
from ..nodes.node import Inline, LazySubgraph, Node
from ..nodes.router import next_agent, router
from ..nodes.state import Output, State
from ..nodes.text_analysis import text_analysis
from ..nodes.tool_calling import inner_loop, tool_calling
from ..nodes.trip_planner import trip_planner
from ..runtime.context import Context
from ..runtime.storage.threaded import async_saver, async_store
from ..skills import SkillRegistry
from ..tools.catalogue import Catalogue

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Assistant = CompiledStateGraph[State, Context, Any, Output]


def build_graph(
    model: "BaseChatModel | str | None" = None,
    tools: Iterable[BaseTool | Callable[..., Any]] = (),
    skills: Any = (),
    checkpointer: BaseCheckpointSaver[Any] | None = None,
    store: BaseStore | None = None,
) -> Assistant:
    """Compile the assistant. `tools` and `skills` add to the built-in ones.

    `model` is a chat model, or a name such as "groq:openai/gpt-oss-20b". By default the settings choose.
    """
    registry = skills if isinstance(skills, SkillRegistry) else SkillRegistry(skills)
    nodes = {
        "router": partial(router, skills=registry),
        "trip_planner": trip_planner,
        "text_analysis": text_analysis,
        "tool_calling": partial(tool_calling, catalogue=Catalogue(tools), skills=registry),
    }
    flow = StateGraph(State, Context, input_schema=MessagesState, output_schema=Output)
    for name, work in nodes.items():
        flow.add_node(name, Node(name, work, model))
    flow.add_node("merge", Inline(merge))

    flow.add_edge(START, "router")
    flow.add_conditional_edges(
        "router", Inline(next_agent), ["trip_planner", "text_analysis", "tool_calling"]
    )
    flow.add_conditional_edges("trip_planner", Inline(next_agent), ["text_analysis", "tool_calling", "merge"])
    flow.add_edge("text_analysis", "merge")
    flow.add_edge("tool_calling", "merge")
    flow.add_edge("merge", END)

    assistant = flow.compile(async_saver(checkpointer), store=async_store(store), name="assistant")
    assistant.nodes["tool_calling"].subgraphs = LazySubgraph(inner_loop)
    return assistant
