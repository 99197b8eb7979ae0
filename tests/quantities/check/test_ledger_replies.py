"""Replies about a ledger."""

import random
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.check import Checker, Evidence, Item, check_reply
from surefoot.quantities.check.checker import NOTICE

COSTS = {"ball game": "55", "art museum": "32", "aquarium": "20", "pizza": "30"}
LEGS = {"to the art museum": "5.5", "to the aquarium": "1.5", "to dinner": "2.3"}
DAY = Evidence(
    texts=["Our budget was $200. We saw the Cubs for $55."],
    items=[Item("money", Decimal(value), "USD", label) for label, value in COSTS.items()]
    + [Item("length", Decimal(value), "mile", label) for label, value in LEGS.items()],
    totals=[Item("money", Decimal(137), "USD"), Item("length", Decimal("14966.8992"), "meter")],
    strict=True,
)
TABLE = (
    "| Stop | Cost | Miles |\n|---|---|---|\n| Art museum | $32 | 5.5 |\n| **Total** | **$137** | **{}** |"
)


def shown(reply, evidence=DAY):
    return "".join(verdict.text or verdict.notice for verdict in check_reply(reply, evidence))


@pytest.mark.parametrize(
    "reply",
    [
        "You spent **$137.00** and drove 9.3 miles (about 15 km).",
        "You spent nearly $140, well under $150, and drove just over 9 miles.",
        "The Cubs were $55, and your longest leg was 5.5 miles.",
        "Total cost and distance: $137 and 9.3 miles.",
        "The aquarium and pizza together ($50) cost less than the game.",
        "A hundred and thirty-seven bucks!",
        "You were $63 under your $200 budget.",
        "Tickets totalled $107, and the museum cost $12 more than the aquarium.",
        "You saw the museum and the aquarium and spent $52.",
        "Split two ways, that's $68.50 each, or about $14.73 per mile.",
        "The pizza was 22% of the total.",
        "$55 + $32 + $20 + $30 = $137",
        "9.3 miles × 1.609 = 14.96 km",
        "You drove 5.5, 1.5 and 2.3 miles.",
        "After the game, you drove 5.5 miles.",
        "First, the ball game. You spent $55.",
        "You drove 5.5 miles (8.9 km) to the Art Institute.",
        "I drove 1.5 miles from the museum to the aquarium.",
        "The game, museum, aquarium and pizza cost $137.",
        "### Wrigley Field\nCost: $55\n### Shedd\nCost: $20",
        TABLE.format("9.3"),
        "Admissions added up to $107, and the $30 pizza brought you to $137.",
        "The 5.5 miles to the museum was the longest part of a 9.3-mile day.",
        "From a $55 seat at the game to a $30 deep dish, the day ran $137.",
        "The drive to dinner brought your mileage to 9.3 miles.",
        "Before dinner you had spent $107.",
        "The game was $55; everything else totalled $82.",
        "The last leg was 2.3 miles, and the first two legs came to 7 miles.",
        "The game cost $5 more than the aquarium plus dinner.",
        "Everything but dinner came to $107.",
        "It was a little over two miles to dinner.",
        "Gastaste 137 dólares y recorriste 9,3 millas.",
    ],
)
def test_a_faithful_reply_is_kept_whole(reply):
    assert [verdict for verdict in check_reply(reply, DAY) if verdict.problem] == []
    assert shown(reply) == reply


@pytest.mark.parametrize(
    "reply",
    [
        "1. At 7:05 pm on June 14, 2026 we saw the 7th inning, a 10/10 day.",
        "The Willis Tower is 1,450 feet tall, and a marathon is 26.2 miles.",
        "The aquarium holds 5 million gallons and 32,000 animals.",
        "I felt like a million bucks on Route 66.",
    ],
)
def test_labels_times_and_general_knowledge_pass(reply):
    assert shown(reply) == reply


@pytest.mark.parametrize(
    ("reply", "repaired"),
    [
        ("You spent **$173** today.", "You spent **$137** today."),
        ("That came to a total of $55.", "That came to a total of $137."),
        ("In total, you spent $107.", "In total, you spent $137."),
        ("You spent $200.", "You spent $137."),
        ("Your total was £137.", "Your total was $137."),
        ("You drove 9.3 km.", "You drove 9.3 miles."),
        ("You covered twelve miles.", "You covered 9.3 miles."),
        ("It was a 12-mile day.", "It was a 9.3-mile day."),
        ("It was the museum, which cost $20.", "It was the museum, which cost $32."),
        ("The museum was $55.", "The museum was $32."),
        ("The pizza alone set you back $137.", "The pizza alone set you back $30."),
        ("$55 + $32 + $20 + $30 = $135", "$55 + $32 + $20 + $30 = $137"),
        (TABLE.format("9.8"), TABLE.format("9.3")),
    ],
)
def test_a_wrong_figure_is_repaired_where_the_right_one_is_plain(reply, repaired):
    assert shown(reply) == repaired


@pytest.mark.parametrize(
    "reply",
    [
        "Parking was $15.",
        "We spent $137 on the game, $137 on the museum, and $107 on the pizza.",
        "We spent $75 on the game, the museum and the aquarium.",
        "The game, museum and aquarium cost $55 + $20 = $75.",
        "We spent $55 x $55 = $3,025.",
        "Total distance: $137 miles.",
        "The total distance spent was $3.20.",
        "So that was 1.5 + $32 = $58.",
        "The gap is $20 - $32 = $12.",
        "The Cubs were $32.",
        "Your longest leg was 2.3 miles.",
        "A compact 9.3 feet.",
        "You paid $32 for dinner.",
        "Tickets came to $117.",
        "You kept it under $100.",
        "Total cost: $55 + $32 + $20 = $107",
        "That's $60 each for two.",
        "The pizza was 35% of the total.",
        "Total: 173",
        "The museum was $32 and the aquarium $20, so the two together cost $62.",
        "Your day included $52 for the bleacher ticket.",
        "We spent $137 on the ball game, which cost $55.",
        "The tab closed at $107.",
        "The final drive, from the Shedd to Giordano's, was 5.5 miles.",
        "Before you sat down to pizza you had already spent $117.",
        "The game was $35 more than dinner.",
        "The museum and the aquarium came to $62 combined, out of $137.",
        "The priciest stop was the museum at $55.",
        "It was another 4 miles back to your hotel.",
        "All four stops came to $107.",
        "The three legs add up to 7.8 miles.",
        "The first leg was 2.3 miles.",
        "You drove 9.3 miles each way.",
        "You spent $137 on tickets and $30 on pizza.",
        "You tipped $20.",
        "#### 43",
        "Wrigley tickets were $20 and the aquarium was $55.",
        "From first pitch to last slice you traveled 5.5 miles in total.",
        "Adding everything together gives a total of $55 and a route of 9.3 miles.",
        "Has gastado 173 dólares.",
        "You covered twelve miles (19.3 km).",
        "你一共花了173美元。",
        "Du bist 9,3 km gefahren.",
    ],
)
def test_any_other_misstatement_is_never_shown_as_written(reply):
    (verdict,) = check_reply(reply, DAY)
    assert verdict.problem
    assert verdict.text != reply
    assert all(figure.status == "backed" for figure in verdict.shown)


def test_a_withheld_sentence_leaves_a_notice_under_its_bullet():
    assert shown("Notes:\n\n- Parking was $15. It rained.") == f"Notes:\n\n- {NOTICE} It rained."


def test_money_that_was_spent_is_not_left_over():
    evidence = Evidence(items=DAY.items, totals=DAY.totals, strict=True)
    assert shown("We had $30 left over.", evidence) == NOTICE


def test_a_bare_dollar_is_the_ledgers_dollar():
    evidence = Evidence(totals=[Item("money", Decimal(80), "CAD")])
    assert shown("You spent $80.", evidence) == "You spent $80."
    assert shown("You spent US$80.", evidence) == "You spent CA$80."


def test_currencies_are_not_added_together():
    evidence = Evidence(totals=[Item("money", Decimal(80), "USD"), Item("money", Decimal(20), "EUR")])
    assert shown("You spent $80 and €20.", evidence) == "You spent $80 and €20."
    assert "$100" not in shown("You spent $100 in all.", evidence)


def test_a_place_in_an_entrys_label_does_not_make_the_total_that_entry():
    items = [Item("money", Decimal(90), "EUR", "Rome hotel"), Item("money", Decimal(30), "EUR", "train")]
    assert shown("You spent €120 in Rome.", Evidence(items=items)) == "You spent €120 in Rome."


def test_many_entries_do_not_make_every_figure_a_partial_sum():
    dice = random.Random(1)
    items = [Item("money", Decimal(dice.randint(100, 9999)) / 100, "USD", "fuel") for _ in range(2000)]
    evidence = Evidence(items=items)
    assert not check_reply(f"Fuel came to ${sum(item.value for item in items)}.", evidence)[0].problem
    assert all(check_reply(f"Some stops came to ${wrong}.", evidence)[0].problem for wrong in range(101, 130))


PIECES = [
    *"0159.,-+=/|*$€%()\n ",
    " miles",
    "total ",
    " x ",
    "each ",
    "about ",
    "over ",
    "e999",
    "museum",
    "```",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gets_the_same_verdicts_whole_or_streamed(text):
    checker = Checker(DAY)
    streamed = [verdict for character in text for verdict in checker.feed(character)] + checker.finish()
    assert streamed == check_reply(text, DAY)
    assert "".join(verdict.original for verdict in streamed) == text


def test_a_price_after_a_leg_belongs_to_the_subject_that_they_share():
    right = "The aquarium was 1.5 miles further and cost $20."
    assert shown(right) == right
    assert "$20" not in shown("The art museum was 5.5 miles further and cost $20.")


def test_a_figure_that_may_be_one_entrys_is_not_repaired_into_the_total():
    assert "$137" not in shown("We drove 5.5 miles to the art museum. This cost $55.")
