"""A real OAuth-protected MCP server, with registration, PKCE and refresh. Its user consents at once."""

import threading
import time
from contextlib import contextmanager

import uvicorn
from fastmcp import FastMCP
from fastmcp.server.auth.providers.in_memory import InMemoryOAuthProvider
from mcp.server.auth.settings import ClientRegistrationOptions

from .dev_server import free_port


@contextmanager
def oauth_server():
    """Yields the server's URL and its provider, which holds the tokens that it has issued."""
    port = free_port()
    provider = InMemoryOAuthProvider(
        base_url=f"http://127.0.0.1:{port}",
        client_registration_options=ClientRegistrationOptions(enabled=True),
    )
    wiki = FastMCP("wiki", auth=provider)
    wiki.tool(lambda: "The plan is ready.", name="read_page", annotations={"readOnlyHint": True})
    config = uvicorn.Config(wiki.http_app(), port=port, log_level="critical", timeout_graceful_shutdown=0.1)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    while not server.started and thread.is_alive():
        time.sleep(0.01)
    try:
        yield f"http://127.0.0.1:{port}/mcp", provider
    finally:
        server.should_exit = True
        thread.join()
