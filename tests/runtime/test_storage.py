import asyncio
import sqlite3
import stat
import uuid
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from fakes.model import call
from surefoot.graph import build_graph
from surefoot.runtime.memory import without_notes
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


@pytest.fixture
def long_thread(assistant):
    assistant.update_state(CONFIG, {"messages": [HumanMessage(f"Rex is {n}") for n in range(40)]}, "merge")
    return lambda: assistant.get_state(CONFIG).values["messages"]


def test_an_old_message_edited_in_place_changes_the_thread_only_when_it_is_sent(assistant, long_thread):
    long_thread()[0].content = "Never sent"
    first = long_thread()[0]
    assert first.text == "Rex is 0"
    first.content = "Sent"
    assistant.update_state(CONFIG, {"messages": [first]}, "merge")
    assert Saver(open_saver().path).values("holiday")["messages"][0].text == "Sent"


@pytest.mark.parametrize("is_another_process", [False, True])
def test_a_long_thread_just_read_loses_a_forgotten_note(long_thread, is_another_process):
    assert long_thread()[0] is long_thread()[0]
    (Saver(open_saver().path) if is_another_process else open_saver()).erase(["Rex"])
    assert long_thread()[0].text == "[forgotten] is 0"


def test_a_turn_that_another_process_overtook_is_refused_and_buries_nothing(model, assistant):
    other = build_graph(checkpointer=Saver(open_saver().path))
    ask("6 x 7", assistant, config=CONFIG)
    model.will(lambda _: answer(ask("6 x 8", other, config=CONFIG)))
    with pytest.raises(StorageError, match="send it again"):
        ask("Hello there", assistant, config=CONFIG, durability="exit")
    assert questions(ask("6 x 9", assistant, config=CONFIG)) == ["6 x 7", "6 x 8", "6 x 9"]


@pytest.mark.parametrize("durability", ["async", "exit"])
@pytest.mark.parametrize("hotel", [0, 100])
@pytest.mark.parametrize("is_one_saver", [True, False])
async def test_of_runs_at_once_each_is_counted_or_says_it_was_not(assistant, durability, hotel, is_one_saver):
    other = assistant if is_one_saver else build_graph(checkpointer=Saver(open_saver().path))
    if hotel:
        await assistant.ainvoke(asking(f"We paid ${hotel} for the hotel."), CONFIG)
        await assistant.aget_state((await assistant.aget_state(CONFIG)).config)  # looking is not branching
    runs = {
        cost: graph.ainvoke(asking(f"We paid ${cost} for a taxi."), CONFIG, durability=durability)
        for cost, graph in {12: assistant, 30: other}.items()
    }
    outcomes = dict(zip(runs, await asyncio.gather(*runs.values(), return_exceptions=True), strict=True))
    kept = [cost for cost, outcome in outcomes.items() if not isinstance(outcome, Exception)]
    assert kept and all("send it again" in str(outcomes[cost]) for cost in outcomes.keys() - kept)
    total = (await assistant.ainvoke(asking("total so far"), CONFIG))["trip"]["cost"]
    assert total == {"USD": f"{hotel + sum(kept)}.00"}


def test_a_turn_overtaken_half_way_does_not_claim_that_nothing_was_kept(model, assistant):
    with ThreadPoolExecutor() as pool:
        model.will(lambda _: answer(pool.submit(ask, "6 x 8", assistant, config=CONFIG).result()))
        with pytest.raises(StorageError, match="cut short"):
            ask("Hello there", assistant, config=CONFIG, durability="sync")


def test_a_run_does_not_bring_back_a_thread_that_was_deleted_under_it(model, assistant):
    ask("6 x 7", assistant, config=CONFIG)
    model.will(lambda _: open_saver().delete_thread(thread_id("holiday")) or "Hello.")
    with pytest.raises(StorageError, match="deleted"):
        ask("Hello there", assistant, config=CONFIG, durability="sync")
    assert open_saver().threads() == []


@pytest.mark.parametrize("durability", ["async", "exit"])
async def test_wherever_a_run_stops_the_next_turn_has_the_trip_that_the_state_showed(assistant, durability):
    totals = set()
    for stop_at in range(1, 16):
        config = thread_config(f"stopped at {stop_at}")
        await assistant.ainvoke(asking("We paid $100 for the hotel."), config)
        story, modes = asking("Lunch was $11 and taxi was $6."), ["updates", "messages", "tasks"]
        events = assistant.astream(story, config, stream_mode=modes, durability=durability)
        with suppress(StopAsyncIteration):
            for _ in range(stop_at):
                await anext(events)
        await events.aclose()
        shown = (await assistant.aget_state(config)).values["trip"]["cost"]
        assert (await assistant.ainvoke(asking("total so far"), config))["trip"]["cost"] == shown
        totals.add(shown["USD"])
    assert totals == {"100.00", "117.00"}


def test_a_full_disk_says_that_the_turn_was_not_kept(assistant):
    ask("We paid $100 for the hotel.", assistant, config=CONFIG)
    open_saver().conn.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(StorageError, match=r"not kept.*disk is full"):
        ask("We paid $12 for a taxi." + " It was fine." * 2000, assistant, config=CONFIG)


def on_disk(home):
    unzipped = [zlib.decompress(value) for (value,) in open_saver().conn.execute("SELECT value FROM blocks")]
    return b"".join([*unzipped, *(file.read_bytes() for file in home.glob("*.sqlite*"))]).lower()


@pytest.mark.parametrize("durability", ["async", "exit"])
def test_a_forgotten_note_is_nowhere_on_disk_and_the_threads_go_on(assistant, home, model, durability):
    note = "my *locker* code is Zebra_9, the one by the north door of the gym"
    for text in [f"remember that {note}", *["6 x 7"] * 9, DAY_OUT]:
        ask(text, assistant, config=CONFIG, durability=durability)
    for text in ["what do you remember?", "Write me a poem", "forget everything"]:
        assert b"zebra" in on_disk(home)
        ask(text, assistant, config=thread_config("other"), durability=durability)
    assert b"zebra" not in on_disk(home) and b"locker" not in on_disk(home)
    output = ask("total so far", assistant, config=CONFIG)
    assert output["messages"][0].text == "remember that [forgotten]"
    assert output["trip"]["cost"] == {"USD": "137.00"}


def test_erasing_spares_the_accounts_and_what_is_said_later(assistant):
    ask(" ".join(f"We paid ${cost} for lunch." for cost in range(1, 41)), assistant, config=CONFIG)
    trip = open_saver().values("holiday")["trip"]
    open_saver().erase(["lunch", "40", "USD", "human", "text"])
    assert open_saver().values("holiday")["trip"] == trip
    ask("I like lunch", assistant, config=CONFIG)
    assert open_saver().values("holiday")["messages"][-2].text == "I like lunch"


def test_with_another_saver_a_node_can_rewrite_the_messages_that_quote_a_note():
    said = [HumanMessage("Remember: I am  VEGAN.", id="1"), AIMessage("I am veganish, in metric.", id="2")]
    changed = without_notes(said, {"note-1": "I am vegan", "units": "metric"})
    assert changed == [HumanMessage("Remember: [forgotten].", id="1")]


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
