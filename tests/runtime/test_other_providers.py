"""Models that `init_chat_model` names, through the graph, each against its own protocol."""

from typing import Literal

import pytest
from langchain_core.tools import tool

from fakes.anthropic_model import FakeAnthropic, anthropic_failure
from fakes.local_models import FakeOllama
from fakes.model import Reply, call
from fakes.server import Response
from surefoot.app.checks import examine
from surefoot.graph import build_graph, graph
from surefoot.tools.catalogue import builtin_tools
from surefoot.tools.definitions import definitions
from talk import Thread, answer, ask, asking, get_order_total, streamed

STORY = "We skipped the $8 tour, and had two teas at $6 each. What did we spend?"
LABELS = [
    {"id": 1, "for": "tour", "is": "no", "times": "1"},
    {"id": 2, "for": "teas", "is": "food", "times": "2"},
]

both = pytest.mark.parametrize("kind", [FakeAnthropic, FakeOllama])


@pytest.fixture
def model(kind, monkeypatch):
    with kind() as fake:
        for name, value in fake.env().items():
            monkeypatch.setenv(name, value)
        yield fake


@both
def test_a_tool_is_called_and_a_follow_up_has_its_result(model):
    model.will(call("get_order_total", order=1042), "It came to $137.")
    thread = Thread(tools=[get_order_total])
    reply = thread.ask("What did order 1042 come to?")["messages"][-1]
    assert reply.text == "It came to $137."
    assert reply.usage_metadata == {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    assert thread.ask("Say that again?")["errors"] == [] and "$137.00" in str(model.bodies[-1])


@both
def test_a_reply_is_streamed_a_checked_sentence_at_a_time(model):
    model.will(call("get_order_total", order=1042), "Found it. It came to $137. Or $173.")
    pieces = streamed(build_graph(tools=[get_order_total]), asking("What did order 1042 come to?"))
    assert pieces[0].strip() == "Found it." and "$137" in "".join(pieces) and "$173" not in "".join(pieces)


@both
def test_a_story_is_read_under_a_schema(model):
    model.will({"check": "BE", "amounts": LABELS, "missed": [], "details": [], "recap": "Tea."})
    output = ask(STORY)
    assert output["ledger"]["cost"] == {"USD": "12.00"} and output["errors"] == []
    [body] = model.bodies
    assert (body.get("format") or body["output_config"]["format"]["schema"])["properties"]


@both
def test_an_empty_reply_raises_the_cap_under_the_name_that_the_service_reads(model):
    model.will(Reply("", finish="length"), "Hello.")
    assert answer(ask("hello")) == "Hello."
    first, second = (body.get("max_tokens") or body["options"]["num_predict"] for body in model.bodies)
    assert first < second


@both
@pytest.mark.parametrize(
    "how", [{"breaks_off": True}, {"stream_error": {"type": "overloaded_error", "message": "Overloaded"}}]
)
def test_a_stream_that_stops_early_is_tried_again(model, how):
    model.will(Reply("A fine day. And th", **how), "A fine day. And then bed.")
    assert "".join(streamed(graph, asking("hello"))) == "A fine day. And then bed."


@pytest.mark.parametrize(
    ("kind", "fault", "advice", "requests"),
    [
        (FakeAnthropic, anthropic_failure(401, "authentication_error"), "ANTHROPIC_API_KEY", 1),
        (
            FakeAnthropic,
            anthropic_failure(400, "invalid_request_error", "Your credit balance is too low"),
            "billing",
            1,
        ),
        (
            FakeAnthropic,
            anthropic_failure(400, "invalid_request_error", "prompt is too long"),
            "too large",
            3,
        ),
        (FakeAnthropic, anthropic_failure(529, "overloaded_error"), "trouble on its side", 3),
        (FakeAnthropic, Reply("", finish="content_filter"), "declined", 1),
        (FakeOllama, Response({"error": "model 'small' not found"}, 404), "SUREFOOT_MODEL", 1),
        (FakeOllama, Response({"error": "small does not support tools"}, 400), "SUREFOOT_TOOL_MODE", 1),
    ],
)
def test_a_failure_says_what_to_do_and_the_sdk_adds_no_retries(model, fault, advice, requests):
    model.will(fault)
    assert advice in answer(ask("hello")) and len(model.bodies) == requests


@both
def test_surefoots_timeout_holds(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MODEL_TIMEOUT", "0.3")
    model.will(Reply("Too late.", delay=3))
    assert "timed out after 0.3 s" in answer(ask("hello"))


def test_no_optional_argument_is_written_with_a_null_that_some_clients_cannot_take():
    def adjust(how: Literal["more", "less", None] = None, by: int | None = None):
        """Adjust it."""

    for each in definitions([tool(adjust), *builtin_tools()], tokens=100_000):
        for field in each["function"]["parameters"]["properties"].values():
            assert None not in field.get("enum", ()) and {"type": "null"} not in field.get("anyOf", ())


@pytest.mark.parametrize("kind", [FakeAnthropic])
def test_a_missing_key_is_named(model, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "has no key; set ANTHROPIC_API_KEY" in answer(ask("hello"))


@pytest.mark.parametrize(("kind", "size"), [(FakeAnthropic, "32,000"), (FakeOllama, "4,096")])
def test_the_doctor_tries_it_and_tells_its_size(model, size):
    finding = next(examine())
    assert finding.state == "ok" and "127.0.0.1" in finding.detail and f"{size} tokens" in finding.detail
