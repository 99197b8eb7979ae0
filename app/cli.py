"""The `surefoot` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from . import keys, memory, skills, threads, watch
from .ask import ask
from .chat import chat
from .check import check
from .deploy import deploy
from .doctor import doctor
from .folder import load_settings, trust
from .login import login, logout
from .screen import stop
from .serve import serve
from .tools import mcp, tools


class Commands(TyperGroup):
    """Whichever command meets a bad setting or an unusable file says so in a sentence."""

    def invoke(self, ctx: Any) -> Any:
        from ..runtime.settings import BadSetting
        from ..runtime.storage.database import StorageError

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # the reader left, which Typer takes quietly
        except (BadSetting, StorageError, OSError) as error:
            raise stop(str(error)) from None


app = typer.Typer(
    cls=Commands,
    help="An assistant that does not guess: code computes, the model words it, code checks the words.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# A message may begin with a minus sign: "-40 F in C".
app.command(context_settings={"ignore_unknown_options": True})(ask)
app.command()(chat)
app.command()(check)
app.command()(serve)
app.command()(deploy)
app.add_typer(keys.app, name="keys")
app.add_typer(threads.app, name="threads")
app.add_typer(memory.app, name="memory")
app.command()(trust)
app.command()(doctor)
app.command()(tools)
app.add_typer(skills.app, name="skills")
app.command()(watch.watch)
app.command()(mcp)
app.command()(login)
app.command()(logout)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"surefoot {version('surefoot')}")
        raise typer.Exit


@app.callback()
def start(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    if context.invoked_subcommand != "trust":
        load_settings()


def main() -> None:
    gc.set_threshold(100_000)  # importing LangGraph makes many objects and next to no garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a narrow locale or code page may lack €
    try:
        app(prog_name="surefoot")
    finally:
        gc.freeze()  # spares the last collection, which would keep the prompt waiting
