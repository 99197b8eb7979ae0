"""Files that release 0.1 wrote. Never remake them: every later release must open them as they are."""

import shutil
from pathlib import Path

import pytest

from deployed import STORED, STORED_KEY
from surefoot.app.deployment.users import identify
from surefoot.graph import build_graph
from surefoot.ledger.trip import export_trip
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import open_saver, thread_config
from talk import WITH_RECAP, answer, ask, deciding

CONFIG = thread_config("holiday")


@pytest.fixture
def assistant(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "home-0.1", home, dirs_exist_ok=True)
    return build_graph(checkpointer=open_saver(), store=open_store())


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


def test_a_deployments_key_still_names_its_user_and_grants(home):
    shutil.copy(STORED / "users.json", home)
    name, user = identify(f"Bearer {STORED_KEY}")
    assert (name, user.grants) == ("ann", ["slack"])
