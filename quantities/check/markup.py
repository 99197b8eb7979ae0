"""See through Markdown and LaTeX to the words of a reply."""

import re
from dataclasses import dataclass

from ..numbers import plain
from .amounts import unit_called
from .cues import ENGLISH, stems

_MARKUP = re.compile(
    r"(?=[*_`\\{}$<])(?:\*\*|(?<![\d ])\*|\*(?![\d ])|(?<= )\*(?=\d)|`|(?<![^\W_])_+|_+(?![^\W_])"
    r"|\\(?:text\w*|math\w+|boxed)|\\[()\[\],!;]|\\(?=[$%])|[{}]|\$\$|</?[biu]>)"
)
_NO_AMOUNT = re.compile(
    r"(?=[\dh#\[])(?:https?://\S+|\[\d{1,2}\]|#\d+|(?<![\d.,])(?:"
    r"\d{4}-\d\d-\d\d(?:T[\d:.]+)?|\d{1,2}/\d{1,2}/\d{2,4}|\d{1,2}(?::\d\d){1,2}"
    r"|\d{1,2}(?:\.\d\d)? ?[ap]\.?m\b"
    r"|\d{1,4}(?:st|nd|rd|th)\b|\d{1,3}0'?s\b|24/7|\d{1,2}/10\b|(?:\d{3}[-.]){2}\d{4}))"
)
_LIST_NUMBER = re.compile(r"[\s#>]*\d{1,3}[.)](?= )")
_HEADING = re.compile(r"#.{1,80}|(?:\d+\. )?(?:[^\d|]{1,60}:\**|[^\d|.!?]{1,60})")
_MOST_COLUMNS = 30
_HEADER_WORD = re.compile(r"[^\s()\[\],:_\"]+")


def unmarked(text: str) -> str:
    return _MARKUP.sub("", plain(text))


def raw_span(text: str, span: tuple[int, int]) -> tuple[int, int]:
    """Where a span of `unmarked(text)` stands in the text."""
    start, end = span
    for markup in _MARKUP.finditer(plain(text)):
        start += len(markup[0]) * (markup.start() <= start)
        end += len(markup[0]) * (markup.start() < end)
    return start, end


def only_amounts(text: str) -> str:
    """Blank out the digits of dates, times, links, ordinals and list numbers. Every position stays."""
    if numbered := _LIST_NUMBER.match(text):
        text = " " * numbered.end() + text[numbered.end() :]
    return _NO_AMOUNT.sub(lambda found: "·" * len(found[0]), text)


def unit_in_heading(heading: str) -> str | None:
    """The unit that "Distance (km)" or "Miles driven" gives the numbers under it."""
    words = [word for word in _HEADER_WORD.findall(heading) if word.lower() not in ("in", "day", "min")]
    return None if "per" in words else next(filter(None, map(unit_called, reversed(words))), None)


@dataclass(frozen=True, slots=True)
class Layout:
    """What the earlier part of a reply says about a sentence."""

    columns: tuple[str, ...] = ()
    """The headings of the table that it is a row of."""
    heading: str = ""
    previous: str = ""
    in_code: bool = False
    in_english: bool = False

    def after(self, sentence: str) -> "Layout":
        line = sentence.strip()
        in_code = self.in_code
        if line.startswith("```"):
            in_code = not in_code and line[3:] not in ("", "text", "markdown", "md", "math", "json")
        columns = (
            self.columns or tuple(unmarked(line).split("|")[:_MOST_COLUMNS]) if line.startswith("|") else ()
        )
        is_heading = (not self.previous or sentence[0] in "\r\n") and _HEADING.fullmatch(line)
        in_english = self.in_english or not ENGLISH.isdisjoint(stems(line))
        return Layout(columns, line if is_heading else self.heading, line, in_code, in_english)
