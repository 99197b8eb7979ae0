"""Stories read with no model."""

from decimal import Decimal
from pathlib import Path

import pytest

from surefoot.ledger import read_ledger
from surefoot.ledger.reading import forms

MILE = Decimal("1609.344")
DAY_OUT = (
    "We drove 5.5 miles to the ball game, which cost $55. Then we drove 1.5 miles to the art museum and paid "
    "$32. The aquarium was 2.3 miles further and cost $20, and we ended the day with a $30 pizza. What did "
    "we spend, and how far did we go? Please write a short recap for my journal."
)
TRAPS = [
    line for line in (Path(__file__).parent / "traps.txt").read_text("utf-8").splitlines() if " | " in line
]


def test_a_plain_story_is_certain_and_every_entry_shows_its_words_and_label():
    ledger = read_ledger(DAY_OUT)
    assert (ledger.cost, ledger.distance_m, ledger.certain) == ({"USD": 137}, Decimal("9.3") * MILE, True)
    assert all(DAY_OUT[slice(*entry.span)] == entry.words and entry.why for entry in ledger.entries)
    assert ", ".join(entry.label for entry in ledger.entries) == (
        "to the ball game, ball game, to the art museum, art museum, to the aquarium, aquarium, pizza"
    )


@pytest.mark.parametrize(
    ("text", "dollars", "miles"),
    [
        (
            "We drove 12 miles each way to the zoo. I bought three $14 tickets and skipped the $40 tour.",
            42,
            24,
        ),
        ("We bought 3 smoothies for $12 each.", 36, 0),
        ("We stayed 3 nights at $90 a night.", 270, 0),
        ("I handed over two $ 20 bills.", 40, 0),
        ("beer $6.50 x2, tacos 3 x $4", 25, 0),
        ("Dinner was $80 plus a 20% tip.", 96, 0),
        ("Dinner was $64.55 plus an 18% tip.", Decimal("76.17"), 0),
        ("Our budget was $100. A taxi would have cost $48. We got boots for $75 instead of $160.", 75, 0),
        ("- taxi $12\n- lunch $9 What did we spend and how far did we go?", 21, 0),
        ("We ran the 4 mile loop three times.", 0, 12),
        ("Dinner was $80 including a 20% tip.", 80, 0),
        ("We did 3 laps of the 2-mile circuit.", 0, 6),
        ("Gas $37, lunch $15, museum $8. Total: $60", 60, 0),
        ("Parking was $10, lunch was $15 and tickets were $25.", 50, 0),
        ("Rainy day in Boston:\n- subway, 4 miles, $2\n- aquarium $39\n- walked 1 mile to the pier", 41, 5),
        ("Item,Cost\nHotel,$100\nLunch,$30\n\nTotal: $130. We walked 2 miles.", 130, 2),
    ],
)
def test_a_plain_form_is_right_and_certain(text, dollars, miles):
    ledger = read_ledger(text)
    assert (ledger.cost.get("USD", 0), ledger.distance_m / MILE, ledger.certain) == (dollars, miles, True)


@pytest.mark.parametrize("example", forms.EXAMPLES)
def test_the_docs_list_every_form_by_an_example_that_is_plain(example):
    assert read_ledger(f"I paid $5 for tea. We walked 1 mile.\n{example}").certain or example == "total: $90"
    assert example in (Path(__file__).parents[3] / "docs" / "ledger.md").read_text("utf-8")


def test_a_story_with_a_trap_is_right_or_else_not_certain():
    wrong = []
    for trap in TRAPS:
        expected, text = trap.split(" | ", 1)
        unit, value = expected.split()
        ledger = read_ledger(text.replace(" / ", "\n"))
        found = ledger.cost.get("USD", 0) if unit == "USD" else ledger.distance_m / MILE
        wrong += [trap] if ledger.certain and found != Decimal(value) else []
    assert TRAPS
    assert wrong == []


@pytest.mark.parametrize(
    "text",
    [
        "$40",
        "5 km in miles",
        "I had $200 in cash. Lunch was $12.",
        "I spent $40 on gas and $10 on oil, total $600.",
        "I paid $20 to Ben.",
        "We stayed 3 weeks at $90 a day.",
        "We bought 200 stickers for $2 each.",
        "Hotel had a $300 suite.",
        "100 km to Paris",
        "Taxi $12, lunch $9?",
        "Translate to German: I paid 40 euros and walked 5 kilometres.",
        "left with $100 in my purse, spent $33",
        "I walked 4 km and paid $3.50 for a loaf and walked back the same way",
        "Lunch was £20, the gallery was £15, a fiver for coffee and a tenner for the taxi",
        "I paid a fiver for tea.",
        "I paid €30 for Ben's ticket",
        "My boss paid $90 for dinner.",
        "Taxi: $12\nLunch: n/a",
        "I skipped the $40 tour and the $20 museum.",
        "It was less than 80 miles to camp.",
        "The lake was 12 miles away.",
        "We drove 10-15 miles.",
        "Tickets are $20.",
        "Tickets were $20 each.",
        "The room was $90 a night.",
        "Lunch was $12 and parking was 8.",
        "We drove 12 miles to the lake and back.",
        "We drove 12 miles to the lake, then drove home.",
        "The tour was $50, but the guide had other ideas.",
        "Tickets were $18 for adults and $8 for kids.",
        "We bought two sandwiches at $20.",
        "Lunch was $12, and dinner cost double that.",
        "The spa was $142. I had a bath in the room instead.",
        "Tickets were $64. Grandma insisted on getting those.",
        "Tickets were $15 and there were 4 of us.",
        "I bought a shirt for $30. Took it back the next day.",
        "They wanted $60 for the tow and what could I do.",
        "We hiked 9 miles. After 3 miles my boot split.",
        "I ran 5 miles. Jess ran 8 miles.",
        "I ran 4 miles on Monday, Wednesday and Friday.",
        "The traffic jam was 6 miles.",
        "Das Hotel hätte 80 € gekostet, aber wir sind nicht geblieben.",
        "El taxi costaba 40 €, así que fuimos a pie.",
        "Hotel 80 € storniert, Taxi 20 €",
        "ホテルは8000円でしたが、泊まりませんでした。",
        "I paid $" + "9" * 40 + " for a taxi.",
    ],
)
def test_what_is_not_plain_is_not_certain(text):
    ledger = read_ledger(text)
    assert not ledger.certain
    assert all(entry.why for entry in ledger.entries)


def test_a_total_that_disagrees_is_pointed_out():
    ledger = read_ledger("Gas was $37, lunch $15 and the museum $8, so $70 in total.")
    assert (ledger.cost, ledger.certain) == ({"USD": 60}, False)
    assert ledger.notes == ("You give a total of $70.00, but the items add up to $60.00.",)


def test_currencies_stay_apart_and_a_conversion_counts_once():
    ledger = read_ledger("The taxi cost €50 (about $54), lunch was £12 and I walked 10 km (6.2 miles).")
    assert (ledger.cost, ledger.distance_m, ledger.certain) == ({"EUR": 50, "GBP": 12}, 10_000, True)


@pytest.mark.parametrize(("home", "meant"), [("CAD", "CAD"), ("EUR", "USD")])
def test_a_bare_dollar_is_the_home_currency_if_that_is_a_dollar(home, meant):
    assert read_ledger("Lunch was $12.", home).cost == {meant: 12}


@pytest.mark.parametrize(
    ("text", "payers"),
    [
        ("Ana paid $300 for the cabin, Ben got dinner for $90 and I filled the tank for $45", "Ana Ben me"),
        ("Ana paid $300 for the cabin, Ben $90 for dinner, and me $45 for gas", "Ana Ben me"),
        ("Hotel $300 (Sam), dinner $90 (Chloe), gas $45 (me)", "Sam Chloe me"),
        ("Will paid $300 for the cabin and $90 for dinner. We spent $45 on gas.", "Will Will ?"),
        ("Taxi got us there for $300. Reluctantly paid $90. Monday spent $45 on gas.", "? ? ?"),
        (
            "Ana and I paid $300 for the cabin. Hotel $90 (Hilton). Ben paid $45 and we split it 3 ways",
            "? ? Ben",
        ),
    ],
)
def test_what_a_companion_paid_is_counted_under_their_name(text, payers):
    ledger = read_ledger(text)
    assert ledger.cost == {"USD": 435}
    assert " ".join(entry.payer or "?" for entry in ledger.entries) == payers


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("I took the train 28 km to Sintra for €2.40.", ["to Sintra", "Sintra"]),
        ("hostel was acc €26", ["hostel"]),
        ("I drove 9 miles and tipped $4.", ["drive", "tip"]),
        ("I took a taxi to the museum for $12.", ["taxi to the museum"]),
        ("flixbus €19 hostel €24 kebab €6", ["flixbus", "hostel", "kebab"]),
        ("€19 flixbus €24 hostel", ["flixbus", "hostel"]),
    ],
)
def test_a_label_names_the_thing_or_the_leg(text, labels):
    assert [entry.label for entry in read_ledger(text).entries] == labels


def test_a_line_that_an_editor_wrapped_is_one_sentence():
    text = "We had a long look at the boat tour, which on a weekend would have\ncost $40. Lunch was $12."
    assert read_ledger(text).cost == {"USD": 12}
    text = "After a long and very wet day on the road we gladly paid the 17\neuro for a pitch."
    assert read_ledger(text).cost == {"EUR": 17}


def test_crowns_are_the_money_of_the_place_named_and_not_a_dentists():
    assert read_ledger("In Prague I paid 55 crowns for a beer.").cost == {"CZK": 55}
    assert read_ledger("In Oslo I paid 95 crowns for a beer.").cost == {"NOK": 95}
    assert read_ledger("I paid $900 for 2 crowns.").cost == {"USD": 900}
