"""A scripted model that speaks chat completions as Groq and OpenAI do, streamed or not."""

import json
import re
import time
from dataclasses import dataclass, field
from itertools import count

from jsonschema import Draft202012Validator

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
    breaks_off: bool = False
    """The stream closes after the text, with no finish reason."""
    stopped: str | None = None
    """Why Groq ended the stream early, as `x_groq.error`."""
    refusal: str | None = None


def call(name, /, **args):
    """A reply that calls one tool."""
    return Reply(calls=[(name, args)])


def failure(status, code, message="It failed.", kind="invalid_request_error", **headers):
    error = {"error": {"message": message, "type": kind, "code": code}}
    return Response(error, status, {name.replace("_", "-"): value for name, value in headers.items()})


class FakeModel(Server):
    """Plays its script in order, then repeats the last entry.

    An entry is text, JSON data, a Reply, a `failure`, or a function from the request's body to one of those.
    """

    tokens_a_minute = 8000
    """Groq's free tier."""
    refuses_any_bad_call = False
    """As Groq does. Left off, only a null is refused, so that a script can reach Surefoot's own checks."""

    def __init__(self, *script):
        super().__init__(self.answer)
        self.script = list(script) or ["Noted."]

    def will(self, *script):
        self.script = list(script)

    @property
    def bodies(self):
        return [request.json for request in self.requests if request.method == "POST"]

    def env(self, provider="groq"):
        if provider == "groq":
            return {"GROQ_API_KEY": "gsk_test_secret_key", "GROQ_BASE_URL": self.url}
        return {"OPENAI_API_KEY": "sk-test-secret-key", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def next_reply(self, body):
        """A Reply, or the Response of a failure."""
        entry = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        entry = entry(body) if callable(entry) else entry
        if not isinstance(entry, Reply | Response):
            entry = Reply(entry if isinstance(entry, str) else json.dumps(entry))
        time.sleep(getattr(entry, "delay", 0))
        return entry

    def answer(self, request):
        if request.path not in ("/openai/v1/chat/completions", "/v1/chat/completions"):
            return failure(404, "unknown_url")
        if isinstance(reply := self.next_reply(body := request.json), Response):
            return reply
        is_groq = request.path.startswith("/openai")
        if is_groq and (mistake := self.mistake_in(reply, body)):
            refused = failure(400, "tool_use_failed", f"Tool call validation failed: {mistake}")
            if not body.get("stream"):
                return refused
            reply = Reply(stream_error=refused.body["error"])
        headers = {"x-ratelimit-limit-tokens": str(self.tokens_a_minute)} if is_groq else {}
        if body.get("stream"):
            return Response(events(reply), headers=headers | {"content-type": "text/event-stream"})
        message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal} | tool_calls(reply)
        whole = envelope("chat.completion", message=message, finish_reason=finish(reply))
        return Response(whole | {"usage": USAGE}, headers=headers)

    def mistake_in(self, reply, body):
        schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in body.get("tools", ())}
        for name, args in reply.calls:
            if name not in schemas and self.refuses_any_bad_call:
                return f"attempted to call tool '{name}' which was not in request.tools"
            for error in Draft202012Validator(schemas.get(name, {})).iter_errors(args):
                if self.refuses_any_bad_call or (error.instance is None and len(error.path) == 1):
                    return f"parameters for tool {name} did not match schema: {error.message}"
        return None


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
    if reply.refusal:
        sent.append(chunk({"refusal": reply.refusal}))
    if reply.stopped:
        sent.append(chunk({}, "stop") | {"x_groq": {"error": reply.stopped}})
    elif reply.stream_error:
        sent.append({"error": reply.stream_error})
    elif not reply.breaks_off:
        sent.append(chunk(tool_calls(reply), finish(reply)) | {"usage": USAGE, "x_groq": {"usage": USAGE}})
    yield from (f"data: {json.dumps(event)}\n\n" for event in sent)
    if not reply.breaks_off:
        yield "data: [DONE]\n\n"
