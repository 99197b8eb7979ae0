from surefoot.quantities.sentences import split_sentences


def test_sentences_and_lines_are_split_but_decimals_and_titles_are_not():
    text = "Dr. Lee paid $4.50. It rained.\n\n- taxi"
    assert split_sentences(text) == ["Dr. Lee paid $4.50.", "It rained.", "- taxi"]
