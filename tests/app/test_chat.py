import threading

import pexpect

from fakes.model import Reply, call
from surefoot.runtime.storage.threads import open_saver
from talk import WITH_RECAP
from terminal import surefoot, terminal

READY = "\x1b[?2004h"  # the prompt turns on bracketed paste when it takes over the keyboard
UP, CTRL_C = "\x1b[A", "\x03"


def type_in(window, keys, expected):
    window.expect_exact(READY)
    window.send(keys)
    window.expect(expected)


def leave(window):
    type_in(window, "\x04", pexpect.EOF)


def sent(thread):
    return [each.text for each in open_saver().values(thread)["messages"] if each.type == "human"]


def test_a_message_may_have_several_lines_and_history_outlives_the_chat(model):
    with terminal("chat", "--thread", "talk") as window:
        type_in(window, "Hello\x1b\rmy\\\rfriend\r", "Noted")
        type_in(window, "\x1b[200~Hi\rthere\x1b[201~\r", "Noted")
        leave(window)
    with terminal("chat", "--thread", "talk") as window:
        window.expect("4 messages so far")
        type_in(window, f"{UP}\r", "Noted")
        leave(window)
    assert sent("talk") == ["Hello\nmy\nfriend", "Hi\nthere", "Hi\nthere"]


def test_new_starts_a_thread_and_trace_shows_the_steps():
    with terminal("chat", "--thread", "first") as window:
        type_in(window, "6 x 7\r", "42")
        type_in(window, "/new\r", r"New thread (chat-\w+)\.")
        second = window.match[1]
        type_in(window, "/trace\r", "Trace is on")
        type_in(window, "6 x 8\r", "(?s)router +route.*48")
        type_in(window, "/quit\r", f"--thread {second}")
    assert (sent("first"), sent(second)) == (["6 x 7"], ["6 x 8"])


def test_ctrl_c_stops_the_turn_and_not_the_chat(model):
    asked, released = threading.Event(), threading.Event()
    model.will(lambda _: asked.set() or (released.wait(100) and "Too late."))
    with terminal("chat", "--thread", "day") as window:
        type_in(window, "half a thought\x03", "half")
        window.expect_exact("\x1b[?2004l")
        type_in(window, f"{WITH_RECAP}\r", "journal")
        assert asked.wait(90)
        window.send(CTRL_C)
        window.expect("Stopped. Its change to the trip is kept")
        released.set()
        type_in(window, "6 x 7\r", "42")
        assert "Too late" not in window.before
        leave(window)
    assert open_saver().values("day")["trip"]["cost"] == {"USD": "137.00"}


def test_ctrl_c_after_an_approved_call_says_that_it_ran(model):
    asked, released = threading.Event(), threading.Event()
    write = call("write_file", path="plan.txt", content="Nine.")
    model.will(write, lambda _: asked.set() or (released.wait(100) and "Too late."))
    with terminal("chat", "--yes") as window:
        type_in(window, "Save my plan to plan.txt\r", "Approved")
        assert asked.wait(90)
        window.send(CTRL_C)
        window.expect("Stopped. write_file ran.")
        released.set()


def test_each_tool_gets_a_line_and_a_change_asks_first(model, workspace):
    model.will(call("list_files"), call("write_file", path="plan.txt", content="Nine."), "Saved.")
    with terminal("chat") as window:
        type_in(window, "Save my plan to plan.txt\r", r"(?s)· list_files.*\[y/N\]")
        window.sendline("y")
        window.expect("(?s)· write_file.*Saved")
        leave(window)
    assert (workspace / "plan.txt").read_text() == "Nine."


def test_an_approval_left_waiting_is_asked_for_on_opening_the_thread(model, workspace):
    model.will(call("write_file", path="plan.txt", content="Nine."), "Saved.")
    with terminal("chat", "--thread", "plans") as window:
        type_in(window, "Save my plan to plan.txt\r", r"\[y/N\]")
    with terminal("chat", "--thread", "plans") as window:
        window.expect_exact("[y/N]")
        window.sendline("y")
        window.expect("Saved")
        leave(window)
    assert (workspace / "plan.txt").exists()


def test_a_reply_longer_than_the_window_is_shown_whole(model):
    lines = [f"Verse {number} of the song." for number in range(120)]
    model.will(Reply("\n\n".join(lines[:60]) + "\n\n```\n" + "\n\n".join(lines[60:]) + "\n```"))
    with terminal("chat") as window:
        type_in(window, "Write me a song\r", "(?s)song.*?" + READY.replace("[", r"\[").replace("?", r"\?"))
        assert all(line in window.after for line in lines) and "```" not in window.after


def test_from_a_pipe_each_line_is_a_message():
    done = surefoot("chat", stdin="6 x 7\ntimes 2\n")
    assert done.returncode == 0 and "42" in done.stdout and "84" in done.stdout


def test_a_piped_line_is_read_in_its_own_encoding():
    story = "We paid £12 for a taxi and £30 for tea.".encode("cp1252")
    assert "£42.00" in surefoot("chat", stdin=story).stdout
