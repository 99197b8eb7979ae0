"""Servers of unknown size are asked for it, once a request might not fit."""

import pytest
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

from fakes.local_models import FakeLlamaCpp, FakeOllama, FakeVllm
from fakes.model import FakeModel, call, failure
from surefoot.graph import build_graph
from surefoot.tools import read_only
from talk import answer, ask

LOG = "".join(f"On day {day} the sea was calm and the crew was well.\n" for day in range(330))
QUESTION = f"Why was the voyage so dull?\n\n{LOG}"
SERVERS = [(FakeLlamaCpp,), (FakeVllm,), (FakeOllama, "openai"), (FakeOllama, "ollama")]


@pytest.fixture(params=SERVERS, ids=["llama.cpp", "vllm", "ollama as openai", "ollama"])
def model(request, monkeypatch):
    kind, *provider = request.param
    with kind() as fake:
        for name, value in fake.env(*provider).items():
            monkeypatch.setenv(name, value)
        yield fake


def assert_all_was_read(model):
    sent = str(model.bodies)
    assert [day for day in range(330) if f"On day {day} " not in sent] == []
    assert not getattr(model, "dropped", None) and not any(map(model.overflow, model.bodies))


def test_an_ordinary_turn_is_one_request_with_a_cap_that_the_server_reads(model):
    ask("What is the weather like in Oslo, and should I pack a coat?")
    [request] = model.requests
    assert request.json.get("max_tokens") or request.json["options"]["num_predict"]


@pytest.mark.parametrize("setting", ["", "16000"])
def test_a_text_too_long_for_the_server_is_read_whole_in_parts(model, monkeypatch, setting):
    monkeypatch.setenv("SUREFOOT_REQUEST_TOKENS", setting)
    assert ask(QUESTION)["errors"] == []
    assert_all_was_read(model)


def test_a_large_server_gets_it_at_once_and_is_asked_once(model):
    model.context, model.is_loaded = 65_536, True
    ask(QUESTION)
    asked = len(model.requests) - 1
    ask(QUESTION)
    assert len(model.bodies) == 2 and len(model.requests) == asked + 2
    assert_all_was_read(model)


@pytest.mark.parametrize("characters", [9000, None])
def test_a_long_result_never_pushes_out_the_question(model, characters):
    @read_only
    @tool
    def read_log() -> str:
        """Read the ship's log."""
        return LOG[:characters]

    model.will(call("read_log"), "It was calm.")
    assert ask("Why was the voyage so dull?", build_graph(tools=[read_log]))["errors"] == []
    assert "so dull" in str(model.bodies[-1])
    assert not getattr(model, "dropped", None) and not any(map(model.overflow, model.bodies))


def test_a_client_of_the_users_own_is_asked_too():
    with FakeOllama() as model:
        ask(QUESTION, build_graph(ChatOpenAI(model=model.name, base_url=f"{model.url}/v1", api_key="none")))
    assert_all_was_read(model)


@pytest.mark.parametrize("model", SERVERS[:2], indirect=True)
def test_a_server_that_does_not_tell_its_size_gets_less_when_it_is_full(model):
    model.listing = lambda: {"id": "small"}
    output = ask(QUESTION)
    assert "Noted." in answer(output) and "did not fit" in answer(output) and output["errors"] == []


def test_a_server_that_refuses_max_tokens_gets_the_newer_name(monkeypatch):
    refusal = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    with FakeModel(
        lambda body: failure(400, "unsupported_parameter", refusal) if "max_tokens" in body else "Hi."
    ) as model:
        for name, value in (model.env("openai") | {"SUREFOOT_MODEL": "openai:my-deployment"}).items():
            monkeypatch.setenv(name, value)
        assert [answer(ask("hello")), answer(ask("hello")), len(model.bodies)] == ["Hi.", "Hi.", 3]
