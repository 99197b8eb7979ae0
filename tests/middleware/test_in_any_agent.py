"""Approval, tool search and the budget, in a plain `create_agent`."""

import json

import pytest
from langchain.agents import create_agent
from langchain_core.tools import StructuredTool, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver

from fakes.model import FakeModel, call
from surefoot.middleware import Approval, FitToBudget, ToolSearch
from surefoot.runtime.budget import count_tokens
from talk import answer, asking, deciding, get_order_total

CONFIG = {"configurable": {"thread_id": "one"}}


@pytest.fixture
def fake():
    with FakeModel() as server:
        server.client = ChatOpenAI(model="fake", base_url=f"{server.url}/v1", api_key="none")
        yield server


def offered(body):
    return [each["function"]["name"] for each in body["tools"]]


@pytest.mark.parametrize(("decision", "rings"), [("approve", 1), ("reject", 0)])
def test_approval_holds_a_call_that_changes_something(fake, decision, rings):
    rung = []

    @tool
    def ring_bell() -> None:
        """Ring the bell."""
        rung.append(True)

    agent = create_agent(fake.client, [ring_bell], middleware=[Approval()], checkpointer=InMemorySaver())
    fake.will(call("ring_bell"), "Over.")
    assert "__interrupt__" in agent.invoke(asking("Ring it."), CONFIG) and rung == []
    assert answer(agent.invoke(deciding(decision), CONFIG)) == "Over." and len(rung) == rings


def test_tool_search_sends_a_few_and_finds_more(fake):
    chores = [
        StructuredTool.from_function(lambda: "ok", name=f"chore{n}", description="Do a chore.")
        for n in range(40)
    ]
    agent = create_agent(fake.client, [*chores, get_order_total], middleware=[ToolSearch(always=["chore7"])])
    fake.will(call("find_tools", need="what an order came to"), "Done.")
    agent.invoke(asking("Do a chore."))
    first, second = map(offered, fake.bodies)
    assert first[:2] == ["chore7", "find_tools"] and len(first) < 8
    assert "get_order_total" in set(second) - set(first)


def test_the_budget_cuts_the_request_and_not_the_thread(fake):
    past = [("user", "old " * 2000), ("assistant", "Yes."), ("user", "Hello")]
    output = create_agent(fake.client, middleware=[FitToBudget(500)]).invoke({"messages": past})
    assert count_tokens(json.dumps(fake.bodies[0]["messages"])) < 500 and len(output["messages"]) == 4


def test_a_tool_with_a_huge_schema_is_still_offered(fake):
    fields = {f"field{n}": {"type": "string", "description": "Words. " * 30} for n in range(300)}
    schema = {"type": "object", "properties": {"page": {"type": "object", "properties": fields}}}
    huge = StructuredTool(
        name="make_page", description="Make a page.", args_schema=schema, func=lambda page: "ok"
    )
    create_agent(fake.client, [huge], middleware=[FitToBudget(3000)]).invoke(asking("Make a page."))
    assert list(fake.bodies[0]["tools"][0]["function"]["parameters"]["properties"]) == ["page"]
