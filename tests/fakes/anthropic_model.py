"""A scripted model that speaks Anthropic's Messages API, streamed or not."""

import json
import re
from uuid import uuid4

from fakes.model import FakeModel
from fakes.server import Response

STOP_REASONS = {"length": "max_tokens", "content_filter": "refusal"}


def anthropic_failure(status, kind, message="It failed."):
    return Response({"type": "error", "error": {"type": kind, "message": message}}, status)


class FakeAnthropic(FakeModel):
    def env(self):
        # Clients are kept by name, and each test has its own server.
        name = f"anthropic:claude-{uuid4().hex}"
        return {"SUREFOOT_MODEL": name, "ANTHROPIC_API_KEY": "sk-ant-secret", "ANTHROPIC_BASE_URL": self.url}

    def answer(self, request):
        if request.path != "/v1/messages":
            return anthropic_failure(404, "not_found_error")
        if mistake := mistake_in(body := request.json):
            return anthropic_failure(400, "invalid_request_error", mistake)
        if isinstance(reply := self.next_reply(body), Response):
            return reply
        blocks = [{"type": "text", "text": reply.text}] if reply.text else []
        blocks += [
            {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": args}
            for name, args in reply.calls
        ]
        message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": body["model"]}
        message |= {"content": blocks, "usage": {"input_tokens": 50, "output_tokens": 10}}
        message["stop_reason"] = STOP_REASONS.get(reply.finish, "tool_use" if reply.calls else "end_turn")
        if not body.get("stream"):
            return message
        lines = (f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events(message, reply))
        return Response(lines, headers={"content-type": "text/event-stream"})


def mistake_in(body):
    if "max_tokens" not in body:
        return "max_tokens: Field required"
    unanswered = set()
    for message in body["messages"]:
        blocks = message["content"]
        blocks = [{"type": "text", "text": blocks}] if isinstance(blocks, str) else blocks
        if not blocks or any(block["type"] == "text" and not block["text"].strip() for block in blocks):
            return "messages: text content blocks must be non-empty"
        if unanswered != {block["tool_use_id"] for block in blocks if block["type"] == "tool_result"}:
            return "`tool_use` ids were found without `tool_result` blocks immediately after"
        unanswered = {block["id"] for block in blocks if block["type"] == "tool_use"}
    return None


def events(message, reply):
    opening = {"content": [], "stop_reason": None, "usage": {"input_tokens": 50, "output_tokens": 1}}
    yield {"type": "message_start", "message": message | opening}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty, kind, key, whole = {"text": ""}, "text_delta", "text", block["text"]
        else:
            empty, kind, key, whole = (
                {"input": {}},
                "input_json_delta",
                "partial_json",
                json.dumps(block["input"]),
            )
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        for piece in re.findall(r"(?s).{1,5}", whole):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
        yield {"type": "content_block_stop", "index": index}
    if reply.stream_error:
        yield {"type": "error", "error": reply.stream_error}
    elif not reply.breaks_off:
        yield {
            "type": "message_delta",
            "delta": {"stop_reason": message["stop_reason"]},
            "usage": message["usage"],
        }
        yield {"type": "message_stop"}
