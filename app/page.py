"""Markdown rendered in a terminal as it streams in.

A finished block is printed once and for all. Only the block still being written is redrawn, so a reply
longer than the window scrolls as any output does.
"""

import re

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.markdown import Markdown
from rich.segment import Segment, SegmentLines
from rich.spinner import Spinner

# A fenced block, whose blank lines end nothing, or else a blank line before an unindented one.
FENCE_OR_BREAK = re.compile(r"^ *(`{3,}|~{3,}).*?(?:^ *\1|\Z)|(?P<gap>\n\n+)(?=\S)", re.DOTALL | re.MULTILINE)
CODE = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]*`)", re.DOTALL)


class Page:
    def __init__(self) -> None:
        self._console, self._spinner = Console(highlight=False), Spinner("dots", style="dim")
        self._open = ""
        self._is_blank = True
        self._live = Live(self, console=self._console, transient=True, refresh_per_second=10)
        self._live.start()

    def write(self, text: str) -> None:
        self._open += text
        if gaps := [found for found in FENCE_OR_BREAK.finditer(self._open) if found["gap"]]:
            self._finish(gaps[-1].end())

    def aside(self, text: str) -> None:
        self._finish(len(self._open))
        self._console.print(text, style="dim", markup=False, emoji=False, soft_wrap=True)

    def close(self) -> None:
        self._finish(len(self._open))
        self._live.stop()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """As much of the open block's end as the window shows."""
        yield SegmentLines(self._lines(self._open)[-max(console.height - 3, 1) :], new_lines=True)
        yield self._spinner

    def _finish(self, end: int) -> None:
        done, self._open = self._open[:end], self._open[end:]
        if lines := self._lines(done):
            self._live.refresh()
            self._console.print(SegmentLines(lines, new_lines=True), end="")
            self._is_blank = False

    def _lines(self, text: str) -> list[list[Segment]]:
        """Rendered, with one blank line between blocks however the stream happened to be cut."""
        lines = [] if self._is_blank else [[]]
        for line in self._console.render_lines(_markdown(text), pad=False):
            if any(part.text.strip() or (part.style and part.style.bgcolor) for part in line):
                lines.append(line)
            elif lines and lines[-1]:
                lines.append([])
        return lines if lines and lines[-1] else lines[:-1]


def _markdown(text: str) -> Markdown:
    # Markdown would swallow <angle brackets> as HTML, turn &#13; into a control, and hide where a link goes.
    parts = CODE.split(text)
    parts[::2] = [re.sub(r"(?<!\\)(<|&(?=#))", r"\\\1", part) for part in parts[::2]]
    markdown = Markdown("".join(parts), hyperlinks=False)
    for token in (child for block in markdown.parsed for child in block.children or ()):
        if token.type == "softbreak":
            token.type = "hardbreak"  # a poem or an address keeps its lines
    return markdown
