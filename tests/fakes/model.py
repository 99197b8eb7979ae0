"""A scripted model that speaks chat completions as Groq and OpenAI do, streamed or not."""

import json
import re
import time
from dataclasses import dataclass, field
from itertools import count

from fakes.server import Response, Server

USAGE = {"prompt_tokens": 50, "completion_tokens": 10, "total_tokens": 60}
_ids = count()


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    finish: str | None = None
    delay: float = 0
    stream_error: dict | None = None
    """An error event, sent after the text inside a stream."""


def call(name, /, **args):
    """A reply that calls one tool."""
    return Reply(calls=[(name, args)])


def failure(status, code, message="It failed.", **headers):
    error = {"error": {"message": message, "type": "invalid_request_error", "code": code}}
    return Response(error, status, {name.replace("_", "-"): value for name, value in headers.items()})


class FakeModel(Server):
    """Plays its script in order, then repeats the last entry.

    An entry is text, JSON data, a Reply, a `failure`, or a function from the request's body to one of those.
    """

    def __init__(self, *script):
        super().__init__(self.answer)
        self.script = list(script) or ["Noted."]

    def will(self, *script):
        self.script = list(script)

    @property
    def bodies(self):
        return [request.json for request in self.requests]

    def env(self, provider="groq"):
        if provider == "groq":
            return {"GROQ_API_KEY": "gsk_test_secret_key", "GROQ_BASE_URL": self.url}
        return {"OPENAI_API_KEY": "sk-test-secret-key", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def answer(self, request):
        if request.path not in ("/openai/v1/chat/completions", "/v1/chat/completions"):
            return failure(404, "unknown_url")
        entry = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        entry = entry(request.json) if callable(entry) else entry
        if isinstance(entry, Response):
            return entry
        if not isinstance(entry, Reply):
            entry = Reply(entry if isinstance(entry, str) else json.dumps(entry))
        time.sleep(entry.delay)
        if request.json.get("stream"):
            return Response(events(entry), headers={"content-type": "text/event-stream"})
        message = {"role": "assistant", "content": entry.text} | tool_calls(entry)
        return envelope("chat.completion", message=message, finish_reason=finish(entry)) | {"usage": USAGE}


def tool_calls(reply):
    calls = [
        {
            "index": index,
            "id": f"call_{next(_ids)}",
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for index, (name, args) in enumerate(reply.calls)
    ]
    return {"tool_calls": calls} if calls else {}


def finish(reply):
    return reply.finish or ("tool_calls" if reply.calls else "stop")


def envelope(kind, **choice):
    return {"id": "chat", "object": kind, "created": 0, "model": "fake", "choices": [{"index": 0} | choice]}


def events(reply):
    def chunk(delta, reason=None):
        return envelope("chat.completion.chunk", delta={"role": "assistant"} | delta, finish_reason=reason)

    sent = [chunk({"content": piece}) for piece in re.findall(r"(?s).{1,5}", reply.text)]
    if reply.stream_error:
        sent.append({"error": reply.stream_error})
    else:
        sent.append(chunk(tool_calls(reply), finish(reply)) | {"usage": USAGE, "x_groq": {"usage": USAGE}})
    yield from (f"data: {json.dumps(event)}\n\n" for event in sent)
    yield "data: [DONE]\n\n"
