"""Turns with no data: general knowledge and plans pass, and their shown arithmetic is checked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities.check import Evidence, check_reply

CHAT = Evidence(texts=["Tell me something useful."])
INVOICES = [
    ("list_invoices", '[{"customer": "Acme", "amount": 4200}, {"customer": "Globex", "amount": 1875}]')
]


def shown(reply, evidence=CHAT):
    return "".join(verdict.text for verdict in check_reply(reply, evidence))


@pytest.mark.parametrize(
    "reply",
    [
        "Everest is 8,849 m tall, and was first climbed on May 29, 1953.",
        "The Louisiana Purchase cost $15 million.",
        "Your heart beats about 100,000 times a day.",
        "You should budget $150 for the hotel, and you'll need $40 for food.",
        "If you have $5,000 saved, put 20% aside.",
        "Your total would be around $600.",
        "Solve 2x + 3 = 11, so x = 4.",
        "x + 3 + 4 = 12",
        "sqrt(9 + 16) = 5",
        "17 / 5 = 3 remainder 2",
        "1 + 1 = 10 in binary.",
        "30 minutes × $40 per hour = $20",
        "(3 + 4) × 2 = 14 and 10 / 3 ≈ 3.33",
        "15% of $80 is $12, and $80 + 15% = $92.",
        "45 / 60 = 75%",
        "1/2 + 1/4 = 3/4",
        "Bake at 180°C (350°F) for 25-30 minutes.",
        "- Hotel: $100-150\n- Food: $40-60\n- Total: $140-210",
        "- Hotel: $90 per night\n- Train: $60\n- Total: $330",
        "- Shoes: $80\n- Socks: $20\n- Subtotal: $100\n- Tax: $8\n- Total: $108",
        "- Shoes: $80\n- Discount: $10\n- Total: $70",
        "- Hotel: $300\n  - Night one: $150\n  - Night two: $150\n- Food: $100\n- Total: $400",
        "**Day 1**\n- Museum: $20\n- Lunch: $15\n\n**Day 2**\n- Zoo: $30\n- Dinner: $25\n\n**Total: $90**",
        "- Museum: $20\n- Lunch: $15\n\nThe total for two people is $70.",
    ],
)
def test_general_knowledge_estimates_and_right_arithmetic_pass(reply):
    assert shown(reply) == reply


@pytest.mark.parametrize(
    ("reply", "wrong", "right"),
    [
        ("Three nights: 3 x $40 = {}.", "$140", "$120"),
        ("Hotel: 3 nights × $85/night = {}", "$245", "$255"),
        ("It comes to {} ($100 + $99).", "$209", "$199"),
        ("15% of 80 is {}.", "14", "12"),
        ("A marathon is 26.2 miles ({} km).", "48.2", "42.2"),
        ("- Hotel: $300\n- Food: $120\n- Train: $45\n\n**Total: {}**", "$455", "$465"),
        ("Hotel: €300\nFood: €120\nEstimated total: {}", "€400", "€420"),
        (
            "| Item | Cost |\n|---|--:|\n| Hotel | $300 |\n| Food | $120.50 |\n| **Total** | **{}** |",
            "$430.50",
            "$420.50",
        ),
    ],
)
def test_shown_arithmetic_is_repaired(reply, wrong, right):
    assert shown(reply.format(wrong)) == reply.format(right)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(20, 9999), min_size=2, max_size=8), st.integers(3, 19))
def test_any_lists_total_ends_up_as_its_sum(prices, slip):
    items = "".join(f"- Thing: ${price:,}\n" for price in prices)
    total = sum(prices)
    wrong = total + slip if (total + slip) % 100 else total + slip + 1
    assert shown(f"{items}\nTotal: ${wrong:,}") == f"{items}\nTotal: ${total:,}"


@pytest.mark.parametrize(
    "reply", ["Your balance is $4,210{}.", "You spent €312{} on groceries.", "You have 1,834{} followers."]
)
def test_a_figure_invented_about_the_user_is_marked(reply):
    assert shown(reply.format("")) == reply.format(" (unchecked)")


def test_the_users_own_figures_and_their_workings_are_backed():
    evidence = Evidence(texts=["My rent is $1,400 and my bills are $250."])
    reply = "Your rent is $1,400, so your total is $1,650."
    assert [figure.status for figure in check_reply(reply, evidence)[0].figures] == ["backed", "backed"]


def test_an_earlier_result_does_not_put_general_knowledge_in_doubt():
    evidence = Evidence(texts=["What did Alaska cost?"], results=INVOICES, recent=0)
    assert shown("It was bought for $7.2 million.", evidence) == "It was bought for $7.2 million."
    assert shown("By the way, Globex owes $4,200.", evidence) == "By the way, Globex owes $1,875."


def test_a_rewording_is_checked_against_earlier_results():
    evidence = Evidence(texts=["Write that again as a poem"], results=INVOICES, recent=0)
    assert "$6,570 adrift" not in shown("Oh, $6,570 adrift upon the sea", evidence)


def test_a_word_problems_answer_needs_a_source_or_a_shown_working():
    evidence = Evidence(texts=["I buy 14 pens at $3.50. What do I pay?"], calculation=True)
    assert shown("14 × $3.50 = $49, so you pay $49.", evidence) == "14 × $3.50 = $49, so you pay $49."
    assert shown("That costs $49.", evidence) == "That costs $49 (unchecked)."
