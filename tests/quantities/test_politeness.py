import pytest

from surefoot.quantities.politeness import bare_question, without_courtesies


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("Hi, could you kindly remove the Taxi, please? Thanks!", "remove the Taxi"),
        ("kindly undo", "undo"),
        ("ok, thanks!", ""),
        ("please -5 + .5", "-5 + .5"),
        ("ok .5 km in m", ".5 km in m"),
        ("actually it was $5", "actually it was $5"),
        ("and in euros?", "and in euros"),
        ("Ana paid for me", "Ana paid for me"),
        ("so far", "so far"),
        ("hi-fi $40", "hi-fi $40"),
        ("hello.txt", "hello.txt"),
        ("tell me a joke", "tell me a joke"),
    ],
)
def test_only_courtesies_are_taken_off(text, request_):
    assert without_courtesies(text) == request_


def test_a_question_also_loses_its_lead_in():
    assert bare_question("Quick question: can you tell me 5 km in miles, pls?") == "5 km in miles"
