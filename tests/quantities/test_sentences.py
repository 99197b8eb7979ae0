import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.sentences import (
    Clauses,
    SentenceStream,
    sentence_spans,
    split_clauses,
    split_sentences,
)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid $4.50.", "It rained."],
        ["i paid $5.", "then we left.", "ok?"],
        ["We left at 5 p.m.", "It was approx. 3 mi. to St. Paul."],
        ["1. Hotel, on Jan. 5, was $90."],
        ['"Stop!" she said.', "We did."],
    ],
)
def test_sentences_end_at_full_stops_but_not_at_decimals_or_abbreviations(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences("Costs\n\n- taxi\r\n- bus") == ["Costs", "- taxi", "- bus"]


def test_clauses_end_at_pauses_outside_numbers_and_dates():
    text = "On May 4, 2024 we paid $1,200, walked two and a half miles and then left; it rained."
    assert split_clauses(text) == [
        "On May 4, 2024 we paid $1,200,",
        "walked two and a half miles",
        "and then left;",
        "it rained.",
    ]


def test_the_clause_and_sentence_around_a_position_are_found():
    clauses = Clauses("Hi. Ana paid $5, Ben $6.")
    assert (clauses.sentence(14), clauses.clause(14)) == (range(3, 24), range(3, 16))


PIECES = ["approx", "Dr", "p.m", "12", "we", "Go", ".", ". ", "! ", '"', " ", "\n", "。", "#", "elephantine"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map("".join), st.integers(1, 9))
def test_a_stream_is_cut_like_the_whole_text(text, size):
    stream = SentenceStream()
    fed = [each for at in range(0, len(text), size) for each in stream.feed(text[at : at + size])]
    assert fed + stream.finish() == [text[span.start : span.stop] for span in sentence_spans(text)]
