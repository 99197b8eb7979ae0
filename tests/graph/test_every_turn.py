"""The number check covers turns that call no tool."""

import json

import pytest
from langchain_core.tools import tool

from fakes.model import call
from surefoot.tools import read_only
from talk import DAY_OUT, Thread, answer, ask, get_order_total


@read_only
@tool
def list_invoices() -> str:
    """List the invoices."""
    rows = [("Acme", 120, "overdue"), ("Globex", 75, "overdue"), ("Acme", 310, "paid")]
    return json.dumps([dict(zip(("customer", "amount_usd", "status"), row, strict=True)) for row in rows])


@pytest.fixture
def on_a_trip(model):
    thread = Thread(tools=[list_invoices])
    thread.ask("We paid $42 for the museum, $40 for lunch and $67 for a taxi.")
    return thread


def test_a_poem_about_an_earlier_trip_keeps_its_total(model):
    thread = Thread()
    thread.ask(DAY_OUT)
    model.will("We roamed the town from spring to fall,\nAnd spent $173 in all.")
    assert answer(thread.ask("Write that again as a poem")).endswith("$137 in all.")


def test_a_later_turn_is_held_to_an_earlier_result(model):
    thread = Thread(tools=[get_order_total])
    model.will(call("get_order_total", order=1042), "It came to $137.00.", "Order 1042 came to $173.00.")
    thread.ask("What did order 1042 come to?")
    assert "$173" not in answer(thread.ask("Say that again, more formally"))


def test_a_figure_about_the_user_with_no_source_at_all_is_marked(model):
    model.will("Your balance is $4,210.")
    assert answer(ask("How is my account looking?")) == "Your balance is $4,210 (unchecked)."


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("What do the overdue invoices add up to?", "The total is $195."),
        ("What do all the invoices add up to?", "In total you have invoiced $505."),
        (
            "3 pizzas at $12 and 2 colas at $3, what would that be?",
            "3 × $12 + 2 × $3 = $42. The total is $42.",
        ),
    ],
)
def test_another_total_is_not_held_to_the_trips(on_a_trip, model, message, reply):
    model.will(reply)
    assert answer(on_a_trip.ask(message)) == reply


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("How much is the Met museum?", "The museum costs $30 for adults."),
        ("How much does a taxi cost in New York?", "A taxi from JFK costs $70."),
        ("is that expensive for Chicago?", "A typical lunch costs $22 in Chicago."),
        ("If we do the same for 3 days how much is it", "Three days would cost $447 in total."),
        ("plan a cheap evening", "- Cinema: $15\n- Snacks: $8\n\nThe total is $23."),
    ],
)
def test_a_general_price_is_not_changed_to_the_trips(on_a_trip, model, message, reply):
    model.will(reply)
    assert answer(on_a_trip.ask(message)).replace(" (unchecked)", "").startswith(reply)


@pytest.mark.parametrize(
    ("message", "reply", "shown"),
    [
        ("what did the taxi set us back?", "The taxi was $76.", "The taxi was $67."),
        ("remind me what the damage is", "You spent $67 in total.", "You spent $149 in total."),
        ("write a recap of that", "The museum cost $45.", "The museum cost $42."),
        ("say that again, shorter", "Total: $194.", "Total: $149."),
        ("remind me what the damage is", "You have spent $170.", "You have spent $149."),
        ("remind me what the damage is", "The total is $170.", "The total is $170 (unchecked)."),
    ],
)
def test_a_reply_that_recalls_the_trip_is_held_to_it(on_a_trip, model, message, reply, shown):
    model.will(reply)
    assert answer(on_a_trip.ask(message)).startswith(shown)


@pytest.mark.parametrize("total", ["$169", "$149"])
def test_after_a_change_the_total_is_the_new_one(on_a_trip, model, total):
    model.will(call("add_expense", label="ice cream", amount=20), f"The total is {total}.")
    assert "The total is $169." in answer(on_a_trip.ask("20 on ice cream. Tell me a joke, and how we stand"))


def test_a_change_that_was_not_made_is_said_even_before_a_question(on_a_trip, model):
    model.will("Done.")
    said = answer(on_a_trip.ask("Scratch the lunch, it was free. What is the total now?"))
    assert said.endswith("The trip has not changed.")


@pytest.mark.parametrize(
    ("message", "reply", "shown"),
    [
        ("and Globex?", "Globex owes $80.", "Globex owes $75."),
        ("Acme sent us 50 today, what is left?", "That brings the overdue total to $145.", "$145"),
        ("Summarize that in a sentence", "The total was $505.", "The total was $505."),
        ("and what do those add up to?", "You have invoiced $505 in total.", "invoiced $505 in total."),
    ],
)
def test_a_follow_up_on_a_result_is_held_to_it_and_not_to_the_trip(on_a_trip, model, message, reply, shown):
    model.will("Here they are.")
    on_a_trip.ask("List the invoices")
    model.will(reply)
    assert shown in answer(on_a_trip.ask(message))


def test_an_older_query_does_not_overrule_a_newer(model, workspace):
    (workspace / "sales.csv").write_text("month,region,usd\n10,North,1200\n11,North,1500\n11,South,2000")
    thread, by_region = Thread(), "select region, sum(usd) revenue_usd from 'sales.csv' group by 1"
    model.will(call("query_table", sql=by_region), "North led.")
    thread.ask("Revenue by region in sales.csv?")
    one = "select sum(usd) revenue_usd from 'sales.csv' where month = 11 and region = 'North'"
    model.will(call("query_table", sql=one), "North's revenue was $1,500.")
    assert answer(thread.ask("Just November for North?")).endswith("North's revenue was $1,500.")


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ("What is 15% off $200?", "split the total 3 ways"),
        ("what did we spend on food?", "split that 2 ways"),
    ],
)
def test_splitting_another_sum_leaves_the_trip_alone(on_a_trip, before, message):
    on_a_trip.ask(before)
    assert "$149" not in answer(on_a_trip.ask(message))


@pytest.mark.parametrize(("said", "shown"), [("$137", "$137"), ("$150", "$150 (unchecked)")])
def test_an_orders_number_is_not_its_price(model, said, shown):
    @read_only
    @tool
    def get_order(order: int) -> dict:
        """Get an order."""
        return {"order": order, "total_usd": 137}

    model.will(call("get_order", order=1042), f"Order 1042 came to {said}.")
    assert answer(Thread(tools=[get_order]).ask("Look up order 1042")) == f"Order 1042 came to {shown}."
