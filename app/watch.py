"""`surefoot watch`: run the website-monitor skill once, for cron, or every so often."""

import re
import sys
from time import sleep
from typing import Annotated

import typer

from .ask import TraceOption
from .screen import Screen, printable, stop

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def watch(
    url: Annotated[str, typer.Argument(metavar="URL")],
    every: Annotated[
        str | None, typer.Option(metavar="INTERVAL", help="Keep checking: 30s, 15m, 2h or 1d.")
    ] = None,
    slack: Annotated[
        str | None,
        typer.Option(metavar="CHANNEL", help="Post alerts there, without asking. It approves nothing else."),
    ] = None,
    ignore: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Leave out lines that hold this.")
    ] = None,
    trace: TraceOption = False,
) -> None:
    """Alert when a web page changes. Only an alert goes to standard output. Exits 1 if the check failed."""
    seconds = _seconds(every) if every else None
    from ..runtime.loop import run_sync
    from ..runtime.run import Run, running
    from ..skills.watching import watch_once
    from ..tools.work import slack_setup

    screen = Screen(trace=trace)
    if slack and (advice := slack_setup()):
        raise stop(f"To alert in Slack, {advice}.", 2)
    while True:
        with running(Run(agent="watch", on_step=screen.step)):
            status, failed = run_sync(watch_once(url, slack, ignore, show=_show))
        if failed or trace or sys.stderr.isatty():  # cron mails whatever is printed
            screen.aside(status)
        if seconds is None:
            raise typer.Exit(int(failed))
        sleep(seconds)


def _seconds(interval: str) -> int:
    if not (parts := re.fullmatch(r"([1-9]\d{0,4}) ?([smhd])", interval.strip().lower())):
        raise typer.BadParameter("give a number and a unit, as in 30s, 15m, 2h or 1d", param_hint="--every")
    return int(parts[1]) * SECONDS[parts[2]]


def _show(alert: str) -> None:
    print(printable(alert), flush=True)
