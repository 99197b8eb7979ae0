"""Messages of every kind, and what one turn leaves to the next."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fakes.model import call
from surefoot.graph import graph
from talk import DAY_OUT, WITH_RECAP, Thread, answer, ask, asking

DOUBTFUL = "We paid $40 for lunch and $12 for parking. Zorbling with the $25 thing, you know. Total?"


@pytest.mark.parametrize("content", ["", "  \n", []])
def test_a_message_with_no_text_is_refused_without_a_model_call(model, content):
    assert "no text" in ask(content)["errors"][0]["message"]
    assert model.requests == []


def test_no_message_at_all_is_refused():
    assert "no text" in answer(graph.invoke({"messages": []}))


def test_content_blocks_are_read_as_their_text():
    blocks = [{"type": "text", "text": "Lunch was $5"}, {"type": "text", "text": "Dinner cost $7. Total?"}]
    assert ask(blocks)["ledger"]["cost"] == {"USD": "12.00"}


def test_a_message_over_the_limit_is_refused_by_naming_it(model):
    assert "200,000" in ask("$1 " * 70_000)["errors"][0]["message"]
    assert model.requests == []


@pytest.mark.parametrize(
    "text", ["今日はとても楽しかった。ありがとう！", "¿Qué tal tu día?", "half an emoji \ud83d"]
)
def test_any_language_reaches_the_model(model, text):
    assert answer(ask(text)) == "Noted."


def test_a_second_turn_carries_over_only_the_messages_and_the_trip(model):
    thread = Thread()
    thread.ask(WITH_RECAP)
    output = thread.ask("12 * 12")
    assert (output["routes"], output["ledger"], output["augmented_prompts"]) == (["tool_calling"], None, [])
    assert [fact["value"] for fact in output["facts"]] == ["144"] and len(output["replies"]) == 1
    assert len(output["messages"]) == 4 and output["trip"]["cost"] == {"USD": "137.00"}


def test_a_follow_up_works_when_the_caller_keeps_the_conversation():
    first = ask("12 * 12")
    output = graph.invoke({"messages": first["messages"] + asking("divide that by 4")["messages"]})
    assert output["facts"][-1]["value"] == "36"


def test_a_later_recap_is_checked_against_the_running_trip(model):
    thread = Thread()
    thread.ask(DAY_OUT)
    model.will("A good trip. It came to $731.")
    assert "$731" not in answer(thread.ask("Write a journal entry about my trip."))


def test_a_callers_system_message_is_honoured(model):
    graph.invoke({"messages": [("system", "Speak like a pirate."), ("user", "hello")]})
    assert "pirate" in model.bodies[0]["messages"][0]["content"]


def test_the_context_sets_units_and_prompts(model):
    output = ask(WITH_RECAP, context={"units": "metric", "text_prompt": "Be gloomy."})
    assert "14.97 km" in answer(output)
    assert model.bodies[0]["messages"][0]["content"].startswith("Be gloomy.")


def test_a_caller_cannot_choose_a_model_that_the_operator_has_not_allowed(model):
    assert "not allowed" in ask("hello", context={"model": "groq:dear"})["errors"][0]["message"]
    assert model.requests == []


def test_a_story_is_read_and_recapped_in_one_call_and_code_adds_it_up(model):
    roles = [("lunch", "food", "1"), ("parking", "transport", "1"), ("thing", "other", "2")]
    amounts = [
        {"id": at, "for": name, "is": role, "times": times} for at, (name, role, times) in enumerate(roles, 1)
    ]
    recap = "A fine day. It came to $120 in all."
    model.will({"check": "BE", "amounts": amounts, "missed": [], "details": [], "recap": recap})
    output = ask(f"{DOUBTFUL} Write a recap.")
    ledger = output["ledger"]
    assert (ledger["cost"], ledger["certain"]) == ({"USD": "102.00"}, False) and ledger["entries"][2][
        "by_model"
    ]
    assert len(model.requests) == 1 and "A fine day." in answer(output) and "$120" not in answer(output)


def test_unusable_labels_leave_the_best_reading_and_the_answer_says_why(model):
    alone = ask(DOUBTFUL, context={"model": "none"})["ledger"]
    model.will("I cannot say.")
    output = ask(DOUBTFUL)
    assert output["ledger"]["entries"] == alone["entries"] and "not valid JSON" in answer(output)


@pytest.mark.parametrize("text", ["coffe 7.20", "put the aquarium down as $25", "lose the aquarium"])
def test_a_change_that_the_model_only_notes_is_said_not_to_have_been_made(model, text):
    thread = Thread()
    thread.ask(DAY_OUT)
    assert answer(thread.ask(text)) == "Noted.\n\nThe trip has not changed."


def test_a_change_that_the_model_makes_is_printed_by_code_after_one_call(model):
    thread = Thread()
    thread.ask(DAY_OUT)
    model.will(call("add_expense", label="coffee", amount=7.2))
    output = thread.ask("coffe 7.20")
    assert output["trip"]["cost"] == {"USD": "144.20"} and "$144.20" in answer(output)
    assert len(model.requests) == 2 and "not changed" not in answer(output)


def test_a_question_with_no_answer_gives_the_reason_and_no_fact(model):
    output = ask("1 / 0")
    assert "zero" in answer(output) and output["facts"] == [] and model.requests == []


def test_a_summary_of_the_trip_is_its_journal_with_each_days_summary(model):
    thread = Thread()
    model.will("A day to remember.")
    thread.ask(DAY_OUT)
    thread.ask("6 x 7")
    text = answer(
        thread.graph.invoke(asking("Summarize the trip so far"), thread.config, context={"model": "none"})
    )
    assert "A day to remember." in text and "$137.00" in text


def test_the_trip_is_saved_by_code_once_approved(model, workspace):
    thread = Thread()
    thread.ask(DAY_OUT)
    model.will(call("save_trip", path="trip.csv"), "Saved.")
    thread.ask("Can you put the trip in a file called trip.csv for my accountant?")
    thread.decide("approve")
    assert "aquarium" in (workspace / "trip.csv").read_text().lower()


def test_a_tip_on_a_storys_total_is_computed_by_code():
    thread = Thread()
    thread.ask(DAY_OUT)
    assert float(thread.ask("add a 15% tip on that total")["facts"][-1]["value"]) == 157.55


def test_code_does_not_guess_whether_that_total_is_the_storys_or_the_trips():
    thread = Thread()
    thread.ask(DAY_OUT)
    thread.ask("Then we paid $10 for parking and $8 for coffee.")
    assert thread.ask("add a 15% tip on that total")["facts"] == []


def test_a_model_that_repeats_its_call_does_not_count_the_cost_twice(model):
    thread = Thread()
    thread.ask(DAY_OUT)
    model.will(call("add_expense", label="coffee", amount=7.2))
    assert thread.ask("coffe 7.20 at gate 9")["trip"]["cost"] == {"USD": "144.20"}


@pytest.mark.parametrize(
    ("operations", "cost"), [([{"op": "remove", "ids": [2]}], "82.00"), ("all", "137.00")]
)
def test_typed_operations_beside_a_message_change_the_trip_with_no_model(operations, cost):
    thread = Thread()
    thread.ask(DAY_OUT)
    message = {"role": "user", "content": "Remove it", "additional_kwargs": {"operations": operations}}
    output = thread.graph.invoke({"messages": [message]}, thread.config)
    assert (output["trip"]["cost"], bool(output["errors"])) == ({"USD": cost}, cost == "137.00")


PIECES = "Total these:|Item,Cost|Hotel,$100|Taxi,|$12|€7.50|-$4|5 miles|each|we paid|drove|for lunch|.|,|\n"


@settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=[*HealthCheck]
)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map(" ".join) | st.text())
def test_any_text_gets_an_answer_when_a_model_is_set(model, text):
    assert answer(ask(text)).strip()
