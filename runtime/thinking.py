"""The `<think>` block that local reasoning models open a reply with, which is not for the reader."""

OPEN, CLOSE = "<think>", "</think>"


def without_thinking(text: str) -> str:
    thought, end, words = text.partition(CLOSE)
    # Some chat templates write the opening tag themselves, so the reply has only the closing one.
    was_opened_for_it = end and OPEN not in thought and words.startswith("\n")
    return words.lstrip() if thought.lstrip().startswith(OPEN) or was_opened_for_it else text


class AfterThinking:
    """Takes a reply piece by piece, and gives back what follows its thinking."""

    def __init__(self) -> None:
        self._held: str | None = ""

    def feed(self, piece: str) -> str:
        if self._held is None:
            return piece
        self._held += piece
        if OPEN.startswith(self._held.lstrip()) or not (words := without_thinking(self._held)):
            return ""
        self._held = None
        return words
