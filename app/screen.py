"""Showing a turn: rendered in a terminal, plain in a pipe. The answer goes to stdout, the rest to stderr."""

import json
import re
import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from ..runtime.run import Step
    from .page import Page

# Escape codes and direction overrides in a file or a reply could redraw or reorder what the user reads.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return CONTROLS.sub(
        lambda control: control[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )


def storable(text: str) -> str:
    """Bytes that a terminal sent, but that were not text, can be neither stored nor sent on."""
    return text.encode(errors="replace").decode()


def stop(reason: str, code: int = 1) -> typer.Exit:
    """Say why a command cannot go on. Raise what this returns."""
    print(printable(reason), file=sys.stderr)
    return typer.Exit(code)


def confirmed(question: str) -> bool | None:
    """The user's answer, or None if there is no terminal to ask in."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)  # keys pressed before the question are no answer to it
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.writelines("\t".join(map(printable, row)) + "\n" for row in rows)
        return
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(title, overflow="fold") for title in header), box=SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


class Screen:
    """`trace` shows every step; `calls` a line for each tool as it runs; `quiet` keeps the answer back."""

    def __init__(self, *, trace: bool = False, calls: bool = False, quiet: bool = False) -> None:
        self.trace, self.calls, self.quiet = trace, calls, quiet
        self._text = ""
        self._page: Page | None = None

    def start(self) -> None:
        """In a terminal, show that an answer is on its way."""
        if sys.stdout.isatty() and not self.quiet and self._page is None:
            from .page import Page

            self._page = Page()

    def say(self, text: str) -> None:
        if self.quiet:
            return
        self.start()
        text = printable(text if self._text else text.lstrip("\n"))
        self._text += text
        if self._page:
            self._page.write(text)
        elif not self.trace:  # with one, the answer waits, since both often go to the same file
            print(text, end="", flush=True)

    def step(self, step: "Step") -> None:
        if self.trace:
            self.aside(_trace_line(step))
        elif step["kind"] == "notice":
            self.aside(step["text"])
        elif self.calls and step["kind"] in ("call", "skill"):
            line, width = f"· {step['text']} {_arguments(step)}", shutil.get_terminal_size().columns
            self.aside(line if len(line) <= width else f"{line[: width - 1]}…")

    def aside(self, text: str) -> None:
        """A dim line that is no part of the answer."""
        if self._page and sys.stderr.isatty():
            self._page.aside(printable(text))
        else:
            typer.secho(printable(text), dim=True, err=True)

    def settle(self) -> None:
        """Finish what has been said so far, so that a question or the prompt can follow it."""
        if self._page:
            self._page.close()
        elif self._text:
            print(self._text if self.trace else "", flush=True)
        self._text, self._page = "", None


def _trace_line(step: "Step") -> str:
    detail, text = step["detail"], step["text"]
    if step["kind"] == "call":
        text = f"{text} {_arguments(step)}"
    elif step["kind"] == "tool":
        text = f"{detail.get('tool')}: {text}"
    elif detail.get("calls"):
        text = f"{text} calls {', '.join(detail['calls'])}".strip()
    costs = [f"{detail['ms']} ms"] if "ms" in detail else []
    if detail.get("tokens_in") is not None:
        costs.append(f"{detail['tokens_in']} tokens in, {detail['tokens_out']} out")
    body = f"{text}{' (' + ', '.join(costs) + ')' if costs else ''}".replace("\n", "\n" + " " * 22)
    return f"{step['agent']:<14}{step['kind']:<8}{body}"


def _arguments(step: "Step") -> str:
    return json.dumps(step["detail"]["args"], ensure_ascii=False) if "args" in step["detail"] else ""
