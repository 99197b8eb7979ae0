"""Both providers' clients over HTTP, with the failures that the real services have."""

import json
import logging

import pytest
from langchain_core.messages import HumanMessage

from fakes.model import Reply, failure
from surefoot.graph import graph
from surefoot.runtime.model import extract
from talk import WITH_RECAP, answer, ask, asking, streamed

both = pytest.mark.parametrize("model", ["groq", "openai"], indirect=True)


@both
@pytest.mark.parametrize(
    "fault",
    [
        failure(429, "rate_limit_exceeded", retry_after="0"),
        failure(413, "rate_limit_exceeded"),
        failure(400, "tool_use_failed"),
        failure(500, "internal"),
        Reply("", finish="length"),
    ],
)
def test_a_passing_fault_is_recovered_from(model, fault):
    model.will(fault, "A fine day.")
    output = ask(WITH_RECAP)
    assert answer(output).endswith("A fine day.") and output["errors"] == []


@both
@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (failure(401, "invalid_api_key"), "_API_KEY"),
        (failure(400, "model_decommissioned"), "SUREFOOT_MODEL"),
        (failure(404, "model_not_found"), "SUREFOOT_MODEL"),
        (failure(429, "rate_limit_exceeded", retry_after="600"), "10 minutes"),
        (failure(429, "insufficient_quota"), "credit"),
        (failure(413, "rate_limit_exceeded"), "too large"),
        (failure(400, "tool_use_failed"), "rewording"),
        (Reply("", finish="length"), "empty reply"),
        (Reply("Too late.", delay=3), "timed out"),
    ],
)
def test_a_lasting_fault_ends_in_one_sentence_with_the_totals_delivered(model, monkeypatch, fault, advice):
    if advice == "timed out":
        monkeypatch.setenv("SUREFOOT_MODEL_TIMEOUT", "0.5")
    model.will(fault)
    output = ask(WITH_RECAP)
    [error] = output["errors"]
    assert advice in error["message"] and ". " not in error["message"]
    assert "$137.00" in answer(output) and error["message"] in answer(output)


@both
def test_an_error_inside_a_stream_is_retried_and_nothing_is_said_twice(model):
    broken = Reply("A fine day. And th", stream_error={"message": "Bad call", "code": "tool_use_failed"})
    model.will(broken, "A fine day. And then bed.")
    text = "".join(streamed(graph, asking(WITH_RECAP)))
    assert text.count("A fine day.") == 1 and text.endswith("And then bed.")


def test_an_empty_reply_is_asked_for_again_with_a_higher_cap(model):
    model.will(Reply("", finish="length"), "Hello.")
    ask("hello")
    first, second = (body["max_completion_tokens"] for body in model.bodies)
    assert first < second < 8000


def test_a_wait_for_the_rate_limit_is_announced(model):
    model.will(failure(429, "rate_limit_exceeded", retry_after="1"), "Hello.")
    steps = graph.stream(asking("hello"), stream_mode="custom")
    assert [step["text"][:11] for step in steps if step["kind"] == "notice"] == ["Waiting 1 s"]


def test_the_fallback_answers_when_the_first_model_cannot(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_FALLBACK_MODEL", "groq:spare")
    busy = failure(429, "rate_limit_exceeded", retry_after="30")
    model.will(lambda body: "From the spare." if body["model"] == "spare" else busy)
    assert answer(ask("hello")) == "From the spare."
    assert [body["model"] for body in model.bodies] == ["openai/gpt-oss-20b", "spare"]


@both
def test_a_key_that_the_service_quotes_back_is_shown_nowhere(model, caplog):
    model.will(lambda _: failure(400, "odd", f"Bad key {model.requests[-1].headers['authorization']}"))
    with caplog.at_level(logging.INFO):
        events = list(graph.stream(asking("hello"), stream_mode=["values", "custom", "messages"]))
    assert "Bad key" in repr(events) and "secret" not in repr(events) + caplog.text


@pytest.mark.parametrize(("name", "value"), [("SUREFOOT_MODEL", "gpt"), ("SUREFOOT_MODEL_TIMEOUT", "soon")])
def test_a_bad_setting_is_named_and_costs_no_totals(model, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    output = ask(WITH_RECAP)
    assert name in json.dumps(output["errors"]) and output["ledger"]["cost"] == {"USD": "137.00"}


def test_a_reply_cut_off_at_the_cap_says_so(model):
    model.will(Reply("Once upon a", finish="length"))
    assert "output limit" in answer(ask("Write a story."))


async def test_a_schema_is_sent_without_its_patterns_but_with_a_field_of_that_name(model):
    model.will({"pattern": "x"})
    await extract(
        [HumanMessage("Name one.")],
        {"type": "object", "properties": {"pattern": {"type": "string", "pattern": r"^\S+$"}}},
    )
    sent = model.bodies[0]["response_format"]["json_schema"]["schema"]
    assert sent["properties"] == {"pattern": {"type": "string"}}
