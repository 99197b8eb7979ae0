"""Files that release 0.1 wrote. Never remake them: every later release must open them as they are."""

import shutil
from pathlib import Path

import pytest

from deployed import STORED, STORED_KEY, STORED_THREADS
from surefoot.app.deployment.users import identify
from surefoot.graph import build_graph
from surefoot.ledger.trip import export_trip
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver, thread_config
from talk import WITH_RECAP, answer, ask, asking, deciding

CONFIG = thread_config("holiday")


@pytest.fixture
def assistant(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "home-0.1", home, dirs_exist_ok=True)
    return build_graph(checkpointer=open_saver(), store=open_store())


@pytest.fixture
def carry_on(home):
    """Sends a message, or a decision, to one of the threads in STORED_THREADS."""
    shutil.unpack_archive(STORED_THREADS, home)
    assistant = build_graph(checkpointer=open_saver(), store=open_store())
    return lambda name, start: assistant.invoke(start, thread_config(name))


def test_the_thread_opens_whole(assistant):
    assert [each.name for each in open_saver().threads()] == ["holiday"]
    state, *earlier = assistant.get_state_history(CONFIG)
    messages, trip = state.values["messages"], state.values["trip"]
    assert (len(earlier), len(messages), messages[4].text) == (11, 23, WITH_RECAP)
    assert (trip["name"], len(trip["entries"]), trip["cost"]) == ("Coast", 18, {"USD": "438.00"})


def test_its_trips_and_its_memory_carry_on(assistant):
    assert ask("add a $12 taxi", assistant, config=CONFIG)["trip"]["cost"] == {"USD": "450.00"}
    reopened = ask("reopen the Chicago trip", assistant, config=CONFIG)
    assert "$142.00" in answer(reopened) and "14.97 km" in answer(reopened)
    assert "A fine day out." in export_trip(reopened["trip"], "markdown")
    assert "I hate olives" in answer(ask("what do you remember?", assistant, config=CONFIG))


def test_its_pending_approval_can_be_answered(assistant, model, workspace):
    model.will("Saved.")
    assert answer(assistant.invoke(deciding("approve"), CONFIG)) == "Saved."
    assert (workspace / "plan.txt").read_text() == "Leave at nine."


def test_a_note_is_erased_from_the_prompts_and_traces_that_held_it(assistant):
    def history():
        return repr(list(open_saver().list(None)))

    assert "I hate olives" in history()
    ask("forget everything", assistant, config=thread_config("other"))
    assert "olives" not in history()
    assert ask("add a $12 taxi", assistant, config=CONFIG)["trip"]["cost"] == {"USD": "450.00"}


def test_a_thread_that_used_tools_keeps_its_answers_its_last_figure_and_the_memory(carry_on):
    said = [each.text for each in carry_on("shop", asking("double that"))["messages"][3::2]]
    assert said == ["You had 412 orders and 17 refunds.", "Saved.", "6 × 7 = 42", "42 × 2 = 84"]
    remembered = answer(carry_on("shop", asking("what do you remember?")))
    assert "Otter" in remembered and "Units: metric" in remembered


def test_a_shared_trip_keeps_its_balances_its_undo_and_the_trip_before_it(carry_on):
    assert "You owe Ana $90.00\n- Ben owes Ana $40.00" in answer(carry_on("porto", asking("who owes whom?")))
    costs = [carry_on("porto", asking(text))["trip"]["cost"] for text in ("undo", "undo", "reopen Braga")]
    assert costs == [{"USD": "490.00"}, {"USD": "487.00"}, {"USD": "5.00"}]


@pytest.mark.parametrize(
    ("name", "reply", "cost"),
    [
        ("asked", "in all", "300.00"),
        ("again", "yes", "28.00"),
        ("same", "yes", "107.00"),
        ("which", "2", "10.00"),
    ],
)
def test_a_question_that_a_trip_was_left_with_can_be_answered(carry_on, name, reply, cost):
    assert carry_on(name, asking(reply))["trip"]["cost"] == {"USD": cost}


@pytest.mark.parametrize("decision", ["approve", "reject"])
def test_a_turn_paused_after_one_call_goes_on_with_its_result(carry_on, model, workspace, decision):
    messages = carry_on("paused", deciding(decision))["messages"]
    assert next(each.text for each in messages if each.type == "tool") == "6 × 7 = 42"
    assert (workspace / "plan.txt").exists() == (decision == "approve")


def test_a_deployments_key_still_names_its_user_and_grants(home):
    shutil.copy(STORED / "users.json", home)
    name, user = identify(f"Bearer {STORED_KEY}")
    assert (name, user.grants) == ("ann", ["slack"])
