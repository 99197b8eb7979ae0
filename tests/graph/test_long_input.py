"""What does not fit in one request, and what is not text."""

import json
import re

import pytest
from langchain_core.tools import tool

from fakes.model import call
from surefoot.graph import build_graph, graph
from surefoot.runtime.budget import count_tokens
from surefoot.tools import read_only
from talk import Thread, answer, ask, asking

FILLER = "The parties shall meet about the berth and argue over dredging. " * 350
CONTRACT = f"{FILLER}\nThe fee is $4,200 a month.\n{FILLER}\nThe notice period is 90 days.\n{FILLER}"
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


def reading(body):
    """A model that knows only what it is sent."""
    sent = " ".join(str(message["content"]) for message in body["messages"])
    if "tools" in body and not any(message["role"] == "tool" for message in body["messages"]):
        return call("read_file", path="contract.txt")
    return " ".join(re.findall(r"The (?:fee|notice period) is [^.]+\.", sent)) or "Nothing here."


@pytest.mark.parametrize(
    "text", [f"Summarize this contract:\n{CONTRACT}", "What are the terms in contract.txt?"], ids=len
)
def test_a_long_document_is_read_whole_with_progress_shown(model, workspace, text):
    (workspace / "contract.txt").write_text(CONTRACT)
    model.will(reading)
    events = list(graph.stream(asking(text), stream_mode=["custom", "values"]))
    assert answer(events[-1][1]).endswith("The fee is $4,200 a month. The notice period is 90 days.")
    assert "Reading part 2 of" in repr([event for mode, event in events if mode == "custom"])
    assert all(
        count_tokens(json.dumps(body["messages"])) + body["max_completion_tokens"] < 8000
        for body in model.bodies
    )


def test_a_model_with_a_large_context_gets_it_in_one_request(model, monkeypatch):
    for name, value in model.env("openai").items():
        monkeypatch.setenv(name, value)
    model.will(reading)
    assert "90 days" in answer(ask(f"Summarize this contract:\n{CONTRACT}", build_graph("openai:gpt-4.1")))
    assert len(model.requests) == 1


def test_a_large_result_becomes_a_table_that_a_later_turn_can_query(model):
    @read_only
    @tool
    def list_orders() -> list[dict]:
        """List every order."""
        return [
            {"id": number, "region": "north" if number % 2 else "south", "total": 3} for number in range(4000)
        ]

    def query(body):
        table = re.search(r"list_orders_\w+", json.dumps(body["messages"]))[0]
        return call("query_table", sql=f"select sum(total) as total from {table} where region = 'north'")

    thread = Thread(tools=[list_orders])
    model.will(call("list_orders"), "There are many.", query, "That is all.")
    thread.ask("List the orders.")
    assert re.search("6,?000", answer(thread.ask("What did the north come to?")))


@pytest.mark.parametrize("text", ["What is this?", "6 x 7", ""])
def test_an_image_reaches_the_model(model, text):
    ask([{"type": "text", "text": text}, IMAGE], build_graph("groq:sees"))
    assert IMAGE in model.bodies[0]["messages"][-1]["content"]


def test_an_image_that_the_model_cannot_see_is_said_not_to_have_been_sent(model):
    output = ask([{"type": "text", "text": "What is this?"}, IMAGE])
    assert "was not sent" in answer(output) and "base64" not in json.dumps(model.bodies)
