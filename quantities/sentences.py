"""Split a whole text into sentences."""


def split_sentences(text: str) -> list[str]:
    """The text's sentences, trimmed. A line break also ends one, so list items and rows stand alone."""
    from sentencex import segment  # pyright: ignore[reportAttributeAccessIssue]  # it ships no stubs

    sentences = (sentence.strip() for line in text.splitlines() for sentence in segment("en", line))
    return [sentence for sentence in sentences if sentence]
