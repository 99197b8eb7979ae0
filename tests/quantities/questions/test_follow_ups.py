import pytest

from surefoot.quantities.facts import Fact
from surefoot.quantities.questions import answer_question, follow_question


def following(question, text):
    return follow_question(text, answer_question(question)[-1])


@pytest.mark.parametrize(
    ("question", "text", "answer"),
    [
        ("1 mile in km", "and in feet?", "1.609344 km = 5,280 ft"),
        ("1 mile in km", "what about yards", "1.609344 km = 1,760 yd"),
        ("a rise of 9°F in celsius", "and in kelvin?", "A change of 5°C = 5 K"),
        ("20 km/l in l/100km", "and in mpg?", "5 L/100km ≈ 47.0429 mpg"),
        ("6 x 7", "times 3", "42 × 3 = 126"),
        ("6 x 7", "now divide that by 4", "42 / 4 = 10.5"),
        ("6 x 7", "add 8, then halve it", "(42 + 8) / 2 = 25"),
        ("2 - 5", "squared", "(-3)^2 = 9"),
        ("total with a 20% tip on $50", "split it 3 ways", "60 / 3 = $20.00"),
        ("3 x $20", "add a 15% tip on that", "Total = $69.00"),
    ],
)
def test_a_follow_up_works_on_the_last_answer(question, text, answer):
    assert following(question, text)[-1].text == answer


def test_another_place_gets_the_same_moment():
    assert (
        following("3pm Chicago to London on 4 July 2025", "and in Tokyo?")[-1].value == "2025-07-05T05:00:00"
    )


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("6 x 7", "and in feet?"),
        ("6 x 7", "add it to my notes"),
        ("6 x 7", "times 3 and email Sam"),
        ("1 mile in km", "and in kilograms?"),
        ("68F in C", "double it"),
        ("20% tip on $50", "plus €5"),
        ("3 x $20", "and with a 20% tip on that lunch?"),
        ("3 x $20", "add a 20% tip to the dinner"),
        ("3 x $20", "split that taxi 3 ways"),
        ("20% tip on $50", "divide the total by 3"),
        ("20% tip on $50", "split it 3 ways with the bill"),
        ("what time is it in Tokyo", "and the weather?"),
    ],
)
def test_an_unclear_follow_up_is_left_alone(question, text):
    assert following(question, text) is None


def test_one_figure_of_a_forecast_is_not_taken_for_the_answer():
    assert (
        follow_question("and in fahrenheit?", Fact("get_forecast", "Low 4°C", "4", "degree_Celsius")) is None
    )
