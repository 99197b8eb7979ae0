"""The chat page's files, as routes that a Starlette or a FastAPI app can take."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

FILES = Path(__file__).parents[1] / "web"
OPEN = r"(GET|HEAD) /(web/[\w.-]+|ok|ready|live)?"  # these files, and health checks
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def page_routes() -> list[BaseRoute]:
    """`/` and `/web/*`. They hold no data and must stay open, since it is the page that asks for a key."""
    return [_route(file) for file in sorted(FILES.iterdir()) if file.suffix in TYPES]


def _route(file: Path) -> Route:
    content = file.read_bytes()

    async def send_file(_: Request) -> Response:
        return Response(content, headers=HEADERS, media_type=TYPES[file.suffix])

    return Route(
        "/" if file.name == "index.html" else f"/web/{file.name}", send_file, include_in_schema=False
    )
