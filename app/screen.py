"""Showing a turn: rendered in a terminal, plain in a pipe. The answer goes to stdout, the rest to stderr."""

import json
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.live import Live
    from rich.markdown import Markdown

    from ..runtime.turn import Step

# Escape codes and direction overrides in a file or a reply could redraw or reorder what the user reads.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return CONTROLS.sub(
        lambda control: control[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not sys.stdout.isatty():
        print("\n".join("\t".join(map(printable, row)) for row in rows))
        return
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*header, box=SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


class Screen:
    """`trace` shows every step; `calls` a line for each tool as it runs; `quiet` keeps the answer back."""

    def __init__(self, *, trace: bool = False, calls: bool = False, quiet: bool = False) -> None:
        self.trace, self.calls, self.quiet = trace, calls, quiet
        self._text = ""
        self._live: Live | None = None

    def say(self, text: str) -> None:
        if self.quiet:
            return
        text = printable(text if self._text else text.lstrip("\n"))
        self._text += text
        if sys.stdout.isatty():
            self._render()
        elif not self.trace:  # with one, the answer waits, since both often go to the same file
            print(text, end="", flush=True)

    def step(self, step: "Step") -> None:
        if self.trace:
            self.aside(_trace_line(step))
        elif step["kind"] == "notice":
            self.aside(step["text"])
        elif self.calls and step["kind"] in ("call", "skill"):
            self.aside(f"· {step['text']} {_arguments(step)}"[:160])

    def aside(self, text: str) -> None:
        """A dim line that is no part of the answer."""
        dim, plain = ("\x1b[2m", "\x1b[0m") if sys.stderr.isatty() and not self._live else ("", "")
        if self._live and sys.stderr.isatty():
            self._live.console.print(printable(text), style="dim", markup=False, highlight=False)
        else:
            print(f"{dim}{printable(text)}{plain}", file=sys.stderr, flush=True)

    def settle(self) -> None:
        """Finish what has been said so far, so that a question or the prompt can follow it."""
        if self._live:
            self._live.stop()
        elif self._text:
            print(self._text if self.trace else "", flush=True)
        self._text, self._live = "", None

    def _render(self) -> None:
        from rich.live import Live

        if self._live is None:
            self._live = Live(auto_refresh=False, redirect_stderr=False)
            self._live.start()
        self._live.update(_markdown(self._text), refresh=True)


def _markdown(text: str) -> "Markdown":
    from rich.markdown import Markdown

    # Markdown would swallow <angle brackets> as HTML, and hide where a link really goes.
    parts = re.split(r"(```.*?(?:```|\Z)|`[^`\n]*`)", text, flags=re.DOTALL)
    parts[::2] = [re.sub(r"(?<!\\)<", r"\\<", part) for part in parts[::2]]
    return Markdown("".join(parts), hyperlinks=False)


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
