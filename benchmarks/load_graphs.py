"""The graphs that load.py serves beside Surefoot's."""

from langchain_core.messages import AIMessage
from langchain_groq import ChatGroq
from langgraph.graph import START, MessagesState, StateGraph

model = ChatGroq(model="simulated")


async def echo(state: MessagesState) -> MessagesState:
    return {"messages": [AIMessage(state["messages"][-1].text[:40])]}


async def ask(state: MessagesState) -> MessagesState:
    return {"messages": [await model.ainvoke(state["messages"][-1:])]}


nothing, one_call = (
    StateGraph(MessagesState).add_node("only", work).add_edge(START, "only") for work in (echo, ask)
)
