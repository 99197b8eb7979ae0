"""The trip's tools and a page's operations, on a desk."""

import json
from contextlib import nullcontext

import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from trips import Trips

from surefoot.runtime.budget import count_tokens
from surefoot.runtime.context import Context
from surefoot.tools.traits import traits_of
from surefoot.tools.trip.desk import Desk
from surefoot.tools.trip.operations import trip_tools


def add(label, amount, **more):
    return "add_expense", {"label": label, "amount": amount} | more


@pytest.fixture
def trips():
    return Trips("I'm travelling with Ana and Ben", "add a €90 hotel, Ana paid")


def test_the_tools_are_small_and_need_no_approval():
    tools = trip_tools(Desk({}, "", Context()))
    definitions = json.dumps([convert_to_openai_tool(tool) for tool in tools], separators=(",", ":"))
    assert "desk" not in definitions
    assert count_tokens(definitions) < 1400  # the estimate runs high on JSON
    assert all(traits_of(tool).read_only and traits_of(tool).pure for tool in tools)


def test_what_the_model_adds_is_stored_printed_and_marked_until_confirmed(trips):
    said = trips.call("coffe 7.20 ben paid", add("coffee", 7.2, payer="ben", unit=None, day=None))
    assert "Added coffee, €7.20" in said
    assert "Trip so far: €97.20 (1 entry read by the model)" in said
    assert [trips.trip["entries"][-1][key] for key in ("payer", "certain", "by_model")] == [
        "Ben",
        False,
        True,
    ]
    assert trips.say("confirm all").endswith("**Trip so far: €97.20**")
    assert trips.trip["certain"]


@pytest.mark.parametrize(
    ("message", "arguments", "total"),
    [
        (
            "the train was like four sixty each for the four of us",
            {"amount": 4.6, "times": 4, "quote": "four sixty"},
            "108.40",
        ),
        ("a fiver for coffee", {"amount": 5, "quote": "a fiver"}, "95.00"),
        ("dinner 96,50", {"amount": 96.5}, "186.50"),
        ("flights were 1.2k", {"amount": 1200}, "1290.00"),
        ("pagué 36 euros por la comida", {"amount": 36, "unit": "USD"}, "126.00"),
    ],
)
def test_an_amount_stands_in_digits_or_in_quoted_words(trips, message, arguments, total):
    trips.call(message, add("thing", **arguments))
    assert trips.trip["cost"] == {"EUR": total}


@pytest.mark.parametrize(
    ("message", "arguments"),
    [
        ("tickets 20 each x4", {"amount": 80}),
        ("tickets 20 each x4", {"amount": 80, "quote": "20 each x4"}),
        ("tickets were twenty", {"amount": 25, "quote": "twenty"}),
        ("we had lunch", {"amount": 5, "quote": "a fiver"}),
        ("tickets 20", {"amount": 20, "times": 250}),
        ("tickets 20", {"amount": 20, "shared_by": ["Ana 13", "me 7"]}),
    ],
)
def test_a_figure_that_the_user_did_not_give_is_refused(trips, message, arguments):
    with pytest.raises(ValueError, match=r"not in the message|does not say"):
        trips.call(message, add("tickets", **arguments))
    assert not trips.desk.changed


@pytest.mark.parametrize(("answer", "stands"), [("Which one?", True), ("Noted.", False)])
def test_an_amount_of_the_last_message_stands_only_if_it_was_asked_about(trips, answer, stands):
    trips.state["messages"] = [HumanMessage("it was 95"), AIMessage(answer), HumanMessage("the hotel")]
    with nullcontext() if stands else pytest.raises(ValueError, match="not in the message"):
        trips.call("the hotel", ("correct_expense", {"id": 1, "amount": 95}))
    assert trips.trip["cost"] == {"EUR": "95.00" if stands else "90.00"}


def test_a_debt_paid_in_full_is_worked_out_by_code(trips):
    trips.call("ben paid ana back", ("record_repayment", {"payer": "ben", "payee": "ana"}))
    assert trips.debts == [("me", "Ana", "30.00")]


def test_calls_in_one_reply_all_count_and_are_undone_together(trips):
    trips.call(
        "tea 3, bun 4, hotel was 95",
        add("tea", 3),
        add("bun", 4),
        ("correct_expense", {"id": 1, "amount": 95}),
    )
    assert trips.trip["cost"] == {"EUR": "102.00"}
    trips.call("take that back", ("edit_entries", {"action": "undo"}))
    assert (trips.trip["cost"], trips.trip["certain"]) == ({"EUR": "90.00"}, True)


def test_a_question_prints_its_answer_and_changes_nothing(trips):
    assert "**Ben owes Ana €30.00**" in trips.call("are we square", ("query_trip", {"what": "settle"}))
    assert not trips.desk.changed


def test_an_entry_that_is_not_there_is_named(trips):
    with pytest.raises(ValueError, match="no entry 7"):
        trips.call("lose it", ("edit_entries", {"action": "remove", "ids": [1, 7]}))
    assert trips.send(op="remove", ids=[7]).endswith("The trip has not changed.")
    assert trips.trip["cost"] == {"EUR": "90.00"}


def test_a_page_edits_each_field_by_id(trips):
    fields = {"label": "inn", "day": "2025-03-10", "category": "other", "payer": "me"}
    trips.send(op="correct", ids=[1], amount="100.50", shares={"Ana": 1, "me": 2}, **fields)
    assert fields.items() <= trips.trip["entries"][0].items()
    assert (trips.debts, trips.trip["certain"]) == ([("Ana", "me", "33.50")], True)
    trips.send(op="correct", ids=[1], shares={}, payer="")
    assert (trips.debts if trips.trip["settlement"] else [], trips.trip["entries"][0]["shares"]) == ([], {})


@pytest.mark.parametrize(
    ("shares", "debts"),
    [
        (" between Ben and me", [("Ben", "Ana", "45.00"), ("me", "Ana", "45.00")]),
        (": Ana 60%, me 25%, Ben 15%", [("Ben", "Ana", "13.50"), ("me", "Ana", "22.50")]),
        (": Ana €50, Ben €15, me €25", [("Ben", "Ana", "15.00"), ("me", "Ana", "25.00")]),
        (": Ben €50, Ana, me", [("Ben", "Ana", "50.00"), ("me", "Ana", "20.00")]),
        (": Ana 2 shares, me 1 share", [("me", "Ana", "30.00")]),
    ],
)
def test_an_entry_is_shared_equally_by_percentages_amounts_or_parts(trips, shares, debts):
    trips.say(f"split the hotel{shares}")
    assert sorted(trips.debts) == debts


@pytest.mark.parametrize(
    ("shares", "cause"), [("Ana 60%, me 30%", "90%, not 100%"), ("Ana €80, me €20", "€100.00, not €90.00")]
)
def test_shares_that_do_not_make_up_the_whole_are_refused(trips, shares, cause):
    assert (
        trips.say(f"split the hotel: {shares}")
        == f"Those shares add up to {cause}. The trip has not changed."
    )


def test_the_budget_says_what_is_left_and_the_daily_average(trips):
    assert "€1,410.00 left of the €1,500.00 budget" in trips.say("our budget is €1,500")
    assert trips.say("add a €30 dinner yesterday").endswith("€1,380.00 left of the €1,500.00 budget.")
    assert trips.say("how much of the budget is left?") == (
        "**€1,380.00 left of the €1,500.00 budget**: €120.00 spent in 2 days, €60.00 a day on average."
    )
    assert "€20.00 over the €100.00 budget" in trips.say("our budget is 100")
    trips.say("undo")
    assert trips.trip["budget"]["left"] == "1380.00"


def test_a_report_lists_one_persons_costs_by_category_with_mileage(trips):
    for item in ["a €12 taxi", "a €30 dinner", "a €8 bus"]:
        trips.say(f"add {item}, I paid")
    trips.say("add a 100 km drive and a 3 km walk and a €5 tea")
    report = " ".join(trips.say("reimbursement report at €0.30 a km").split())
    assert "| **Transport** | | **€20.00** |" in report
    assert "| 100 km at 0.3 EUR | €30.00 |" in report
    assert "**Total to reimburse: €80.00** Left out: 1 entry with no known payer." in report
    sheet = trips.say("Ana's reimbursement report as CSV").splitlines()[2:-1]
    assert [line.partition(",")[2] for line in sheet] == ["lodging,hotel,€90.00,90.00,EUR,yes"]


def test_the_briefing_fits_its_room_and_keeps_the_entries_that_the_message_names(trips):
    for _ in range(30):
        trips.send(op="add", amount=3, label="tea")
    briefing = Desk(trips.state, "the hotel was more", Context()).briefing(250)
    assert count_tokens(briefing) <= 250
    assert '\n1 "hotel" 90 EUR' in briefing
    assert '\n31 "tea" 3 EUR' in briefing
    assert "more are not shown" in briefing
