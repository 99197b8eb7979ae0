"""`surefoot ask`: one message, one answer."""

import json
import re
import sys
import time
from typing import Annotated, Any

import typer

from .environment import load_graph
from .screen import Screen

INPUT_BYTES = 1_000_000  # any more is over the message limit, whatever its encoding

GraphOption = Annotated[
    str | None,
    typer.Option("--graph", envvar="SUREFOOT_GRAPH", metavar="FILE:NAME", help="Run your own graph."),
]


def ask(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="MESSAGE", help="Left out or -, it is read from standard input."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the graph's whole output as JSON.")] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Show each step on standard error.")] = False,
    thread: Annotated[str | None, typer.Option(metavar="NAME", help="Continue this conversation.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Approve every change without asking.")] = False,
    graph: GraphOption = None,
) -> None:
    """Answer one message. Exits 0 on an answer, 1 if anything failed, 2 on bad usage."""
    message = _message(words or [])
    raise typer.Exit(ask_once(message, trace=trace, as_json=as_json, yes=yes, thread=thread, graph=graph))


def ask_once(
    message: str,
    *,
    trace: bool = False,
    as_json: bool = False,
    yes: bool = False,
    thread: str | None = None,
    graph: str | None = None,
) -> int:
    """Print the answer to a message, and return the exit code."""
    from langgraph.checkpoint.memory import InMemorySaver

    from ..runtime.loop import run_sync
    from .turns import approve_all, ask_the_terminal, run_turn

    assistant = load_graph(graph).copy({"checkpointer": InMemorySaver()})
    screen, started = Screen(trace=trace, quiet=as_json), time.perf_counter()
    start = {"messages": [{"role": "user", "content": message}]}
    decide = approve_all if yes else ask_the_terminal
    output = run_sync(run_turn(assistant, start, {"configurable": {"thread_id": "ask"}}, screen, decide))
    if trace:
        screen.aside(f"{'done':<22}{(time.perf_counter() - started) * 1000:.0f} ms")
    if as_json:
        print(json.dumps(output, indent=2, default=_message_as_json))
    return 1 if output["errors"] else 0


def _message(words: list[str]) -> str:
    if unknown := next((word for word in words if re.fullmatch(r"--?[a-z][\w-]*(=.*)?", word)), None):
        raise typer.BadParameter(f"there is no option {unknown}")
    if not words and sys.stdin.isatty():
        raise typer.BadParameter('give a message, as in: surefoot ask "5 km in miles"')
    return " ".join(_standard_input() if word == "-" else word for word in words or ["-"])


def _standard_input() -> str:
    from charset_normalizer import from_bytes

    data = sys.stdin.buffer.read(INPUT_BYTES + 1)
    if len(data) > INPUT_BYTES:
        print("The message is over the limit of 200,000 characters; send it in parts.", file=sys.stderr)
        raise typer.Exit(1)
    if (text := from_bytes(data).best()) is None:
        raise typer.BadParameter("standard input is not text")
    return str(text)


def _message_as_json(message: Any) -> dict[str, Any]:
    role = {"human": "user", "ai": "assistant"}.get(message.type, message.type)
    return {"role": role, "type": message.type, "content": message.content, "id": message.id}
