"""`surefoot serve`: the chat page and the LangGraph API, on this machine."""

import socket
from typing import Annotated

import typer

from .ask import GraphOption
from .screen import stop

PortOption = Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")]
HostOption = Annotated[str, typer.Option(help="The address to listen on.")]


def serve(port: PortOption = 2024, host: HostOption = "127.0.0.1", graph: GraphOption = None) -> None:
    """Serve the chat page and the LangGraph API, with the same threads as the command line."""
    from ..runtime.extras import missing_extra
    from .server.config import is_loopback
    from .server.waking import unfit_server

    if fix := missing_extra("langgraph_runtime_inmem", "server"):
        raise stop(f"To serve, {fix}.")
    if problem := unfit_server():
        raise stop(problem)
    if not is_loopback(host):
        advice = "use 127.0.0.1, or `surefoot deploy`, which asks each user for a key"
        raise stop(f"Anyone who can reach {host} could read your threads and files; {advice}.", 2)
    check_port(host, port)

    from .server.launch import launch

    launch(host, port, graph)


def check_port(host: str, port: int) -> None:
    """LangGraph would move to another port without a word."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = (error.strerror or str(error)).partition(" (")[0]
        raise stop(f"Port {port} on {host} cannot be used ({reason}); choose another with --port.") from None
