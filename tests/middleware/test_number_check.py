"""`NumberCheck()` in agents that are not Surefoot's."""

import json
import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

from fakes.model import FakeModel, call
from surefoot.middleware import NumberCheck
from talk import answer, asking

QUESTION = asking("How did revenue do?")
LOOK = call("get_revenue")
MODES = ["messages", "updates", "values", "custom", "debug", "tasks"]


@tool
def get_revenue() -> str:
    """Get the revenue of each month."""
    months = {"2026-10": 142_700, "2026-11": 168_300, "2026-12": 201_450}
    return json.dumps([{"month": month, "revenue_usd": revenue} for month, revenue in months.items()])


@tool
def send_report(text: str) -> str:
    """Send a report."""
    return "Sent."


@pytest.fixture
def fake():
    with FakeModel() as server:
        yield server


@pytest.fixture(params=[create_agent, create_deep_agent])
def agent(request, fake):
    model = ChatOpenAI(model="fake", base_url=f"{fake.url}/v1", api_key="none", use_responses_api=False)
    return request.param(model, [get_revenue, send_report], middleware=[NumberCheck()])


async def test_a_right_reply_is_untouched_and_its_figures_have_sources(agent, fake):
    text = "November revenue was $168,300. That is 17.9% up on October."
    fake.will(LOOK, text, LOOK, text)
    for output in (agent.invoke(QUESTION), await agent.ainvoke(QUESTION)):
        assert answer(output) == text
        figures = {text[slice(*each["span"])]: each for each in output["figures"]}
        assert figures["$168,300"]["status"] == "backed" and "get_revenue" in figures["$168,300"]["source"]


async def test_a_wrong_figure_reaches_no_stream(agent, fake):
    fake.will(
        lambda body: "Here it is. November revenue was $186,300. Well done." if _has_looked(body) else LOOK
    )
    seen = [
        list(agent.stream(QUESTION, stream_mode=MODES)),
        [event async for event in agent.astream(QUESTION, stream_mode=MODES, subgraphs=True)],
        [event["data"] async for event in agent.astream_events(QUESTION, version="v2")],
    ]
    for each in seen:
        assert "Well done" in repr(each) and "186,300" not in repr(each)


def test_the_messages_stream_carries_the_calls_and_joins_to_the_answer(agent, fake):
    fake.will(LOOK, text := "It grew. December revenue was $201,450.")
    chunks = [chunk for chunk, _ in agent.stream(QUESTION, stream_mode="messages") if chunk.type != "tool"]
    assert [each["name"] for chunk in chunks for each in chunk.tool_calls] == ["get_revenue"]
    assert [chunk.text for chunk in chunks if chunk.text] == ["It grew.", text.removeprefix("It grew.")]


@pytest.mark.filterwarnings("ignore:.*v3")
def test_the_v3_event_stream_carries_the_checked_reply(agent, fake):
    fake.will(LOOK, "November revenue was $186,300.")
    texts = ["".join(each.text) for each in agent.stream_events(QUESTION, version="v3").messages]
    assert texts == ["", "November revenue was $168,300."]


def test_what_cannot_be_repaired_is_asked_for_once_more_with_the_reason(agent, fake):
    fake.will(
        LOOK,
        "I looked. December was the weakest month, at $201,450.",
        "October was the weakest month, at $142,700.",
    )
    assert answer(agent.invoke(QUESTION)) == "I looked. October was the weakest month, at $142,700."
    assert "December was the weakest month, at $201,450" in fake.bodies[-1]["messages"][-1]["content"]


def test_a_sentence_that_stays_wrong_gives_way_to_a_notice(agent, fake):
    fake.will(LOOK, "I looked. December was the weakest month, at $201,450. Goodbye.")
    text = answer(agent.invoke(QUESTION))
    assert text.startswith("I looked.") and text.endswith("Goodbye.") and "withheld" in text
    assert "weakest" not in text and len(fake.requests) == 3


def test_a_wrong_figure_in_a_calls_arguments_is_reported(agent, fake):
    fake.will(LOOK, call("send_report", text="November revenue was $186,300."), "Sent.")
    [finding] = agent.invoke(QUESTION)["messages"][-3].response_metadata["findings"].values()
    assert "$186,300 is wrong" in finding[0]


def test_importing_it_loads_no_tools_search_or_trip_code():
    code = "import sys; from surefoot.middleware import NumberCheck; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    unwanted = ("surefoot.tools", "surefoot.ledger", "surefoot.runtime.search", "onnxruntime")
    assert "surefoot.quantities.check" in loaded and not any(name in loaded for name in unwanted)


def _has_looked(body):
    return any(message["role"] == "tool" for message in body["messages"])
