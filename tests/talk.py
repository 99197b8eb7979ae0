"""Short ways to talk to a graph in tests."""

from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from surefoot.graph import build_graph, graph
from surefoot.tools import read_only

DAY_OUT = (
    "We drove 5.5 miles to the ball game, which cost $55. Then we drove 1.5 miles to the art museum and paid"
    " $32. The aquarium was 2.3 miles further and cost $20, and we ended the day with a $30 pizza."
    " What did we spend, and how far did we go?"
)
WITH_RECAP = f"{DAY_OUT} Please write a short recap for my journal."


def asking(text):
    return {"messages": [{"role": "user", "content": text}]}


def ask(text, assistant=graph, **options):
    return assistant.invoke(asking(text), **options)


def answer(output):
    return output["messages"][-1].content


def streamed(assistant, start, config=None):
    return [chunk.text for chunk, _ in assistant.stream(start, config, stream_mode="messages")]


def deciding(*types):
    return Command(resume={"decisions": [{"type": each} for each in types]})


class Thread:
    """A conversation with a checkpointed graph."""

    def __init__(self, **options):
        self.graph = build_graph(**{"checkpointer": InMemorySaver()} | options)
        self.config = {"configurable": {"thread_id": "one"}}

    def ask(self, text):
        return self.graph.invoke(asking(text), self.config)

    def decide(self, *types):
        return self.graph.invoke(deciding(*types), self.config)


@read_only
@tool
def get_order_total(order: int) -> str:
    """Look up what an order came to."""
    if order != 1042:
        raise LookupError(f"There is no order {order}.")
    return "Order 1042 came to $137.00."
