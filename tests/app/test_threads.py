import csv
import json
import resource
import threading
from functools import partial

import pexpect
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

from fakes.model import Reply, call
from surefoot.graph import build_graph
from surefoot.runtime.storage.threads import open_saver, thread_config
from talk import DAY_OUT, WITH_RECAP
from terminal import cold_start, start, surefoot, terminal

WRITE = call("write_file", path="plan.txt", content="Leave at nine.")


def tell(message, thread="holiday"):
    return json.loads(surefoot("ask", "--json", "--thread", thread, message).stdout)


def kill_once(event, *words):
    process = start(*words)
    assert event.wait(90)
    process.kill()
    process.join()


def test_a_thread_is_continued_listed_shown_exported_and_erased(home, workspace):
    tell(DAY_OUT)
    assert tell("6 x 7", thread="other")["trip"] is None
    assert tell("add a $12 taxi")["trip"]["cost"] == {"USD": "149.00"}

    rows = [line.split("\t") for line in surefoot("threads", "list").stdout.splitlines()]
    assert [(name, title[:8]) for name, _, title in rows] == [("holiday", "We drove"), ("other", "6 x 7")]
    assert "> add a $12 taxi" in surefoot("threads", "show", "holiday").stdout
    assert (
        len(json.loads(surefoot("threads", "export", "holiday", "--format", "json").stdout)["messages"]) == 4
    )
    assert "## Whole trip" in surefoot("threads", "export", "holiday", "--trip").stdout
    assert "cannot write a .xlsx" in surefoot("threads", "export", "holiday", "-o", "trip.xlsx").stderr
    surefoot("threads", "export", "holiday", "-o", "trip.csv")
    with (workspace / "trip.csv").open(encoding="utf-8-sig") as sheet:
        assert sum(float(row["home_amount"] or 0) for row in csv.DictReader(sheet)) == 149

    assert surefoot("threads", "delete", "holiday", "misspelt").returncode == 2
    assert surefoot("threads", "delete", "holiday").returncode == 0
    assert not any(b"aquarium" in file.read_bytes() for file in home.glob("threads*"))
    assert surefoot("threads", "show", "holiday").returncode == 2
    assert "42" in surefoot("threads", "show", "other").stdout


def test_a_kill_in_mid_turn_loses_no_total_that_was_shown(model):
    tell("We paid $100 for the hotel.")
    asked = threading.Event()
    model.will(lambda _: asked.set() or Reply("Too late.", delay=5))
    kill_once(asked, "ask", "--thread", "holiday", WITH_RECAP)
    assert tell("add a $12 taxi")["trip"]["cost"] == {"USD": "249.00"}


def test_processes_that_start_one_thread_at_once_lose_nothing(model):
    model.will(Reply("Nice.", delay=0.5))
    stories = [f"We paid ${cost} for lunch and ${cost * 10} for the museum." for cost in (1, 2, 4)]
    for process in [start("ask", "--thread", "holiday", story) for story in stories]:
        process.join()
        assert process.exitcode == 0
    output = tell("total so far")
    assert (output["trip"]["cost"], len(output["messages"])) == ({"USD": "77.00"}, 8)


def test_a_pending_approval_survives_a_restart_and_runs_once(model, workspace):
    model.will(WRITE, "Saved.")
    paused = surefoot("ask", "--thread", "plans", "Save my plan to plan.txt")
    assert paused.returncode == 1 and "surefoot threads resume plans" in paused.stderr
    assert "Waiting for approval: write_file" in surefoot("threads", "show", "plans").stdout
    assert not (workspace / "plan.txt").exists()
    with terminal("threads", "resume", "plans") as window:
        window.expect_exact("[y/N]")
        window.sendline("y")
        window.expect("Saved.")
        window.expect(pexpect.EOF)
    assert (workspace / "plan.txt").read_text() == "Leave at nine."
    assert surefoot("threads", "resume", "plans", "--yes").returncode == 2


def test_a_new_message_rejects_the_pending_approval(model, workspace):
    model.will(WRITE)
    tell("Save my plan to plan.txt")
    assert "rejected the pending write_file" in tell("6 x 7")["messages"][-1]["content"]
    assert not (workspace / "plan.txt").exists()


def test_a_damaged_file_is_named_and_left_alone(home):
    (home / "threads.sqlite").write_text("not a database" * 100)
    done = surefoot("ask", "--thread", "holiday", "6 x 7")
    assert done.returncode == 1 and "move it aside" in done.stderr and "Traceback" not in done.stderr
    assert (home / "threads.sqlite").read_text() == "not a database" * 100


def test_an_approved_change_is_not_offered_again_after_a_kill(model, workspace):
    asked = threading.Event()
    model.will(WRITE, lambda _: asked.set() or Reply("Too late.", delay=5))
    tell("Save my plan to plan.txt")
    kill_once(asked, "threads", "resume", "holiday", "--yes")
    assert (workspace / "plan.txt").exists()
    assert surefoot("threads", "resume", "holiday", "--yes").returncode == 2
    assert "may have run: write_file" in surefoot("threads", "show", "holiday").stdout
    assert "did not run" not in tell("6 x 7")["messages"][-1]["content"]


def test_delete_asks_at_a_terminal():
    tell("6 x 7")
    for reply, outcome in [("", "Nothing was deleted"), ("y", "Deleted holiday")]:
        with terminal("threads", "delete", "holiday") as window:
            window.expect_exact("[y/N]")
            window.sendline(reply)
            window.expect(outcome)
    assert open_saver().threads() == []


def on_a_full_disk(*words):
    """What a command that fails says, when no file can grow past 100 kB."""
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100_000, 100_000))
    with cold_start(*words, preexec_fn=limit) as process:
        said = process.communicate()[1]
    assert process.returncode == 1
    return said


def test_on_a_full_disk_an_export_leaves_the_old_file_and_a_turn_says_it_was_not_kept(workspace):
    tell("We paid $100 for the hotel." + " It was fine." * 9000)
    (workspace / "trip.md").write_text("Old")
    assert "cannot be written" in on_a_full_disk("threads", "export", "holiday", "-o", "trip.md")
    assert [(file.name, file.read_text()) for file in workspace.iterdir()] == [("trip.md", "Old")]

    said = on_a_full_disk("ask", "--thread", "holiday", "add a $12 taxi")
    assert "not kept" in said and "has not changed" in said
    assert tell("total so far")["trip"]["cost"] == {"USD": "100.00"}


def test_tool_calls_are_exported_as_json_but_are_no_part_of_the_transcript():
    asked = HumanMessage([{"type": "text", "text": "Check:"}, {"type": "text", "text": "the list"}])
    called = AIMessage("", tool_calls=[{"name": "list_files", "args": {}, "id": "1"}])
    messages = [asked, called, ToolMessage("plan.txt", tool_call_id="1"), AIMessage("One file.")]
    build_graph(checkpointer=open_saver()).update_state(thread_config("t"), {"messages": messages}, "merge")
    shown = surefoot("threads", "show", "t").stdout
    assert shown == "**You**\n\n> Check:\n> the list\n\n**Surefoot**\n\nOne file.\n"
    exported = json.loads(surefoot("threads", "export", "t", "--format", "json").stdout)["messages"]
    assert exported[1]["tool_calls"][0]["id"] == exported[2]["tool_call_id"]
