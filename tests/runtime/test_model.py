"""Both providers' clients over HTTP, with the failures that the real services have."""

import json
import logging
from typing import Literal

import pytest
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langchain_groq import ChatGroq

from fakes.model import Reply, call, failure
from surefoot.graph import build_graph, graph
from surefoot.runtime.model import ModelFailed, extract
from surefoot.tools import read_only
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
        (failure(403, "model_permission_blocked_org", "The model is blocked."), "may not use"),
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


@pytest.mark.parametrize("model", ["openai"], indirect=True)
@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (failure(429, "insufficient_quota"), "credit"),
        (failure(429, "credit_balance_exhausted", kind="insufficient_quota"), "credit"),
        (failure(429, "project_spend_limit_exceeded"), "spending limit"),
        (Reply(refusal="I cannot help with that."), "declined"),
        (Reply("Half a", finish="content_filter"), "declined"),
    ],
)
@pytest.mark.parametrize("stream", [False, True])
def test_what_no_retry_can_mend_is_asked_once(model, fault, advice, stream):
    model.will(fault)
    text = "".join(streamed(graph, asking("hello"))) if stream else answer(ask("hello"))
    assert advice in text and len(model.bodies) == 1


@pytest.mark.parametrize(
    ("model", "how"),
    [
        ("groq", {"breaks_off": True}),
        ("openai", {"breaks_off": True}),
        ("groq", {"stopped": "over_capacity"}),
        ("openai", {"stream_error": {"message": "Sorry", "type": "server_error"}}),
    ],
    indirect=["model"],
)
def test_a_stream_that_stops_early_does_not_pass_for_a_whole_reply(model, how):
    model.will(Reply("A fine day. And th", **how), "A fine day. And then bed.")
    assert "".join(streamed(graph, asking("hello"))) == "A fine day. And then bed."
    model.will(Reply("And th", **how))
    text = "".join(streamed(graph, asking("hello")))
    assert "try again shortly" in text and "And th" not in text


@both
async def test_json_that_is_cut_off_is_asked_for_again_with_a_higher_cap(model):
    model.will(Reply('{"city": "Os', finish="length"), {"city": "Oslo"})
    assert await extract([HumanMessage("Name one.")], {"type": "object"}) == {"city": "Oslo"}
    first, second = (body["max_completion_tokens"] for body in model.bodies)
    assert first < second


@pytest.mark.parametrize("model", ["groq", "openai"], indirect=True)
async def test_json_that_only_repeats_itself_is_not_asked_for_again(model):
    entries = (f'{{"id": {at}, "for": "bread", "is": "food", "times": "1"}}, ' for at in range(90))
    model.will(Reply('{"amounts": [' + "".join(entries), finish="length"))
    with pytest.raises(ModelFailed, match="repeated itself"):
        await extract([HumanMessage("Label them.")], {"type": "object"})
    assert len(model.bodies) == 1


@read_only
@tool
def list_orders(most: int = 5, state: Literal["open", "paid"] = "open", buyer: str | None = None) -> str:
    """List the shop's orders."""
    return f"{most} {state} {buyer}"


@pytest.mark.parametrize("is_own_client", [False, True])
def test_groq_accepts_null_for_an_optional_argument(model, is_own_client):
    model.will(call("list_orders", most=None, state=None, buyer=None), "None yet.")
    client = ChatGroq(model="any", base_url=model.url) if is_own_client else None
    ask("List the orders.", build_graph(client, tools=[list_orders]))
    assert model.bodies[1]["messages"][-1]["content"] == "5 open None"


def test_a_call_that_groq_refuses_is_explained_to_the_model(model):
    model.refuses_any_bad_call = True
    model.will(call("list_orders", state="late"), call("list_orders"), "None yet.")
    assert streamed(build_graph(tools=[list_orders]), asking("List the orders.")) == ["None yet."]
    assert "'late' is not" in model.bodies[1]["messages"][-1]["content"]


@pytest.mark.parametrize(("allowance", "is_sent_whole"), [(8000, False), (250_000, True)])
def test_groqs_headers_tell_how_much_a_request_may_hold(model, allowance, is_sent_whole):
    model.tokens_a_minute = allowance
    ask("hello")
    ask(f"Why is this so? {(text := 'The sea was calm all day. ' * 1500)}")
    assert any(text.strip() in str(body) for body in model.bodies) == is_sent_whole


def test_when_the_fallback_fails_too_the_advice_is_the_first_models(model, monkeypatch):
    monkeypatch.setenv("SUREFOOT_FALLBACK_MODEL", "groq:spare")
    model.will(failure(401, "invalid_api_key"), failure(404, "model_not_found"))
    assert "GROQ_API_KEY" in answer(ask("hello")) and len(model.bodies) == 2


@pytest.mark.parametrize("broken", ["SUREFOOT_MODEL", "SUREFOOT_FALLBACK_MODEL"])
def test_a_model_that_is_not_set_up_does_not_cost_the_other(model, monkeypatch, broken):
    monkeypatch.setenv("SUREFOOT_FALLBACK_MODEL", "groq:spare")
    monkeypatch.setenv(broken, "mistralai:large")
    assert answer(ask("hello")) == "Noted."


@pytest.mark.parametrize("question", ["hello", WITH_RECAP])
def test_thinking_reaches_neither_the_answer_nor_a_stream(model, question):
    model.will("\n<think>\nHmm. Perhaps $999.\n</think>\n\nA fine day.")
    for text in (answer(ask(question)), "".join(streamed(graph, asking(question)))):
        assert text.endswith("A fine day.") and "Hmm" not in text and "think>" not in text
    assert "Hmm" not in repr(
        list(graph.stream(asking(question), stream_mode=["values", "custom"], subgraphs=True))
    )


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ([Reply("<think>Hmm. Still", finish="length"), "Hello."], "Hello."),
        (["Hmm.\n</think>\n\nHello."], "Hello."),
        (["Put it in <think> and </think> tags."], "Put it in <think> and </think> tags."),
    ],
)
def test_thinking_with_one_tag_is_left_out_but_talk_of_the_tags_is_not(model, script, said):
    model.will(*script)
    assert answer(ask("hello")) == said
