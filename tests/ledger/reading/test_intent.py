import pytest

from surefoot.ledger import asks_for_totals, read_ledger, tells_of_spending


@pytest.mark.parametrize(
    "text",
    [
        "Taxi €12",
        "I walked 4 km and paid $3.50 for a loaf",
        "Postcard: ,75 €. What did we spend and how far did we go?",
        "Drove my sister 112 miles to college and paid $8 in tolls, then bought her a $35 lamp. Long day.",
        "Went to the beach. Chairs $30. Fish tacos $26. Parking ticket, $45. 22 miles. Sigh.",
        "We hiked 8 miles, which nearly killed us. Totals please, and a recap for my journal.",
    ],
)
def test_a_told_trip_tells_of_spending(text):
    assert tells_of_spending(text, read_ledger(text))


@pytest.mark.parametrize(
    "text",
    [
        "40 mpg in L/100km",
        "20 dollars in euros",
        "Greta buys 3 notebooks at $2.75 and a pen for $1.40. What is her change?",
        "I paid $40 for my order but the invoice says $55. Why was I charged more?",
        "We want to bike about 20 miles on Sunday and spend under $50.",
        "Translate to German: I paid 40 euros and walked 5 kilometres.",
        'Make this friendlier: "We paid $420 and got nothing."',
        "Parking $22, tickets $90, hot dogs $19. Total that and text it to Luis.",
        "We had a lovely day.",
    ],
)
def test_a_question_a_plan_or_an_errand_does_not(text):
    assert not tells_of_spending(text, read_ledger(text))


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("He sold us a scooter for $250. What did we spend and how far did we go?", True),
        ("gas 45 bucks, motel $110, can you add it all up", True),
        ("Total these:\nHotel $100", True),
        ("Hotel $100, taxi $12. Totals?", True),
        ("Hotel $100, taxi $12. Total: $112", False),
        ("What did we spend on food?", False),
        ("How much is a ticket to Lyon?", False),
    ],
)
def test_only_the_listed_requests_ask_for_totals(text, asks):
    assert asks_for_totals(text) == asks
