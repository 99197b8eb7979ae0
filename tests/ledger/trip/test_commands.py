import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger.trip import Edit, read_edit

COMMANDS = {
    "add": """add a $12 taxi|Add a taxi for $12.|add 3 miles|add 2 coffees at $4 each|coffee 4.50
        |can you add a $9 sandwich to my trip?|add a $30 dinner, Ana paid|add a 4 km walk yesterday
        |remember to add $10 for parking|add 4 km for the walk to the inn
        |I paid €80 for the surfing, split between Ben and me""",
    "correct": """the aquarium was actually $25|Actually, the aquarium was $25|change the aquarium to $25
        |lunch was $32, not $30|the cab was really $13|the aquarium was free|the taxi was actually $5 less
        |the drive to the aquarium was actually 14 miles|yesterday’s pizza should be 21
        |the hotel refunded us $50|lunch was in euros|the taxi was yesterday|put the coffee under activities
        |Ana paid for the hotel|the taxi was paid by Ben|I paid for the rest|rename the taxi to airport cab
        |split the hotel between Ben and me|split the hotel: Ana 60%, me 25%, Ben 15%
        |split the lunch: Ana €20, me €10|split the hotel: Ana 2 shares, me 1 share""",
    "remove": """remove the pizza|don't count the pizza|remove the last entry|remove the $12 taxi
        |Remove the sushi from the total.|we got a full refund for the hotel|remove yesterday's pizza""",
    "undo": "undo|undo that",
    "query": """total so far|What's my total?|how far did we go?|what did we spend on food yesterday?|in km
        |how much did Ana pay?|convert that to EUR|and in Japanese yen?|split the hotel in half
        |who owes whom?|let's settle up|what do I owe Ana?|spending by category|who paid what
        |what was the most expensive?|list the expenses|export as CSV|export the trip to json
        |how much of the budget is left?|make me a reimbursement report with mileage
        |Ana's reimbursement report at $0.70 a mile as CSV""",
    "group query": "split it three ways|divide it by 4|split it between Ana, Ben and me",
    "repay": "Ana paid me back $20|I gave Ana $10|Ana sent me 20|Ben paid me back $20",
    "group": "we are Ana, Ben and me|there are four of us|I'm travelling with Bill and Pat|Ben joined us",
    "identify": "I am Ana",
    "budget": "our budget is €1,500|remove the budget",
    "import": """import statement.csv into the trip|import My Bank.ofx into the trip from 1 May to 9 May
        |import a/b.csv for last week into the trip""",
    "shelve": """start a new trip|New trip: Rome|let's start a new trip called Lisbon|reopen the Rome trip
        |list my trips|call this trip Porto""",
    "thanks": "thanks!|ok, thank you",
    "remove remove": "remove the pizza and the taxi",
    "correct correct": "Ana paid for the hotel and Ben paid for the taxi",
    "add query": "Add a $12 taxi. What's the total now?",
    "correct tell": "The aquarium was actually $25, and today we had dinner for $40.",
    "shelve tell": "Start a new trip. We drove 5 miles and paid $4 for tea.",
}
UNRELATED = """add 2 and 2|add $12 and $15|add 15% to $80|add 5 km to 3 miles|add 5 miles and 3 km
    |remove the second paragraph|remove the hotel paragraph|delete the file pizza.txt|5 km in miles
    |add a $20 dinner to my calendar|how much is 20 dollars in euros|how far is Paris from London?
    |how much is a taxi?|how far is it?|in French|and tomorrow?|yes|2|lunch was $15|I paid $12 for the taxi
    |split $90 three ways|export the orders table as CSV|open notes.txt|create a trip itinerary
    |make it 50 words|summarize my trip|the aquarium was actually great|forget everything|what is json
    |how many miles in a km|I owe you one|the hotel was on Broadway|the taxi was really $25?
    |Tom paid $5 for lunch. How much change from $20?|Lunch was $12. Sorry, lunch was actually $15.
    |We had dinner for $60 and Ana paid for the taxi, which was $9.
    |drop me at the hotel|dinner for 2|bus 42|dinner at 8|sorry, hotel room 12|the aquarium is free
    |new trip ideas|next trip will be Japan|luck is with us|remember to cancel the hotel|Dad gave me $200
    |can I get a refund for the hotel?|the pizza was mad|oops, also lunch was $15|I am tired
    |I got on the wrong bus, the taxi was $35|what's the cheapest hotel|total damage from the hurricane
    |12 square miles into square kilometers|import pandas as pd"""
FOR_THE_MODEL = """remvoe the pizza|lose the aquarium|put the aquarium down as $25|the tour was cancelled
    |add a $12 taxi each way|add a hotel at $90 a night|add a $12 taxi twice|split it 60/40
    |remove the pizza and tell me the weather in Paris|dinner 96,50 ben paid"""


def each(texts):
    return [text.strip() for text in texts.split("|")]


@pytest.fixture(scope="module")
def trip(trip_of):
    trip = trip_of(
        "Yesterday we drove 12 miles to the aquarium. The aquarium was $20, and pizza was $18.50.",
        "We paid $270 for the hotel. The taxi cost $12, lunch was $30 and we paid $8 for coffee.",
    )
    return trip | {"along": ["me", "Ana"]}


@pytest.mark.parametrize(("ops", "text"), [(key, text) for key in COMMANDS for text in each(COMMANDS[key])])
def test_a_command_is_recognised(trip, ops, text):
    assert [operation.op for operation in read_edit(text, trip, after_trip=True).operations] == ops.split()


@pytest.mark.parametrize("text", each(f"{UNRELATED}|{FOR_THE_MODEL}"))
def test_another_message_is_left_alone(trip, text):
    assert read_edit(text, trip, after_trip=True) is None


@pytest.mark.parametrize(
    "text", ["in km", "in euros", "undo", "remove it", "split it three ways", "add $12", "thanks"]
)
def test_an_elliptical_command_needs_the_last_turn_to_be_about_the_trip(trip, text):
    assert read_edit(text, trip, after_trip=True)
    assert read_edit(text, trip, after_trip=False) is None


@pytest.mark.parametrize("text", ["remove the pizza", "undo", "in km", "the aquarium was actually $25"])
def test_with_no_trip_there_is_nothing_to_change(text):
    assert read_edit(text, None, after_trip=True) is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(each("|".join(COMMANDS.values()))), st.integers(0, 9), st.booleans())
def test_a_command_with_a_strange_word_in_it_is_never_read_as_if_it_were_not_there(trip, text, at, after):
    words = text.split()
    edit = read_edit(" ".join([*words[:at], "zorp", *words[at:]]), trip, after_trip=after)
    assert edit is None or "zorp" in json.dumps(edit.as_json()).lower()


@pytest.mark.parametrize("text", each("|".join(COMMANDS.values())))
def test_an_edit_survives_json(trip, text):
    edit = read_edit(text, trip, after_trip=True)
    assert Edit.from_json(json.loads(json.dumps(edit.as_json()))).operations == edit.operations


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        ({"op": "explode"}, "explode"),
        ({"op": "add"}, "amount: Field required"),
        ({"op": "add", "amount": "NaN"}, "finite"),
        ({"op": "add", "amount": "1e400"}, "amount"),
        ({"op": "add", "amount": "5", "certain": True}, "certain"),
        ({"op": "correct", "ids": ["x"]}, "ids"),
        ({"op": "correct", "ids": [1], "category": "bribes"}, "category"),
        ({"op": "correct", "ids": [1], "shares": {"Ana": -1}}, "shares"),
        ({"op": "repay", "payer": "Ana", "payee": "me", "amount": 0}, "greater than 0"),
    ],
)
def test_a_malformed_operation_is_refused_with_its_cause(operation, cause):
    with pytest.raises(ValueError, match=cause):
        Edit.from_json({"operations": [operation]})
