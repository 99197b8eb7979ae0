import json
import re
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.facts import Unanswerable
from surefoot.quantities.questions import answer_question

CASES = Path(__file__).parents[3] / "benchmarks" / "cases"


@pytest.mark.parametrize(
    ("question", "value", "unit"),
    [
        ("hey, what's seventeen times twenty-three?", "391", None),
        ("Multiply 48 by 17 and add 6", "822", None),
        ("two thirds of 96", "64", None),
        ("6 divided by 1/2", "12", None),
        ("3 x $19.99", "59.97", "USD"),
        ("36 is what percent of 144?", "25", "percent"),
        ("Rent went up from $1,400 to $1,540, what's the percent increase?", "10", "percent"),
        ("18 is 30% of what number?", "60", None),
        ("What's an 18% tip on €64.50?", "11.61", "EUR"),
        ("Dinner was $210. Add a 20% tip and split it 7 ways.", "36", "USD"),
        ("The baby was 7 lb 6 oz, what's that in grams?", "3345.24372875", "gram"),
        ("5'11\" in cm", "180.34", "centimeter"),
        ("12 in to cm", "30.48", "centimeter"),
        ("cups in a gallon?", "16", "cup"),
        ("It dropped 18°F overnight. How much is that in Celsius?", "10", "delta_degree_Celsius"),
        ("It dropped to 14°F overnight. What is that in Celsius?", "-10", "degree_Celsius"),
        ("It's 68 degrees out, what's that in celsius?", "20", "degree_Celsius"),
        ("At 150 yen to the dollar, how much is ¥12,000 in USD?", "80", "USD"),
        ("12000 JPY to USD at 150", "80", "USD"),
        ("What time is it in London when it's 3pm in Chicago on 4 July 2025?", "2025-07-04T21:00:00", None),
        ("1:30am EDT on Nov 1, 2026 to UTC", "2026-11-01T05:30:00", "UTC"),
        ("What was Kathmandu's UTC offset on May 1, 2025?", "+05:45", "utc_offset"),
        ("What day did New York switch to daylight saving time in 2025?", "2025-03-09", "date"),
        ("When does DST end in Sydney in 2026?", "2026-04-05", "date"),
        ("The token expires at 1767312000 (epoch). What's that in Tokyo?", "2026-01-02T09:00:00", None),
        ("How many days between March 3, 2025 and July 4, 2025?", "123", "day"),
        ("1 month after January 31, 2024", "2024-02-29", "date"),
        ("An eighth of a mile is how many feet?", "660", "foot"),
        ("How many millimetres is 3/8 of an inch?", "9.525", "millimeter"),
        ("18% tip on $64.50 split 3 ways", "25.37", "USD"),
        ("Five sevenths of 490", "350", None),
        ("What's left when you take 86 from 412?", "326", None),
        ("Rent's going up from $1,450 to $1,537. How much is that in percent?", "6", "percent"),
        ("The shelf is 42 inches wide. Centimetres?", "106.68", "centimeter"),
        ("The water cooled by 5°C. By how many °F did it cool?", "9", "delta_degree_Fahrenheit"),
        ("With one dollar buying 83 rupees, what is ₹12,450 worth in dollars?", "150", "USD"),
        ("Amsterdam time for 1pm New York, October 29 2025?", "2025-10-29T18:00:00", None),
        ("The time in London is 3pm on 1 May 2026. What's that in Tokyo?", "2026-05-01T23:00:00", None),
    ],
)
def test_the_last_fact_is_the_answer(question, value, unit):
    answer = answer_question(question)[-1]
    assert answer.value == value
    assert unit in (None, answer.unit)


def test_the_working_is_shown_and_rounding_is_marked():
    assert [fact.text for fact in answer_question("Split a €155 dinner plus 10% tip between 4")] == [
        "10% tip on €155.00 = €15.50",
        "Total = €170.50",
        "€170.50 split 4 ways ≈ €42.63",
    ]
    assert answer_question("180 cm in feet and inches")[-1].text == "180 cm ≈ 5 ft 10.9 in"


@pytest.mark.parametrize(
    "message",
    [
        "what is 9/11",
        "555-1234",
        "2025-07-04",
        "what is 2 + 2 in base 3",
        "what's 5 + 5 and the capital of France",
        "average of 3,4 and 5",
        "$5 + €5",
        "Remind me to buy 2 gallons, what's that in liters?",
        "I drove 50 miles each way, what's that in km?",
        "A tank holds 50 liters. It is empty. How many gallons are in it?",
        "How many 500 ml in a liter",
        "How many grams in a cup of flour?",
        "I missed 6 out of 40, what's my percentage score?",
        "Prices rose from 2019 to 2020. What's the percent increase?",
        "It went from 900 g to 2 kg. What's the percent change?",
        "A 20% tip is $12. What's the bill total?",
        "$54 including 8% tax, how much is the tax?",
        "3 friends and I split $100. How much each?",
        "Dinner was $85 and I tipped 20%.",
        "After a 20% discount it costs $64. What was the original price?",
        "A jacket is $64 at 20% off. What was the original price?",
        "100 USD in EUR",
        "My car does 40 mpg. How many litres for 100 km?",
        "What time is the game?",
        "The flight leaves Paris at 3pm. When does it get to London?",
    ],
)
def test_a_message_that_is_not_wholly_understood_is_left_alone(message):
    assert answer_question(message) is None


def test_a_question_that_only_resembles_a_plain_one_is_left_alone():
    messages = Path(__file__).with_name("near_misses.txt").read_text(encoding="utf-8").splitlines()
    assert [message for message in messages if answer_question(message)] == []


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("what is 5 divided by 0", "Division by zero"),
        ("split $90 between 0 people", "Division by zero"),
        ("0 mpg in L/100km", "above zero"),
        ("9**9**9", "10,000 digits"),
        ("convert 5 kilograms to miles", "measure different things"),
        ("2:30am March 8, 2026 in New York to UTC", "does not exist"),
        ("1:30am on November 1, 2026 in Chicago to UTC", "occurs twice"),
        ("3pm London to Tokyo on 3/4/2026", "day first or month first"),
    ],
)
def test_a_question_with_no_answer_says_why(question, cause):
    with pytest.raises(Unanswerable, match=cause):
        answer_question(question)


def test_preferences_say_which_dollar_and_whose_time():
    lisbon = ZoneInfo("Europe/Lisbon")
    assert answer_question("15% tip on $40", home_currency="CAD")[-1].unit == "CAD"
    assert answer_question("9am Tokyo on 1 Feb 2026 in my time", lisbon)[-1].value == "2026-02-01T00:00:00"
    now = datetime.fromisoformat(answer_question("what time is it?", lisbon)[-1].value)
    assert abs(now.replace(tzinfo=lisbon) - datetime.now(lisbon)).total_seconds() < 3700


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


def value_given(row):
    try:
        facts = answer_question(row["text"])
    except Unanswerable:
        return "refused"
    return facts and (facts[-1].value if isinstance(row["value"], str) else float(facts[-1].value))


def is_right(row):
    return value_given(row) == ("refused" if row["kind"] == "error" else pytest.approx(row["value"]))


def test_no_labelled_question_is_answered_wrongly_and_only_idioms_are_left_to_the_model():
    questions = cases("questions")
    assert len(questions) > 500
    missed = [row for row in questions if not is_right(row)]
    assert {value_given(row) for row in missed} == {None} and len(missed) <= 8


def test_no_word_problem_is_answered_wrongly():
    problems = cases("word-problems")
    assert len(problems) > 1000
    answered = [row for row in problems if value_given(row) is not None]
    assert answered
    assert [row["text"] for row in answered if not is_right(row)] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("40 mpg in L/100km", "40 mpg ≈ 5.8804 L/100km"),
        ("18 km/l in l/100km", "18 km/L ≈ 5.5556 L/100km"),
        ("what is 6.5 litres per 100 km in UK mpg?", "6.5 L/100km ≈ 43.4586 imperial mpg"),
        ("convert 30 miles per gallon to liters per hundred kilometers", "30 mpg ≈ 7.8405 L/100km"),
        ("8 L/100 km in gallons per 100 miles", "8 L/100km ≈ 3.4011 US gal/100mi"),
        ("4 mi/kWh in kWh/100km", "4 mi/kWh ≈ 15.5343 kWh/100km"),
        ("12 km/h in minutes per km", "12 km/h = 5 min/km"),
        ("8 min/mile in min/km", "8 min/mi ≈ 4.971 min/km"),
        ("250 kcal per 100 g in kJ/kg", "250 kcal/100g = 10,460 kJ/kg"),
    ],
)
def test_a_ratio_converts_to_its_kind_and_to_its_reciprocal(question, answer):
    assert answer_question(question)[-1].text == answer


def test_common_questions_load_no_heavy_library():
    script = (
        "import sys; from surefoot.quantities.questions import answer_question as answer;"
        "assert all(map(answer, ['5 km in miles', '40 mpg in L/100km', "
        "'20% tip on $45', '3pm EST to Tokyo time']));"
        "assert not answer('what time is the meeting about the 2 budgets?');"
        "assert not {'pint', 'babel', 'airportsdata'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


PIECES = (
    "what is|how many|in|to|of|from|and|at|a|0|3|1/2|1/0|-4|2.5|1e99|999999999999999999999999|15%|0%"
    "|$|$20|€0|km|miles|°F|celsius|ft|tip|tax|off|split|ways|percent|increase|x|^|(|)|!|,|.|?|3pm|25:61"
    "|Tokyo|UTC+99"
    "|time|unix|May 40|0000-01-01|9999-12-31|days|after|until|clocks|go back|when|euros|per|half|squared|then"
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=7))
def test_any_message_is_answered_refused_or_left(pieces):
    try:
        assert all(fact.text for fact in answer_question(" ".join(pieces), ZoneInfo("UTC")) or ())
    except Unanswerable as reason:
        assert str(reason).endswith(".")


def test_every_example_in_the_docs_is_answered():
    page = (CASES.parents[1] / "docs" / "questions.md").read_text(encoding="utf-8")
    table = page[page.index("| Arithmetic |") : page.index("| Follow-ups |")]
    examples = re.findall("`([^`]+)`", table)
    assert len(examples) > 25
    assert [example for example in examples if not answer_question(example)] == []
