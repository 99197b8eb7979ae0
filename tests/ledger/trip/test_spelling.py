import pytest

from surefoot.ledger.trip.spelling import respelled


@pytest.mark.parametrize("text", ["remove Wat Pho", "Wat Pho was $9", "add $9 for Lake Tota", "Angkor Wat"])
def test_a_name_is_not_taken_for_a_slip(text):
    assert respelled(text) == text


def test_a_slip_is_put_right_wherever_it_stands():
    assert respelled("Wat is the totl? Remvoe it") == "what is the total? remove it"
