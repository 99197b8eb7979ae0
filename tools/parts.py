"""How a long text is handed to the model."""

PART_CHARACTERS = 8000


def split_into_parts(text: str, size: int = PART_CHARACTERS) -> list[str]:
    """Cut after a line, or else a word, so that no row, number or escape such as &amp; is split."""
    parts, start = [], 0
    while len(text) - start > size:
        window = (start + size // 2, start + size)
        end = next((at + 1 for mark in "\n ;" if (at := text.rfind(mark, *window)) > 0), window[1])
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def part_of(text: str, number: int) -> str:
    """One part of `text`, counted from 1. It says which it is, unless it is the whole."""
    parts = split_into_parts(text)
    if not 1 <= number <= len(parts):
        raise ValueError(f"There is no part {number}: the first is 1 and the last is {len(parts)}.")
    if len(parts) == 1:
        return text
    onward = f" Pass part={number + 1} to read on." if number < len(parts) else ""
    return f"[Part {number} of {len(parts)}.{onward}]\n{parts[number - 1]}"
