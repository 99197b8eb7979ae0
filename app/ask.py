"""`surefoot ask`: one message, one answer."""

import json
import re
import sys
from itertools import groupby
from typing import Annotated, Any

import typer

from .environment import load_graph
from .screen import Screen, stop, storable

Content = str | list[dict[str, Any]]

INPUT_BYTES = 1_000_000  # any more is over the message limit, whatever its encoding


def _thread_name(name: str | None) -> str | None:
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= 100):
        raise typer.BadParameter("a thread's name is 1 to 100 printable characters")
    return name


ThreadOption = Annotated[
    str | None, typer.Option(metavar="NAME", callback=_thread_name, help="Start or continue this thread.")
]
TraceOption = Annotated[bool, typer.Option("--trace", help="Show each step on standard error.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the graph's whole output as JSON.")]
YesOption = Annotated[bool, typer.Option("--yes", help="Approve every change without asking.")]
GraphOption = Annotated[
    str | None,
    typer.Option("--graph", envvar="SUREFOOT_GRAPH", metavar="FILE:NAME", help="Run your own graph."),
]


def ask(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="MESSAGE", help="Left out or -, it is read from standard input."),
    ] = None,
    as_json: JsonOption = False,
    trace: TraceOption = False,
    thread: ThreadOption = None,
    yes: YesOption = False,
    graph: GraphOption = None,
) -> None:
    """Answer one message. Exits 0 on an answer, 1 if anything failed, 2 on bad usage."""
    message = _message(words or [])
    raise typer.Exit(ask_once(message, trace=trace, as_json=as_json, yes=yes, thread=thread, graph=graph))


def ask_once(
    message: Content,
    *,
    trace: bool = False,
    as_json: bool = False,
    yes: bool = False,
    thread: str | None = None,
    graph: str | None = None,
) -> int:
    """Print the answer to a message, and return the exit code."""
    from .turns import Conversation

    screen = Screen(trace=trace, quiet=as_json, calls=sys.stderr.isatty() and not as_json)
    output = Conversation(load_graph(graph), thread, screen, yes=yes).send(message)
    if as_json:
        print(json.dumps(output, indent=2, default=message_as_json))
    return 1 if output["errors"] else 0


def _message(words: list[str]) -> Content:
    if unknown := next((word for word in words if re.fullmatch(r"--?[a-z][\w-]*(=.*)?", word)), None):
        raise typer.BadParameter(f"there is no option {unknown}")
    if not words and sys.stdin.isatty():
        raise typer.BadParameter('give a message, as in: surefoot ask "5 km in miles"')
    if "-" not in (words := words or ["-"]):
        return " ".join(words)
    runs = groupby(words, lambda word: word == "-")
    return [outside(standard_input()) if is_piped else _block(" ".join(run)) for is_piped, run in runs]


def outside(text: str) -> dict[str, Any]:
    """A content block for text that the user passed on, and may not have written or read."""
    return _block(text) | {"extras": {"outside_text": True}}


def _block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": storable(text)}


def standard_input() -> str:
    data = sys.stdin.buffer.read(INPUT_BYTES + 1)
    if len(data) > INPUT_BYTES:
        raise stop("The message is over the limit of 200,000 characters; send it in parts.")
    return decoded(data)


def decoded(data: bytes, name: str = "Standard input") -> str:
    from ..tools.files.plain_text import decode

    try:
        return decode(data, name)
    except ValueError as error:
        raise stop(str(error), 2) from None


def message_as_json(message: Any) -> dict[str, Any]:
    role = {"human": "user", "ai": "assistant"}.get(message.type, message.type)
    about_tools = {
        key: value for key, value in message if key in ("tool_calls", "tool_call_id", "name") and value
    }
    return {"role": role, "type": message.type, "content": message.content, "id": message.id} | about_tools
