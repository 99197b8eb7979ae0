"""`surefoot threads`: list, show, export, resume and delete stored conversations."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ..runtime.atomic import replace_file
from .ask import GraphOption, YesOption, message_as_json
from .environment import load_graph
from .screen import Screen, confirmed, print_table, printable, stop

app = typer.Typer(
    help="List, show, export and delete conversations.", no_args_is_help=True, rich_markup_mode=None
)

Name = Annotated[str, typer.Argument(metavar="NAME")]
SPEAKERS = {"human": "You", "ai": "Surefoot"}


class Format(StrEnum):
    markdown = "markdown"
    json = "json"
    csv = "csv"


SUFFIXES = {"": Format.markdown, "md": Format.markdown, "txt": Format.markdown, **Format.__members__}


@app.command("list")
def list_threads() -> None:
    """List every thread, the latest first."""
    from ..runtime.storage.threads import open_saver

    threads = open_saver().threads()
    rows = [[each.name, f"{each.updated.astimezone():%Y-%m-%d %H:%M}", each.title] for each in threads]
    if rows:
        print_table(["Thread", "Updated", "First message"], rows)
    else:
        Screen().aside(
            "There are no threads yet. `surefoot chat` and `surefoot ask --thread NAME` start one."
        )


@app.command()
def show(name: Name) -> None:
    """Show a thread's conversation, and any approval that it waits for."""
    from ..runtime.storage.threads import open_saver

    screen = Screen()
    screen.say(_transcript(_values(name)["messages"]).rstrip())
    screen.settle()
    for call in (call for pause in open_saver().pauses(name) for call in pause.value["action_requests"]):
        print(f"\nWaiting for approval: {printable(call['description'])}")
    for pause in open_saver().answered_pauses(name):
        for call in pause.value["action_requests"]:
            print(f"\nThe turn did not end. If approved, this may have run: {printable(call['description'])}")


@app.command()
def export(
    name: Name,
    format: Annotated[
        Format | None, typer.Option(help="Left out, it follows --output, or is markdown. csv implies --trip.")
    ] = None,
    trip: Annotated[
        bool, typer.Option("--trip", help="Export the running trip, not the conversation.")
    ] = False,
    trip_name: Annotated[
        str | None, typer.Option(metavar="NAME", help="Export the trip of this name.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
) -> None:
    """Export a thread's conversation, or its trip."""
    values = _values(name)
    suffix = output.suffix[1:].lower() if output else ""
    if not format and suffix not in SUFFIXES:
        raise stop(f"I cannot write a .{suffix} file. Name it .csv, .json or .md, or give --format.", 2)
    format = format or SUFFIXES[suffix]
    if trip or trip_name or format is Format.csv:
        text = _exported_trip(_trip(values, trip_name), format)
    elif format is Format.json:
        document = {"thread": name, "messages": values["messages"]}
        text = json.dumps(document, indent=2, default=message_as_json) + "\n"
    else:
        text = _transcript(values["messages"])
    if output is None:
        sys.stdout.write(printable(text) if sys.stdout.isatty() else text)
        return
    try:
        # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        replace_file(output, text.encode("utf-8-sig" if format is Format.csv else "utf-8", "replace"))
    except OSError as error:
        raise stop(f"{output} cannot be written: {error.strerror}.") from None


@app.command()
def resume(name: Name, yes: YesOption = False, graph: GraphOption = None) -> None:
    """Answer the approval that a thread waits for, and finish its turn."""
    from .turns import Conversation

    _values(name)
    screen = Screen(calls=sys.stderr.isatty())
    if (output := Conversation(load_graph(graph), name, screen, yes=yes).resume()) is None:
        raise stop(f"The thread {name} is not waiting for an approval.", 2)
    raise typer.Exit(1 if output["errors"] else 0)


@app.command()
def delete(
    names: Annotated[list[str], typer.Argument(metavar="NAME")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase threads from the disk, with their trips. It cannot be undone."""
    from ..runtime.storage.threads import open_saver, thread_id

    saver = open_saver()
    known = {each.id for each in saver.threads()}
    if unknown := [name for name in names if thread_id(name) not in known]:
        raise _no_such_thread(unknown[0])
    if not yes and confirmed(f"Erase {', '.join(names)}, with any trips? It cannot be undone.") is False:
        raise stop("Nothing was deleted.")
    for name in dict.fromkeys(names):
        with saver.turn(name, Screen().aside):
            saver.delete_thread(thread_id(name))
        print(f"Deleted {name}.")


def _values(name: str) -> dict[str, Any]:
    from ..runtime.storage.threads import open_saver

    if (values := open_saver().values(name)) is None:
        raise _no_such_thread(name)
    return {"messages": []} | values


def _no_such_thread(name: str) -> typer.Exit:
    return stop(f"There is no thread {name}; `surefoot threads list` shows them all.", 2)


def _transcript(messages: list[Any]) -> str:
    """The user's words stand in a quotation, so that nothing they pasted can pass for an answer."""
    from ..runtime.storage.threads import spoken

    blocks = []
    for speaker, text in spoken(messages):
        lines = [f"> {line}" if speaker == "human" else line for line in text.splitlines()]
        blocks.append("\n".join([f"**{SPEAKERS[speaker]}**", "", *lines, ""]))
    return "\n".join(blocks)


def _trip(values: dict[str, Any], name: str | None) -> dict[str, Any]:
    trips = [each for each in [values.get("trip"), *reversed(values.get("past_trips") or [])] if each]
    if found := next(
        (each for each in trips if not name or each["name"].casefold() == name.casefold()), None
    ):
        return found
    names = ", ".join(each["name"] for each in trips if each["name"])
    raise stop(
        f"That thread has no such trip, only: {names}." if names else "That thread has no such trip.", 2
    )


def _exported_trip(trip: dict[str, Any], format: Format) -> str:
    from ..ledger.trip import export_trip
    from ..runtime.loop import run_sync
    from ..tools.trip.desk import with_home_amounts

    return export_trip(run_sync(with_home_amounts(trip, trip["home"]["currency"])), format.value)
