"""A loopback HTTP server for fakes of outside services."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    """`body` is text, bytes, JSON data, or a generator of text to send piece by piece."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server(ThreadingHTTPServer):
    """Answers each request with `respond(request)`: a Response, or just its body. Use it in a `with`."""

    request_queue_size = 256

    def __init__(self, respond):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def serve(self):
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), headers, body)
        self.server.requests.append(request)
        response = self.server.respond(request)
        with suppress(ConnectionError):
            self.send(response if isinstance(response, Response) else Response(response))

    def send(self, response):
        body, kind = response.body, "text/plain; charset=utf-8"
        if body is None or isinstance(body, dict | list):
            body, kind = json.dumps(body), "application/json"
        self.send_response(response.status)
        headers = {"content-type": kind} | {name.lower(): value for name, value in response.headers.items()}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [body] if isinstance(body, str | bytes) else body:
            self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

    do_GET = do_POST = do_PUT = serve

    def log_message(self, *_):
        pass
