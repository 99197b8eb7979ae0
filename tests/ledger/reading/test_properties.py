"""What holds for any text. The examples are the same on every run."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger import Ledger, read_ledger
from surefoot.ledger.itemise import itemise

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

PIECES = """$12|€7.50|$0|-$4|$1.2k|20%|0|3|a third|half|5 miles|400 m|0 km|each|each way|a night|x|at|
split|ways|of us|we|I|paid|drove|was|skipped|refunded|back|no wait|total|including|tip|off|lunch|to|the|and|
per mile|but|for|gas|.|,|:|(|)|-|"|\r|\t|;|Item,Cost|n/a""".replace("|\n", "|").split("|")
jumbles = st.lists(st.sampled_from([*PIECES, "\n"]), max_size=30).map(" ".join)
prices = st.decimals(min_value=10, max_value=99, places=2)
things = st.sampled_from(["lunch", "parking", "the museum", "a hat", "the ferry"])
purchases = st.lists(st.tuples(prices, things), min_size=1, max_size=8)


def told(bought: list[tuple[Decimal, str]], sign: str = "$") -> str:
    return " ".join(f"I paid {sign}{price} for {thing}." for price, thing in bought)


@seeded
@given(jumbles | st.text())
def test_any_text_gives_entries_that_quote_it_say_why_and_survive_storage(text):
    ledger = read_ledger(text)
    assert all(text[slice(*entry.span)] == entry.words and entry.why for entry in ledger.entries)
    assert Ledger.from_json(ledger.as_json()) == ledger
    assert ledger.certain or ledger.unread or "not verified" in itemise(ledger)


@seeded
@given(purchases, purchases)
def test_plain_purchases_add_up_for_certain_in_their_own_currencies(dollars, euros):
    ledger = read_ledger(f"{told(dollars)} {told(euros, '€')}")
    totals = {"USD": sum(price for price, _ in dollars), "EUR": sum(price for price, _ in euros)}
    assert (ledger.cost, ledger.certain) == (totals, True)


@seeded
@given(purchases, prices, st.sampled_from(["We skipped the ${} tour.", "My budget was ${}."]))
def test_a_price_that_was_not_paid_changes_no_total(bought, price, aside):
    assert read_ledger(f"{aside.format(price)} {told(bought)}").cost == read_ledger(told(bought)).cost


@seeded
@given(purchases, st.sampled_from([",", ";", "\t", " | "]), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_pasted_table_gives_the_same_total_as_its_story(bought, gap, line_end):
    rows = [f"Item{gap}Cost", *(f"{thing}{gap}{price}" for price, thing in bought)]
    assert read_ledger(line_end.join(rows)).cost == read_ledger(told(bought)).cost
