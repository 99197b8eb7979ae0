"""See through Markdown to a reply's words, and to the headings, list items and columns above them."""

import re
from dataclasses import dataclass, field

from ..numbers import plain
from .words import GRAMMAR, NO_WORDS, Words

_MARKUP = re.compile(
    r"(?=[*_`\\{}$<])(?:\*\*|(?<![\d ])\*|\*(?![\d ])|(?<= )\*(?=\d)|`|(?<![^\W_])_+|_+(?![^\W_])"
    r"|\\(?:text\w*|math\w+|boxed)|\\[()\[\],!;]|\\(?=[$%])|[{}]|\$\$|</?[biu]>)"
)
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "approx": "≈", "left": "", "right": ""}
_COMMAND = re.compile(rf"\\({'|'.join(_SIGNS)})\b")
_FRACTION = re.compile(r"\\frac\{([^{}]{1,200})\}\{([^{} ]{1,40})\}")
OPENING = re.compile(r"\s*(?:> ?)*(?:(?P<heading>#{1,6} )|(?P<bullet>[-*•+] |\d{1,3}[.)] ))?")
_JSON = re.compile(r'\{\s*(?:"|$)|\[\s*(?:[{\["]|$|-?[\d.]+\s*,)')
_PIECE = re.compile(r"(?s).{1,1200}(?:\Z|(?<=[,;])(?= ))|.{1,1200}(?= )|.{1,1200}")
_DATA_FENCES = ("", "text", "txt", "markdown", "md", "math", "csv", "json")


def pieces(sentence: str) -> list[str]:
    """Each figure is weighed against the rest of its sentence, so an endless one is cut at a comma."""
    return _PIECE.findall(sentence)


def unmarked(text: str) -> str:
    return _MARKUP.sub("", _without_latex(text))


def _without_latex(text: str) -> str:
    """Every position stays the same: the braces that pad it are markup."""
    text = _FRACTION.sub(r"{{{{{(\1)/\2}", plain(text))
    return _COMMAND.sub(lambda found: _SIGNS[found[1]].rjust(len(found[0]), "{"), text)


def raw_span(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a span of `unmarked(text)` stands in the text."""
    start, end = span
    for markup in _MARKUP.finditer(_without_latex(text)):
        if markup.start() >= end:
            break
        start += len(markup[0]) * (markup.start() <= start)
        end += len(markup[0])
    return start, end


@dataclass
class _Line:
    depth: int
    names: Words = NO_WORDS
    details: Words = NO_WORDS
    """What the items before it in its list say of them all: "Flight number: HAT110" above "Price: $105"."""
    is_detail: bool = False


@dataclass
class Layout:
    """Where the sentence at hand stands. `enter` each sentence before reading it, and `leave` it after."""

    columns: list[str] = field(default_factory=list[str])
    """The headings of the table that it is a row of."""
    is_item: bool = False
    starts_line: bool = True
    previous: Words = NO_WORDS
    """The words of the sentence before."""
    said: set[str] = field(default_factory=set[str])
    """Every word of the reply so far."""
    _fence: str | None = None
    _brackets: int = 0
    _lines: list[_Line] = field(default_factory=list[_Line])

    @property
    def is_code(self) -> bool:
        return self._fence is not None or self._brackets > 0

    @property
    def is_program(self) -> bool:
        return self._fence is not None and self._fence not in _DATA_FENCES

    def above(self) -> list[Words]:
        """The words of each thing that it stands under, the nearest first."""
        *parents, own = self._lines or [_Line(0)]
        outer = [each for line in reversed(parents[-6:]) for each in (line.names, line.details)]
        return [each for each in (own.details, *outer) if each]

    def enter(self, sentence: str) -> None:
        line = sentence.strip()
        self.starts_line = not self._lines or sentence[0] in "\r\n"
        if self.starts_line and line.startswith(("```", "~~~")):
            self._fence = line[3:].strip().lower() if self._fence is None else None
        if self._brackets or (self.starts_line and _JSON.match(line)):
            self._brackets += line.count("{") + line.count("[")
        if not self.starts_line:
            return
        if not line.startswith("|"):
            self.columns = []
        elif not self.columns:
            self.columns = unmarked(line).split("|")
        self._descend(sentence.lstrip("\r\n").rpartition("\n")[2])

    def leave(self, sentence: str, said: Words, has_amount: bool) -> None:
        line, names = self._lines[-1], said - GRAMMAR
        line.names = line.names | names if self.is_item and len(line.names) < 60 else names
        line.is_detail = ":" in sentence and not has_amount
        self.previous = names or self.previous
        self.said |= names
        if self._brackets:
            self._brackets = max(0, self._brackets - sentence.count("}") - sentence.count("]"))

    def _descend(self, line: str) -> None:
        opening = OPENING.match(line)
        assert opening, "the pattern also matches nothing"
        self.is_item = bool(opening["bullet"])
        indent = len(line) - len(line.lstrip())
        is_nested = self.is_item or bool(self.columns)
        depth = len(opening["heading"]) - 9 if opening["heading"] else 2 * indent + is_nested
        popped: list[_Line] = []
        while self._lines and self._lines[-1].depth >= depth:
            popped.append(self._lines.pop())
        details = NO_WORDS
        if len(popped) == 1 and depth == popped[0].depth > 0 and not self.columns:
            is_detail = popped[0].is_detail and len(popped[0].details) < 60
            details = popped[0].details | popped[0].names if is_detail else popped[0].details
        self._lines.append(_Line(depth, details=details))
