import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger.trip import read_edit

COMMANDS = {
    "add": """add a $12 taxi|Add a taxi for $12.|add 3 miles|add 2 coffees at $4 each|I forgot a $7 beer
        |can you add a $9 sandwich to my trip?|add a $30 dinner, Ana paid|put $10 for parking on the trip
        |coffee 4.50|spent 15 on beer|remember to add $10 for parking|don't forget the $6 popcorn""",
    "correct": """the aquarium was actually $25|Actually, the aquarium was $25|change the aquarium to $25
        |Correction: lunch was $32|lunch was $32, not $30|Sorry, I got that wrong. The aquarium was $25.
        |the aquarium tickets were actually $25|the cab was really $13|the aquarium was actually free
        |the drive to the aquarium was actually 14 miles|yesterday’s pizza should be 21
        |the taxi was 14|the taxi came to $14 in the end|checked my bank, the hotel was $280|taxi -> $14
        |my bad, taxi $14|it was $14 for the taxi, not $12|we drove 14 miles not 12|the aquarium was free
        |Hang on, the taxi was $14.
        |the aquarim was actualy $25|the hotel refunded us $50|got $5 back from the aquarium""",
    "set_unit": "lunch was in euros|the taxi was euros not dollars|it was 12 km not miles",
    "unclear": "the hotel was cancelled|split it 60/40|the pizza was just for me|Ana paid me back in full",
    "remove": """remove the pizza|take the pizza off|don't count the pizza|remove the last entry
        |remove the $12 taxi|remove the pizza, we never had it|Remove the sushi from the total.
        |remvoe the pizza|we got a full refund for the hotel|the pizza doesn't count""",
    "undo": "undo|undo that|scratch that",
    "total": """total so far|What's my total?|how far have we gone?|what did we spend on food?|in km|euros?
        |how much did I spend yesterday|how much did Ana pay?|convert that to EUR|and in Japanese yen?
        |So where does that leave the total?|Do you remember how much we've spent?
        |What does it all add up to?""",
    "split": "split it three ways|divide it by 4|split it between Ana, Ben and me|split the hotel in half",
    "settle": """who owes whom?|let's settle up|what do I owe Ana?|who owes what if we split it evenly
        |So who owes whom at this point?""",
    "breakdown": "spending by category|who paid what|average per day",
    "list": "show me the trip|list the expenses",
    "set_payer": "Ana paid for the hotel|the taxi was paid by Ben|I paid for everything else",
    "set_day": "the taxi was yesterday|the taxi was the day before yesterday actually",
    "set_category": "put the coffee under activities",
    "repay": "Ana paid me back $20|I gave Ana $10|Ana sent me 20|I lent Ana $5 for the bus",
    "people": "we are Ana, Ben and me|there are 4 of us|I'm travelling with Joe and Kim|Ben joined us",
    "start": "start a new trip|New trip: Rome|let's start a new trip called Lisbon",
    "reopen": "reopen the Rome trip",
    "trips": "list my trips",
    "export": "export as CSV|export the trip to json|give me a spreadsheet",
    "tell": "Ben paid $45 for dinner|Dev booked the chalet for €800|Ben got the tickets for $40",
    "remove remove": "remove the pizza and the taxi",
    "correct correct": """the aquarium was actually $25 and the taxi was $14
        |the taxi was $14 and the aquarium was actually $25""",
    "set_payer set_payer": "Ana paid for the hotel and Ben for the taxi",
    "add total": "Add a $12 taxi. What's the total now?",
    "correct tell": "The aquarium was actually $25, and today we had dinner for $40.",
    "start tell": "Start a new trip. We drove 5 miles and paid $4 for tea.|New trip: flew to Denver for $210",
    "remove decline": "remove the pizza and tell me the weather in Paris",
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
    |can I get a refund for the hotel?|the pizza was mad|oops, also lunch was $15
    |I got on the wrong bus, the taxi was $35|what's the cheapest hotel|total damage from the hurricane
    |12 square miles into square kilometers"""


def each(texts):
    return [text.strip() for text in texts.split("|")]


@pytest.fixture(scope="module")
def trip(trip_of):
    return trip_of(
        "Yesterday we drove 12 miles to the aquarium. The aquarium was $20, and pizza was $18.50.",
        "I paid $270 for the hotel. The taxi cost $12, lunch was $30 and Ana paid $8 for coffee.",
    )


@pytest.mark.parametrize(
    ("actions", "text"), [(key, text) for key in COMMANDS for text in each(COMMANDS[key])]
)
def test_a_command_is_recognised(trip, actions, text):
    assert [step.action for step in read_edit(text, trip, after_trip=True).steps] == actions.split()


@pytest.mark.parametrize("text", each(UNRELATED))
def test_another_message_is_left_alone(trip, text):
    assert read_edit(text, trip, after_trip=True) is None


@pytest.mark.parametrize("text", ["in km", "in euros", "undo", "remove it", "split it three ways", "add $12"])
def test_an_elliptical_command_needs_the_last_turn_to_be_about_the_trip(trip, text):
    assert read_edit(text, trip, after_trip=True)
    assert read_edit(text, trip, after_trip=False) is None


@pytest.mark.parametrize("text", ["remove the pizza", "undo", "in km", "the aquarium was actually $25"])
def test_with_no_trip_there_is_nothing_to_change(text):
    assert read_edit(text, None, after_trip=True) is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(" ".join([*COMMANDS.values(), UNRELATED]).replace("|", " ").split()), max_size=9)
)
def test_any_jumble_of_words_is_read_without_error(trip, words):
    edit = read_edit(" ".join(words), trip, after_trip=True)
    assert edit is None or edit.steps
