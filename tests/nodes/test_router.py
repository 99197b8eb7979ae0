import pytest

from surefoot.graph import graph
from talk import asking

TRIP, TEXT, TOOLS = "trip_planner", "text_analysis", "tool_calling"


def routed(text):
    """The router's own update, before any other node has run."""
    return next(iter(graph.stream(asking(text), stream_mode="updates")))["router"]


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("Lunch $14, bus $2.75", [TRIP]),
        ("We rode 64 miles, walked 3 miles, and put $31 in the tank. The float was $8.", [TRIP]),
        ("I walked 4 km and paid $3.50 for a loaf", [TRIP]),
        (
            "We hiked 8 miles. Never again. Totals please, and a recap for my journal.",
            [TRIP, TEXT],
        ),
        (
            'The fare came to £110. The till said "CARD PLEASE".\n\nWhat did I spend? Write a short recap.',
            [TRIP, TEXT],
        ),
        (
            "The fare came to £110. The guard said “Quick. Show me your ticket.” Total? Write a short recap.",
            [TRIP, TEXT],
        ),
        ('The fare came to £110, oddly. Total that. Email Ana "see you at noon"', [TRIP, TOOLS]),
        ("Drove my sister 112 miles to college and paid $8 in tolls. Long day.", [TRIP, TOOLS]),
        ("Flight $318, hotel $240, gift $100, cabs $56. How bad is it", [TRIP, TOOLS]),
        ("bus $4, matinee $11, pho $16. totals + find a laundry near me", [TRIP, TOOLS]),
        ("Parking $22, tickets $90, hot dogs $19. Total that and text it to Luis.", [TRIP, TOOLS]),
        ("Postcard: ,75 €. What did we spend and how far did we go?", [TRIP]),
        ("I cycled 25 km and spent €18 on lunch. Write a journal entry with the totals.", [TRIP, TEXT]),
        (
            "I rode 46 miles and spent $12 on ferries and $19 on tacos. Post the totals to the chat.",
            [TRIP, TOOLS],
        ),
        ("taxi $28, lunch $19. add it up and email the total to finance@example.com", [TRIP, TOOLS]),
        ("Cab $20, show $90. Total? Also when does the subway stop running", [TRIP, TOOLS]),
        ("We paid $20 for the cab and $90 for the show. Save a recap to journal.txt", [TRIP, TOOLS]),
    ],
)
def test_a_told_trip_is_totalled_and_only_more_is_handed_on(text, route):
    assert routed(text)["plan"]["route"] == route


@pytest.mark.parametrize(
    "text",
    [
        "Proofread: We spent $40 on lunch and drove 10 miles.",
        "Translate into French: The parcel was carried 3 miles by the postman.",
        'Can you make this sound less curt? "As I said, the report is still outstanding."',
        "The council met again and talked about the bridge. " * 3000 + "\nSummarize this.",
    ],
    ids=lambda text: text[:20],
)
def test_prose_work_on_the_messages_own_text_needs_no_tools(text):
    assert routed(text)["plan"]["route"] == [TEXT]


@pytest.mark.parametrize(
    "text",
    [
        "write a packing list to a file",
        "Find me a hotel under $150 within 2 miles of Wrigley Field",
        "Send Mike $40 for dinner and $15 for the cab",
        "My order was $40 but I was charged $52. Why?",
        "summarize https://example.com/post",
        "I paid $40 for my order but the invoice says $55. Why was I charged more?",
        "Order 1042: lamp $40, shipping $12. When will it arrive?",
        "Yara spent $32 on Friday, $18 on Saturday and $40 on Sunday. What was her daily average?",
        "We want to bike about 20 miles on Sunday and spend under $50.",
        "20 dollars in euros",
        "40 mpg in L/100km",
        "20% tip on $80 for 4 people",
        "Leo ran 3 km on Monday and twice as far on Tuesday. How many km did he run altogether?",
        "We bought 7 bags of mulch at $5 a bag and paid with a $50 bill. What was our change?",
        "Busca un hotel por menos de 150 € a 2 km del centro",
        "Why do cats knead blankets?",
        "good night!",
    ],
)
def test_anything_else_goes_where_the_model_has_every_means(text):
    assert routed(text)["plan"]["route"] == [TOOLS]


@pytest.mark.parametrize("text", ["38237 x 42", "remember that I use kilometres"])
def test_the_router_only_decides(text):
    update = routed(text)
    assert not update["replies"].value and "1605954" not in repr(update).replace(",", "")
