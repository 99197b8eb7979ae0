"""Which client a setting chooses, and OpenAI's Responses API, which its own endpoint gets."""

import json

import pytest

from fakes.server import Response, Server
from surefoot.graph import build_graph
from talk import answer, ask, asking, get_order_total, streamed

CALL = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "get_order_total"}
WORDS = "Found it. It came to $137. Or $173."


def respond(request):
    assert request.path == "/v1/responses"
    has_result = request.json["input"][-1].get("type") == "function_call_output"
    text = {"type": "output_text", "text": WORDS, "annotations": []}
    message = {
        "type": "message",
        "id": "msg_1",
        "role": "assistant",
        "status": "completed",
        "content": [text],
    }
    item = message if has_result else CALL | {"arguments": '{"order": 1042}'}
    done = {
        "id": "resp_1",
        "object": "response",
        "created_at": 0,
        "model": "gpt-6-luna",
        "status": "completed",
    }
    done |= {"output": [item], "parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    if not request.json.get("stream"):
        return done
    at = {"item_id": item["id"], "output_index": 0, "content_index": 0}
    kind, delta = ("output_text", WORDS) if has_result else ("function_call_arguments", item["arguments"])
    events = [
        {"type": "response.output_item.added", "item": item | {"arguments": "", "content": []}} | at,
        {"type": f"response.{kind}.delta", "delta": delta} | at,
        {"type": "response.completed", "response": done},
    ]
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Response(body, headers={"content-type": "text/event-stream"})


@pytest.mark.parametrize("stream", [False, True])
def test_openais_own_endpoint_gets_tools_through_its_responses_api(monkeypatch, stream):
    shop, question = build_graph(tools=[get_order_total]), "Look up what order 1042 came to."
    with Server(respond) as server:
        monkeypatch.setenv("OPENAI_API_KEY", f"sk-{server.server_port}")
        monkeypatch.setenv(
            "OPENAI_API_BASE", f"{server.url}/v1"
        )  # LangChain's name, so Surefoot sees no base URL
        text = "".join(streamed(shop, asking(question))) if stream else answer(ask(question, shop))
    assert text.startswith("Found it. It came to $137.") and "$173" not in text
    first = server.requests[0].json
    assert (first["model"], first["store"], "temperature" in first) == ("gpt-6-luna", False, False)


def test_groq_comes_first_and_none_means_no_model(model, monkeypatch):
    for name, value in model.env("openai").items():
        monkeypatch.setenv(name, value)
    ask("hello")
    monkeypatch.setenv("SUREFOOT_MODEL", "none")
    ask("hello")
    assert [request.path for request in model.requests] == ["/openai/v1/chat/completions"]
