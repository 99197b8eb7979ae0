"""An extractive summarizer: the sentences that hold the text's recurring words, in their own order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import fsum

from ...quantities.politeness import without_courtesies
from ...quantities.requests import read_requests
from ...quantities.sentences import split_sentences
from ...runtime.budget import in_parts
from ...runtime.words import stems

SENTENCE_TOKENS = 150  # text with no full stops is taken in pieces of this size
RECAP_SENTENCES = 4  # a journal should not lose half of a short day
COUNTS = {"a": 1, "one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
WRAP = re.compile(r"(?<=[^\r\n]{50})\r?\n(?![\s*•#|>-]|\d+[.)] )")  # a full line that no list item follows
ASKED_LENGTH = re.compile(
    rf"\b({'|'.join(COUNTS)}|[1-9]\d?)[ -](?:\w+ )?(?:sentence|line|bullet|point)", re.I
)


def in_its_own_words(message: str, earlier: str = "", *, is_a_story: bool) -> str:
    """The key sentences under a heading that says what they are, or nothing if there are none."""
    summary = summarize(message, earlier, RECAP_SENTENCES if is_a_story else 2)
    return summary and f"**{'Recap' if is_a_story else 'Summary'}**, in the text's own words\n\n{summary}"


def summarize(message: str, earlier: str = "", fewest: int = 2) -> str:
    """The key sentences of a message's text, without the request. A bare request points to `earlier`."""
    request, sentences = _split_request(message)
    sentences = list(dict.fromkeys(sentences or _split_request(earlier)[1]))
    if asked := ASKED_LENGTH.search(request):
        count = COUNTS.get(asked[1].lower()) or int(asked[1])
    else:
        count = min(max(round(len(sentences) ** 0.5), fewest), 8)
    chosen = [sentences[at] for at in sorted(islice(_best_first(sentences), count))]
    return "\n".join(f"- {each}" for each in chosen) if "bullet" in request.lower() else " ".join(chosen)


def _best_first(sentences: Sequence[str]) -> Iterator[int]:
    """Positions by the mean weight of their words. A word weighs less each time that it has been used."""
    bags = {at: frozenset(stems(sentence)) for at, sentence in enumerate(sentences)}
    weights = {stem: n - 0.9 for stem, n in Counter(chain(*set(bags.values()))).items()}

    def rank(at: int) -> tuple[float, int]:
        mean = fsum(map(weights.__getitem__, bags[at])) / (len(bags[at]) + 3)  # + 3: fragments lose
        return -mean * (1.5 if at == 0 else 1), at

    while bags:
        yield (at := min(bags, key=rank))
        for stem in bags.pop(at):
            weights[stem] /= 2


def _split_request(message: str) -> tuple[str, list[str]]:
    asked = read_requests(message)
    sentences = split_sentences(WRAP.sub(" ", asked.rest.lstrip(": \n")))
    parts = (part.strip() for sentence in sentences for part in in_parts(sentence, SENTENCE_TOKENS))
    return " ".join(asked.requests), list(filter(without_courtesies, parts))
