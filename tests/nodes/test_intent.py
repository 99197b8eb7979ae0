import pytest

from surefoot.ledger import read_ledger
from surefoot.nodes.intent import might_be_trip, read_intent


def intent_of(text):
    return read_intent(text, read_ledger(text) if might_be_trip(text) else None)


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("Lunch $14, bus $2.75", None),
        ("We drove 40 miles to the fort, where entry was $12. Lunch was $30. How bad is it?", None),
        ("Hotel €120, dinner €45, taxi €18. Total in euros?", None),
        ("We paid $178 for the inn and $45 for bikes. What do the beds and the bikes add up to?", None),
        ("We rode 64 miles, walked 3 miles, and put $31 in the tank. The float was $8.", None),
        ("Montréal by bike: 21 km, C$18 in ride fees, C$14 smoked meat. Numbers?", None),
        ("The ski bus was €14, pass €66, lunch €23. Need that summed and a taxi booked for 5pm.", "tools"),
        ("Hotel: 4 nights at €110", None),
        ("ok did the helicopter after all, $120", None),
        ("Gasté 20 € en taxi y 15 € en comida.", None),
        ("I cycled 25 km and spent €18 on lunch. Write a journal entry with the totals.", "text"),
        ("Hotel €120, dinner €45, taxi €18. What's that in dollars?", "tools"),
        ("I rode 46 miles and spent $12 on ferries and $19 on tacos. Post the totals to the chat.", "tools"),
        ("Send my manager the total for today: 73 miles, $11 tolls, $16 lunch.", "tools"),
        ("Lift tickets $180, lunch $44. What did it run us, and how much snow is due?", "tools"),
        ("Cab $20, show $90. Total? Also when does the subway stop running", "tools"),
        ("We spent $240 on the cabin, $60 on gas and $90 on food. Split it 4 ways.", "tools"),
    ],
)
def test_a_trip_is_totalled_and_only_more_is_handed_on(text, wants):
    intent = intent_of(text)
    assert (intent.trip, intent.wants) == (True, wants)


@pytest.mark.parametrize(
    "text",
    [
        "Find me a hotel under $150 within 2 miles of Wrigley Field",
        "Send Mike $40 for dinner and $15 for the cab",
        "Lock the front door, I forgot",
        "Set up a Zoom with Hal for whenever we're all free",
        "hey, plumber in Austin",
        "Summarise my unread mail",
        "20% tip on $80 for 4 people",
        "I always forget when bin day is",
        "lol what's the weather",
        "What's the story with the rail strike",
        "Why is the market down today",
        "summarize https://example.com/post",
        "Busca un hotel por menos de 150 € a 2 km del centro",
        "Привет, найди отель до 100 € в 2 км от центра",
        "明天东京天气怎么样",
    ],
)
def test_a_request_goes_to_tools_whatever_its_amounts_or_language(text):
    intent = intent_of(text)
    assert (intent.trip, intent.wants) == (False, "tools")


@pytest.mark.parametrize(
    "text",
    [
        "Leo ran 3 km on Monday and twice as far on Tuesday. How many km did he run altogether?",
        "Dinner was $40 each for 5 people. What's the total with a 20% tip?",
        "A 15% tip came to $12. How much was the meal?",
        "I ran 3 km of a 5 km race. How many meters are left?",
        "A taxi charges $3.50 plus $2.20 per mile. How much is an 8 mile ride?",
        "I had $50, spent $12 on lunch, $8 on a book and $5 on a bus. How much money do I have now?",
        "I bought a shirt for $20 and pants that cost three times as much. How much did I spend?",
        "We bought 7 bags of mulch at $5 a bag and paid with a $50 bill. What was our change?",
        "Melanie paid $5.60 for cherries and $3.15 for plums. What did she spend on fruit?",
        "A town budgeted $9,500 for a playground and has spent $6,720 so far. How much is unspent?",
        "A ship sailed for 9 hours at 24 miles per hour, then 305 miles home. How long was the cruise?",
        "Last week Pablo earned $120 and spent $45 on shoes and $30 on food. Calculate his savings.",
    ],
)
def test_a_word_problem_is_a_calculation_and_never_a_trip(text):
    intent = intent_of(text)
    assert (intent.trip, intent.wants, intent.calculation) == (False, "tools", True)


@pytest.mark.parametrize(
    "text",
    [
        "Proofread: We spent $40 on lunch and drove 10 miles. Can you check the weather?",
        "Write a haiku about a $5 coffee and a 3 mile walk",
        "Why do cats knead blankets?",
        "I keep thinking about how my dad used to whistle.",
        "good night!",
        "Do fish sleep?",
        "The smell of snow always takes me back to my grandmother's porch.",
        "Change to active voice: The parcel was carried 3 miles by the postman.",
        "Hola, ¿cómo estás?",
    ],
)
def test_prose_and_small_talk_need_no_tools(text):
    intent = intent_of(text)
    assert (intent.trip, intent.wants) == (False, "text")


def test_a_request_after_a_long_text_is_found():
    intent = intent_of("The council met again and talked about the bridge. " * 3000 + "\nSummarize this.")
    assert (intent.wants, intent.summary) == ("text", True)


@pytest.mark.parametrize(
    ("text", "follows"), [("and tomorrow?", True), ("what about Paris", True), ("and thanks!", False)]
)
def test_a_fragment_leans_on_the_last_turn(text, follows):
    assert intent_of(text).follow_up is follows
