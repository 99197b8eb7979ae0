"""How a long text is handed to the model."""

PART_CHARACTERS = 8000


def split_into_parts(text: str) -> list[str]:
    """Cut at the end of a line, or else of a word, so that no row or number is split."""
    parts, start = [], 0
    while len(text) - start > PART_CHARACTERS:
        window = (start + PART_CHARACTERS // 2, start + PART_CHARACTERS)
        end = text.rfind("\n", *window) + 1 or text.rfind(" ", *window) + 1 or window[1]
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
