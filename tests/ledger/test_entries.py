import json

from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger import Ledger, read_ledger
from surefoot.ledger.itemise import itemise

PIECES = """$5 $0 €7.50 -$3 $1e30 2 0 half 12% 3miles 0km 400m x each a per night way gallon mile split
    ways of us paid drove was no wait total refund tip off at for and to laps twice , . : ( ) | Cost Km"""
TEXTS = st.lists(st.sampled_from([*PIECES.split(), "\n", "\t"]), max_size=25).map(" ".join)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(TEXTS)
def test_any_text_gives_a_ledger_that_shows_its_words_and_survives_storage(text):
    ledger = read_ledger(text)
    assert all(text[slice(*entry.span)] == entry.words and entry.why for entry in ledger.entries)
    assert Ledger.from_json(json.loads(json.dumps(ledger.as_json()))) == ledger
    assert itemise(ledger)


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.decimals("0.01", "9999.99", places=2), min_size=1, max_size=8))
def test_amounts_that_were_plainly_paid_add_up_exactly(prices):
    text = " ".join(f"I paid ${price:,} for lunch." for price in prices)
    assert read_ledger(text).cost == {"USD": sum(prices)}
