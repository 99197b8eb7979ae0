from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.check.stream import Sentences


def cut(*chunks):
    sentences = Sentences()
    return [each for chunk in chunks for each in sentences.feed(chunk)] + sentences.finish()


def test_decimals_abbreviations_and_list_numbers_end_no_sentence():
    text = "It was approx. $9.30. **Nice!** Next:\n\n1. St. Louis\n10. Home"
    assert cut(text) == ["It was approx. $9.30.", " **Nice!**", " Next:", "\n\n1. St. Louis", "\n10. Home"]


def test_a_sentence_is_released_as_soon_as_the_next_begins():
    sentences = Sentences()
    assert sentences.feed("It cost $13.") == []
    assert sentences.feed("70. W") == ["It cost $13.70."]


def test_a_script_without_spaces_is_cut_too():
    assert cut("花了137美元。很好。") == ["花了137美元。", "很好。"]


PIECES = [*'.!。 \n\r*"1Aa#', "approx", "St", "  ", "a long stretch of words"]


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.integers(1, 13))
def test_the_cuts_do_not_depend_on_the_chunks(text, size):
    whole = cut(text)
    assert "".join(whole) == text
    assert cut(*(text[at : at + size] for at in range(0, len(text), size))) == whole
