"""The number check covers turns that call no tool."""

from fakes.model import call
from talk import DAY_OUT, Thread, answer, ask, get_order_total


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
