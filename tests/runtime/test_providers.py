"""Which client a setting chooses, and OpenAI's Responses API, which its own endpoint gets."""

import json

import pytest

from fakes.server import Response, Server
from surefoot.app.checks import examine
from surefoot.graph import build_graph, graph
from talk import answer, ask, asking, get_order_total, streamed

CALL = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "get_order_total"}
WORDS = "Found it. It came to $137. Or $173."
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
MESSAGE = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed"}
DONE = {"id": "resp_1", "object": "response", "created_at": 0, "model": "gpt-6-luna", "status": "completed"}


def as_openai(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"sk-{server.server_port}")
    monkeypatch.setenv("OPENAI_API_BASE", f"{server.url}/v1")  # LangChain's name: Surefoot sees no base URL


def as_stream(events):
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Response(body, headers={"content-type": "text/event-stream"})


def respond(request):
    assert request.path == "/v1/responses"
    has_result = request.json["input"][-1].get("type") == "function_call_output"
    text = {"type": "output_text", "text": WORDS, "annotations": []}
    item = MESSAGE | {"content": [text]} if has_result else CALL | {"arguments": '{"order": 1042}'}
    done = DONE | {"output": [THOUGHT, item]}
    if not request.json.get("stream"):
        return done
    at = {"item_id": item["id"], "output_index": 1, "content_index": 0}
    kind, delta = ("output_text", WORDS) if has_result else ("function_call_arguments", item["arguments"])
    events = [
        {"type": "response.output_item.added", "item": THOUGHT, "output_index": 0},
        {"type": "response.output_item.done", "item": THOUGHT, "output_index": 0},
        {"type": "response.output_item.added", "item": item | {"arguments": "", "content": []}} | at,
        {"type": f"response.{kind}.delta", "delta": delta} | at,
        {"type": "response.completed", "response": done},
    ]
    return as_stream(events)


@pytest.mark.parametrize("stream", [False, True])
def test_openais_own_endpoint_gets_tools_through_its_responses_api(monkeypatch, stream):
    shop, question = build_graph(tools=[get_order_total]), "Look up what order 1042 came to."
    with Server(respond) as server:
        as_openai(server, monkeypatch)
        text = "".join(streamed(shop, asking(question))) if stream else answer(ask(question, shop))
    assert text.startswith("Found it. It came to $137.") and "$173" not in text
    first = server.requests[0].json
    assert (first["model"], first["store"], "temperature" in first) == ("gpt-6-luna", False, False)
    assert (first["reasoning"], first["include"]) == ({"effort": "low"}, ["reasoning.encrypted_content"])
    assert "sealed" in [item.get("encrypted_content") for item in server.requests[1].json["input"]]


@pytest.mark.parametrize(
    ("item", "error", "advice", "requests"),
    [
        (
            MESSAGE | {"content": [{"type": "refusal", "refusal": "Not that."}]},
            None,
            "declined to answer (Not that)",
            1,
        ),
        (None, {"code": "server_error", "message": "Sorry"}, "trouble on its side", 3),
    ],
)
def test_a_response_that_is_refused_or_fails_is_named(monkeypatch, item, error, advice, requests):
    done = DONE | {
        "output": [item] if item else [],
        "error": error,
        "status": "failed" if error else "completed",
    }
    failed = as_stream([{"type": "response.failed", "response": done}])
    with Server(lambda _: failed if error else done) as server:
        as_openai(server, monkeypatch)
        text = "".join(streamed(graph, asking("hello"))) if error else answer(ask("hello"))
    assert advice in text and len(server.requests) == requests


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("mistralai:large", "pip install langchain-mistralai"),
        ("openai:any", "OPENAI_API_KEY"),
        ("azure_openai:any", "AZURE_OPENAI_API_KEY"),
        ("anthropic:", "PROVIDER:NAME"),
        ("nobody:any", "PROVIDER:NAME"),
    ],
)
def test_a_model_that_is_not_set_up_says_what_it_lacks(monkeypatch, name, advice):
    monkeypatch.setenv("SUREFOOT_MODEL", name)
    finding = next(examine())
    assert advice in answer(ask("hello")) and advice in finding.detail and finding.state == "failing"


def test_groq_comes_first_and_none_means_no_model(model, monkeypatch):
    for name, value in model.env("openai").items():
        monkeypatch.setenv(name, value)
    ask("hello")
    monkeypatch.setenv("SUREFOOT_MODEL", "none")
    ask("hello")
    assert [request.path for request in model.requests] == ["/openai/v1/chat/completions"]
