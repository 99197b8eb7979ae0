"""Scripted models behind the servers that people run themselves, each with its own way of being full."""

import json
import re
from uuid import uuid4

from fakes.model import FakeModel
from fakes.server import Response


def prompt_tokens(body):
    return len(json.dumps([body["messages"], body.get("tools")])) // 4


class LocalModel(FakeModel):
    context = 4096

    def env(self):
        return {"SUREFOOT_MODEL": "openai:small", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def answer(self, request):
        if request.path == "/v1/models":
            return {"object": "list", "data": [{"object": "model"} | self.listing()]}
        return (request.method == "POST" and self.overflow(request.json)) or super().answer(request)

    def overflow(self, body):
        return None


class FakeLlamaCpp(LocalModel):
    """Its listing and its error are what a real llama-server answered."""

    def listing(self):
        meta = {"n_vocab": 49152, "n_ctx": self.context, "n_ctx_train": 8192}
        return {"id": "135m.gguf", "owned_by": "llamacpp", "meta": meta}

    def overflow(self, body):
        if (size := prompt_tokens(body)) <= self.context:
            return None
        room = f"the available context size ({self.context} tokens)"
        message = f"request ({size} tokens) exceeds {room}, try increasing it"
        error = {"code": 400, "message": message, "type": "exceed_context_size_error"}
        return Response({"error": error | {"n_prompt_tokens": size, "n_ctx": self.context}}, 400)


class FakeVllm(LocalModel):
    """It counts the output cap too."""

    def listing(self):
        return {"id": "small", "owned_by": "vllm", "max_model_len": self.context}

    def overflow(self, body):
        if (size := prompt_tokens(body) + body.get("max_tokens", 0)) <= self.context:
            return None
        message = (
            f"This model's maximum context length is {self.context} tokens. However, you requested {size}."
        )
        return Response({"object": "error", "message": message, "type": "BadRequestError", "code": 400}, 400)


class FakeOllama(LocalModel):
    """Serves chat completions and its own API. What does not fit is dropped, and `dropped` records it."""

    def __init__(self, *script):
        super().__init__(*script)
        self.name, self.is_loaded, self.dropped = f"small-{uuid4().hex}", False, []

    def env(self, provider="ollama"):
        where = {"OLLAMA_HOST": self.url} if provider == "ollama" else {"OPENAI_BASE_URL": f"{self.url}/v1"}
        return where | {"SUREFOOT_MODEL": f"{provider}:{self.name}"}

    def listing(self):
        return {"id": f"{self.name}:latest", "owned_by": "library"}

    def answer(self, request):
        if request.path == "/api/ps":
            running = {"name": f"{self.name}:latest", "model": f"{self.name}:latest"}
            return {"models": [running | {"context_length": self.context}] if self.is_loaded else []}
        if request.method == "POST":
            self.is_loaded = True
            if prompt_tokens(request.json) > self.context:
                self.dropped.append(
                    next(each for each in request.json["messages"] if each["role"] != "system")
                )
        if request.path != "/api/chat":
            return super().answer(request)
        if isinstance(reply := self.next_reply(request.json), Response):
            return reply
        lines = (json.dumps({"model": self.name} | each) + "\n" for each in parts(reply))
        return Response(lines, headers={"content-type": "application/x-ndjson"})


def parts(reply):
    def part(**message):
        return {"message": {"role": "assistant", "content": ""} | message, "done": False}

    yield from (part(content=piece) for piece in re.findall(r"(?s).{1,5}", reply.text))
    for name, args in reply.calls:
        yield part(tool_calls=[{"function": {"name": name, "arguments": args}}])
    if reply.stream_error:
        yield {"error": reply.stream_error["message"]}
    elif not reply.breaks_off:
        yield part() | {
            "done": True,
            "done_reason": reply.finish or "stop",
            "prompt_eval_count": 50,
            "eval_count": 10,
        }
