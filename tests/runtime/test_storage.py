import asyncio
import sqlite3
import stat
import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from fakes.model import call
from surefoot.graph import build_graph
from surefoot.runtime.storage import blocks
from surefoot.runtime.storage.database import StorageError
from surefoot.runtime.storage.store import open_store
from surefoot.runtime.storage.threads import Saver, open_saver, thread_config, thread_id
from talk import DAY_OUT, answer, ask, asking, deciding

CONFIG = thread_config("holiday")


@pytest.fixture
def assistant():
    return build_graph(checkpointer=open_saver(), store=open_store())


def questions(output):
    return [each.text for each in output["messages"][::2]]


def test_one_saver_serves_sync_callers_and_any_number_of_event_loops(assistant):
    ask("6 x 7", assistant, config=CONFIG)
    asyncio.run(assistant.ainvoke(asking("6 x 8"), CONFIG))
    assert questions(asyncio.run(assistant.ainvoke(asking("6 x 9"), CONFIG))) == ["6 x 7", "6 x 8", "6 x 9"]


def test_a_plain_sqlite_saver_pauses_and_resumes_under_invoke_and_ainvoke(model, workspace):
    model.will(call("write_file", path="plan.txt", content="Nine."), "Saved.")
    with SqliteSaver.from_conn_string(":memory:") as saver:
        assistant = build_graph(checkpointer=saver)
        assert "__interrupt__" in ask("Save my plan to plan.txt", assistant, config=CONFIG)
        assert answer(asyncio.run(assistant.ainvoke(deciding("approve"), CONFIG))) == "Saved."
        assert saver.get(CONFIG)["channel_values"]["messages"][-1].text == "Saved."


def test_a_name_stands_for_a_uuid_and_a_uuid_for_itself(assistant):
    unnamed = str(uuid.uuid4())
    ask("6 x 7", assistant, config=CONFIG)
    ask("6 x 8", assistant, config={"configurable": {"thread_id": unnamed}})
    listed = [(each.id, each.name, each.title) for each in open_saver().threads()]
    assert listed == [(thread_id(unnamed), unnamed, "6 x 8"), (thread_id("holiday"), "holiday", "6 x 7")]


def test_only_the_owner_can_read_the_files(assistant, home):
    ask("remember that I use euros", assistant, config=CONFIG)
    files = [*home.glob("threads*"), *home.glob("memory*")]
    assert len(files) == 6 and {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_thread_with_a_growing_trip_takes_linear_space_and_keeps_its_history(assistant):
    sizes = []
    for turn in range(1, 121):
        ask(f"We paid ${turn} for lunch and $3 for the bus.", assistant, config=CONFIG, durability="exit")
        sizes.append(open_saver().conn.execute("PRAGMA page_count").fetchone()[0])
    assert sizes[119] - sizes[79] < 1.3 * (sizes[59] - sizes[19])
    history = [len(state.values["trip"]["entries"]) for state in assistant.get_state_history(CONFIG)]
    assert history == list(range(240, 0, -2))


def test_a_turn_that_another_process_overtook_is_refused_and_buries_nothing(model, assistant):
    other = build_graph(checkpointer=Saver(open_saver().path))
    ask("6 x 7", assistant, config=CONFIG)
    model.will(lambda _: answer(ask("6 x 8", other, config=CONFIG)))
    with pytest.raises(StorageError, match="send it again"):
        ask("Hello there", assistant, config=CONFIG, durability="exit")
    assert questions(ask("6 x 9", assistant, config=CONFIG)) == ["6 x 7", "6 x 8", "6 x 9"]


def test_a_caller_may_branch_from_an_earlier_checkpoint(assistant):
    ask("6 x 7", assistant, config=CONFIG)
    earlier = assistant.get_state(CONFIG).config
    ask("6 x 8", assistant, config=CONFIG)
    other = build_graph(checkpointer=Saver(open_saver().path))
    assert questions(ask("6 x 9", other, config=earlier)) == ["6 x 7", "6 x 9"]


def test_a_run_can_be_rolled_back(assistant):
    ask(DAY_OUT, assistant, config=CONFIG)
    ask("add a $12 taxi", assistant, config=CONFIG | {"metadata": {"run_id": "second"}})
    open_saver().delete_for_runs(["second"])
    assert ask("total so far", assistant, config=CONFIG)["trip"]["cost"] == {"USD": "137.00"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.recursive(
        st.none() | st.text() | st.integers(0, 5000).map(lambda length: list(range(length))),
        lambda inner: st.lists(inner, max_size=20) | st.dictionaries(st.text(), inner, max_size=3),
        max_leaves=30,
    )
)
def test_blocks_give_back_what_was_packed(value):
    connection, serde = sqlite3.connect(":memory:"), JsonPlusSerializer()
    connection.executescript(blocks.SCHEMA)
    shelf = blocks.Blocks(connection, serde, "thread")
    assert shelf.unpack(serde.loads_typed(serde.dumps_typed(shelf.pack(value)))) == value
