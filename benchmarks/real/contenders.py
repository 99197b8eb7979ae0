"""The three agents, on one model with the same tools. Each gives a conversation's answer and tokens."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from langchain_core.tools import tool
from shop import Shop
from simpleeval import simple_eval

Agent = Callable[[list[str]], tuple[str, int]]

INSTRUCTIONS = (
    "You are a concise assistant. Use the tools for the business's data and for files, and use the calculator"
    " for all arithmetic. Never guess a figure."
)


def surefoot(shop: Shop, model: str, folder: Path) -> Agent:
    from langgraph.checkpoint.memory import InMemorySaver

    from surefoot.graph import build_graph
    from surefoot.tools import read_only

    tools = [read_only(tool(each)) for each in shop.tools()]
    return _talking_to(build_graph(f"openai:{model}", tools, checkpointer=InMemorySaver()))


def langchain(shop: Shop, model: str, folder: Path) -> Agent:
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from langchain_openai import ChatOpenAI
    from langgraph.checkpoint.memory import InMemorySaver

    client = ChatOpenAI(model=model, base_url=os.environ.get("OPENAI_BASE_URL"), max_completion_tokens=1500)
    options: dict[str, Any] = {
        "middleware": [ModelCallLimitMiddleware(run_limit=12)],
        "checkpointer": InMemorySaver(),
    }
    return _talking_to(
        create_agent(client, _peers_tools(shop, folder), system_prompt=INSTRUCTIONS, **options)
    )


def agno(shop: Shop, model: str, folder: Path) -> Agent:
    import agno.agent
    from agno.db.in_memory import InMemoryDb
    from agno.models.openai.like import OpenAILike

    client = OpenAILike(
        model,
        base_url=os.environ.get("OPENAI_BASE_URL"),
        api_key=os.environ.get("OPENAI_API_KEY"),
        max_completion_tokens=1500,
    )
    peer = agno.agent.Agent(
        model=client,
        tools=[*_peers_tools(shop, folder)],
        instructions=INSTRUCTIONS,
        db=InMemoryDb(),
        add_history_to_context=True,
        tool_call_limit=12,
        telemetry=False,
    )

    def agent(turns: list[str]) -> tuple[str, int]:
        outputs = [peer.run(turn, session_id=repr(turns)) for turn in turns]
        return str(outputs[-1].content), sum(each.metrics.total_tokens for each in outputs if each.metrics)

    return agent


def _talking_to(graph: Any) -> Agent:
    def agent(turns: list[str]) -> tuple[str, int]:
        config = {"configurable": {"thread_id": repr(turns)}}
        messages = [graph.invoke({"messages": [("user", turn)]}, config) for turn in turns][-1]["messages"]
        usages = (getattr(message, "usage_metadata", None) or {} for message in messages)
        return messages[-1].text, sum(usage.get("total_tokens", 0) for usage in usages)

    return agent


def _peers_tools(shop: Shop, folder: Path) -> list[Callable[..., str]]:
    def calculator(expression: str) -> str:
        """Work out an arithmetic expression, such as (12.5 + 30) * 2."""
        try:
            return str(simple_eval(expression.replace("^", "**").replace("$", "").replace(",", "")))
        except Exception as error:
            return f"Error: {error}"

    def read_file(path: str) -> str:
        """Read a file."""
        file = folder / Path(path).name
        return file.read_text() if file.is_file() else "There is no such file."

    return [*shop.tools(), calculator, read_file]


CONTENDERS = {"Surefoot": surefoot, "create_agent": langchain, "agno": agno}
