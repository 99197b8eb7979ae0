"""The server's configuration. An installed package has no langgraph.json, so a test keeps the two alike."""

from ipaddress import ip_address
from typing import Any

GRAPH_ID = "assistant"
CORS: dict[str, Any] = {
    "allow_origins": ["https://smith.langchain.com", "https://eu.smith.langchain.com"],
    "allow_origin_regex": r"^https?://(localhost|127\.0\.0\.1)(:\d+)?$",
    "allow_methods": ["*"],
    "allow_headers": ["*"],
    "allow_credentials": True,
    "expose_headers": ["x-pagination-total", "x-pagination-next", "content-location"],
}


def server_config() -> dict[str, Any]:
    """The keys are those of langgraph.json."""
    return {
        "graphs": {GRAPH_ID: "surefoot.app.server.local:graph"},
        "http": {"app": "surefoot.app.server.local:app", "cors": CORS},
        "checkpointer": {"path": "surefoot.runtime.storage.threads.open_saver"},
        "store": {"path": "surefoot.runtime.storage.store.open_store"},
    }


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
