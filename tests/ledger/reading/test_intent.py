import pytest

from surefoot.ledger import asks_for_totals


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
