"""The simulated model and weather service. The model always makes the right call, after a fixed delay."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from work import RECAP_WITHOUT_TOTALS, TOWNS, Call, Case, temperature_at

DELAY = 0.3
CONTEXT_TOKENS = 131_072
USAGE = {"prompt_tokens": 50, "completion_tokens": 10, "total_tokens": 60}
MARK = re.compile(r"\[#(\d+) (.*?)\]")  # how Surefoot marks a story's amounts: [#3 $20]
Json = dict[str, Any]


@dataclass
class Exchange:
    """What the model saw of one turn."""

    case: Case
    steps_taken: int = 0
    requests: list[bytes] = field(default_factory=list)


class Simulator:
    def __init__(self) -> None:
        self.delay, self.parallel = DELAY, True
        self.exchanges: dict[str, Exchange] = {}

    async def start(self) -> asyncio.Server:
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=1024)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        return server

    def expect(self, cases: Iterable[Case], parallel: bool = True, delay: float = DELAY) -> None:
        self.exchanges = {case.text: Exchange(case) for case in cases}
        self.parallel, self.delay = parallel, delay

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
                while True:
                    writer.write(await self._response(reader))
        finally:
            writer.close()

    async def _response(self, reader: asyncio.StreamReader) -> bytes:
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if length := re.search(r"(?i)content-length: *([1-9]\d*)", head):
            kind, body = await self._complete(await reader.readexactly(int(length[1])))
        else:
            kind, body = "application/json", json.dumps(_looked_up(head.split()[1]))
        return (
            f"HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )

    async def _complete(self, raw: bytes) -> tuple[str, str]:
        due = asyncio.create_task(asyncio.sleep(self.delay))  # so that a long prompt waits no longer
        request = json.loads(raw)
        exchange = self._exchange_for(_task(request))
        exchange.requests.append(raw)
        if "response_format" in request:
            message = _labels(exchange.case, request)
        elif "</code>" in (request.get("stop") or ()):
            message = _code(exchange)
        else:
            message = _next_move(exchange, request, self.parallel)
        streams = request.get("stream")
        body = _events(message) if streams else json.dumps(_whole(message))
        await due
        return "text/event-stream" if streams else "application/json", body

    def _exchange_for(self, task: str) -> Exchange:
        if len(self.exchanges) == 1:  # its request may be shortened, or follow a conversation
            return next(iter(self.exchanges.values()))
        return self.exchanges[MARK.sub(r"\2", task).partition("\n\n")[0]]  # Surefoot adds what it knows


def _task(request: Json) -> str:
    content = next(each["content"] for each in request["messages"] if each["role"] == "user")
    return (content if isinstance(content, str) else content[0]["text"]).removeprefix("New task:\n")


def _next_move(exchange: Exchange, request: Json, parallel: bool) -> Json:
    functions = (tool["function"] for tool in request.get("tools", ()))
    offered = {each["name"]: each["parameters"].get("properties", {}).keys() for each in functions}
    steps = exchange.case.steps[exchange.steps_taken :][: None if parallel else 1]
    spellings = (call for step in steps for call in step)
    calls = [(name, args) for name, args in spellings if name in offered and args.keys() <= offered[name]]
    exchange.steps_taken += len(calls)
    if not calls and "final_answer" in offered:
        calls = [("final_answer", {"answer": exchange.case.reply})]
    if calls:
        return {"content": None, "tool_calls": [_tool_call(*each) for each in enumerate(calls)]}
    return {"content": exchange.case.reply}


def _labels(case: Case, request: Json) -> Json:
    """Surefoot has the model label each amount of a story that is not plain, and recap it in that call."""
    amounts = []
    for id, words in MARK.findall(_task(request)):
        role, times = case.labels.get(words) or ("activities" if "$" in words else "travelled", "1")
        amounts.append({"id": int(id), "for": f"stop {id}", "is": role, "times": times})
    answer = {"check": "BE", "amounts": amounts, "recap": RECAP_WITHOUT_TOTALS}
    wanted = request["response_format"]["json_schema"]["schema"]["properties"]
    return {"content": json.dumps({name: answer.get(name, []) for name in wanted})}


def _code(exchange: Exchange) -> Json:
    """The shortest way for a code agent: one step, unless the model has to read a result."""
    case = exchange.case
    calls = (next(call for call in step if call[0].isidentifier()) for step in case.steps)
    results = ", ".join(f"{name}({', '.join(f'{k}={v!r}' for k, v in args.items())})" for name, args in calls)
    if not case.needs_reading:
        code = f"final_answer({case.wording!r}.format({results}))"
    else:
        code = f"final_answer({case.reply!r})" if exchange.steps_taken else f"print({results})"
    exchange.steps_taken = len(case.steps)
    return {"content": f"<code>\n{code}\n</code>"}


def _tool_call(index: int, call: Call) -> Json:
    function = {"name": call[0], "arguments": json.dumps(call[1])}
    return {"index": index, "id": f"call_{uuid4().hex[:12]}", "type": "function", "function": function}


def _whole(message: Json) -> Json:
    whole = {"role": "assistant"} | message
    return _envelope("chat.completion", message=whole, finish_reason=_reason(message)) | {"usage": USAGE}


def _events(message: Json) -> str:
    """A word an event, all at once."""
    words = [{"content": word} for word in re.findall(r"\s*\S+", message["content"] or "")]
    kind = "chat.completion.chunk"
    events = [_envelope(kind, delta={"role": "assistant"} | delta) for delta in words or [message]]
    events.append(_envelope(kind, delta={}, finish_reason=_reason(message)) | {"usage": USAGE})
    return "".join(f"data: {data}\n\n" for data in [*map(json.dumps, events), "[DONE]"])


def _reason(message: Json) -> str:
    return "tool_calls" if "tool_calls" in message else "stop"


def _envelope(kind: str, **choice: Any) -> Json:
    choices = [{"index": 0, "finish_reason": None} | choice]
    return {"id": "chat", "object": kind, "created": 1, "model": "simulated", "choices": choices}


def _looked_up(target: str) -> Json:
    """The model's size, and Open-Meteo's geocoding and forecast, with no delay."""
    if target.endswith("/models"):
        return {"data": [{"id": "simulated", "context_length": CONTEXT_TOKENS}]}
    query = dict(parse_qsl(urlsplit(target).query))
    if town := query.get("name"):
        return {"results": [{"name": town, "latitude": TOWNS.split().index(town), "longitude": 10}]}
    now = {"temperature_2m": temperature_at(float(query["latitude"])), "wind_speed_10m": 16.0}
    return {"current": now | {"weather_code": 2, "relative_humidity_2m": 64}}
