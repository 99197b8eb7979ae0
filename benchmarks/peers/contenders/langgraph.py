"""The floor, which calls the model once and computes nothing, and the way to talk to any LangGraph graph."""

from collections.abc import AsyncIterator
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph

from . import Agent


def talk_to(graph: Any) -> Agent:
    async def agent(text: str, stream: bool) -> AsyncIterator[str]:
        start = {"messages": [{"role": "user", "content": text}]}
        config = {"configurable": {"thread_id": str(uuid4())}} if graph.checkpointer else None
        if not stream:
            yield (await graph.ainvoke(start, config))["messages"][-1].text
            return
        async for message, _ in graph.astream(start, config, stream_mode="messages"):
            if isinstance(message, AIMessage):
                yield message.text

    return agent


def chat_model() -> Any:
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(model="simulated", use_responses_api=False)


def bare(kind: str) -> Agent:
    """As many steps as Surefoot takes for a story with a recap."""
    model = chat_model()

    async def reply(state: MessagesState) -> MessagesState:
        return {"messages": [await model.ainvoke(state["messages"])]}

    async def idle(state: MessagesState) -> None:
        pass

    nodes = [("reply", reply), *((f"idle_{number}", idle) for number in range(3))]
    return talk_to(StateGraph(MessagesState).add_sequence(nodes).add_edge(START, "reply").compile())
