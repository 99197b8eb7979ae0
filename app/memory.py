"""`surefoot memory`: list and delete what is remembered."""

from typing import Annotated

import typer

from .screen import Screen, print_table, printable, stop

app = typer.Typer(help="List and delete what is remembered.", no_args_is_help=True, rich_markup_mode=None)


@app.command("list")
def list_memory() -> None:
    """List what you asked to have remembered."""
    from ..runtime.loop import run_sync
    from ..runtime.memory import recall
    from ..runtime.storage.store import open_store

    if memory := run_sync(recall(open_store())):
        print_table(["Key", "Remembered"], list(memory.items()))
    else:
        Screen().aside('Nothing is remembered. Try: surefoot ask "remember that I use kilometres and euros"')


@app.command()
def delete(
    keys: Annotated[list[str] | None, typer.Argument(metavar="KEY", help="As `list` shows it.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Delete all that is remembered.")] = False,
) -> None:
    """Erase entries from the disk, and notes from the threads that quote them."""
    from ..runtime.loop import run_sync
    from ..runtime.memory import describe, forget, recall
    from ..runtime.storage.store import open_store

    if bool(keys) == everything:
        raise typer.BadParameter("give keys, or --all")
    store = open_store()
    memory = run_sync(recall(store))
    if unknown := [key for key in keys or () if key not in memory]:
        raise stop(f"Nothing is remembered as {unknown[0]}; `surefoot memory list` shows the keys.", 2)
    entries = {key: memory[key] for key in keys or memory}
    run_sync(forget(store, entries))
    for entry in entries.items():
        print(printable(f"Forgot: {describe(*entry)}"))
