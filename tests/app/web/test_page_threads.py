"""The page's threads and runs: streaming, waiting, reloading, and sharing with the terminal."""

from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from fakes.model import call
from served import button, on_both, served
from surefoot.graph import build_graph
from surefoot.runtime.storage.threads import Saver, thread_config
from talk import asking


def stored(site, user, texts):
    """The id of a thread made without the server, which takes a second for each run."""
    with ExitStack() as opened:
        if user:
            from langgraph.checkpoint.postgres import PostgresSaver

            saver = opened.enter_context(PostgresSaver.from_conn_string(site.database_address))
            thread = user.thread().rpartition("/")[2]
            user.ask(texts.pop(0), f"/threads/{thread}")  # which ties the thread to the graph
        else:
            saver, thread = Saver(Path(site.env["SUREFOOT_HOME"], "threads.sqlite")), str(uuid4())
        assistant = build_graph(checkpointer=saver)
        for text in texts:
            assistant.invoke(asking(text), thread_config(thread), durability="exit")
    return thread


def test_stop_ends_the_run_and_the_thread_goes_on(page, site, say, held):
    site.model.will(held.reply)
    turn = say("Hello there", wait=False)
    expect(turn).to_contain_text("The first part is here.")
    button(page, "Stop").click()
    expect(turn).to_contain_text("Stopped before")
    expect(page.locator("#problem")).to_be_hidden()
    expect(say("6 x 7")).to_contain_text("42")


@pytest.fixture
def killable(tmp_path, model):
    with served(tmp_path) as server:
        server.model = model
        yield server


@pytest.mark.parametrize("site", ["killable"], indirect=True)
def test_after_kill_9_the_page_catches_up_and_says_what_became_of_an_approved_call(page, site, say, held):
    site.model.will(call("write_file", path="plan.txt", content="Nine."), held.reply)
    turn = say("Save my plan to plan.txt")
    button(page, "Approve").click()
    expect(turn).to_contain_text("The first part is here.")
    site.process.kill()
    expect(page.get_by_text("The connection was lost")).to_be_visible()
    with served(site.folder, port=urlsplit(site.url).port):
        expect(turn).to_contain_text("write_file ran.")
        expect(page.locator(".approval")).to_have_count(0)
        expect(say("6 x 7")).to_contain_text("cut short")


def test_a_terminal_thread_opens_with_its_ledger_and_its_pending_approval(page, site):
    site.model.will("Noted.", call("write_file", path="from-terminal.txt", content="Hi."), "Saved.")
    site.terminal("ask", "--thread", "lisbon", "We paid €20 for lunch.")
    site.terminal("ask", "--thread", "lisbon", "Save my plan to from-terminal.txt")
    page.reload()
    page.get_by_role("link", name="lisbon").click()
    expect(page.locator(".question mark")).to_have_text("€20")
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Approve").click()
    expect(page.locator(".answer").last).to_contain_text("Saved.")
    expect(button(page, "Send")).to_be_visible()
    assert "Saved." in site.terminal("threads", "show", "lisbon")


def test_threads_are_listed_reopened_and_deleted(page, site, say):
    say("11 x 11")
    page.get_by_role("link", name="New thread").click()
    say("12 x 12")
    page.get_by_role("link", name="11 x 11").click()
    expect(page.locator(".answer")).to_contain_text("121")
    button(page, "Delete 11 x 11").click()
    button(page, "Delete").click()
    expect(page.get_by_role("link", name="11 x 11")).to_have_count(0)
    expect(page.locator("#welcome")).to_be_visible()
    listed = site.terminal("threads", "list")
    assert "12 x 12" in listed and "11 x 11" not in listed


def test_a_message_that_could_not_be_sent_is_kept(page):
    page.route("**/runs/stream", lambda route: route.abort())
    page.get_by_label("Message").fill("6 x 7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Message")).to_have_value("6 x 7")
    page.unroute("**/runs/stream")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("42")


def test_a_thread_that_is_gone_says_so(page, site):
    page.goto(f"{site.url}/#0b1f6f0e-5d0c-4a53-9a57-7c1d2f6b8e41")
    expect(page.get_by_role("alert")).to_contain_text("does not exist")


def test_quick_messages_are_each_answered_once_and_in_order(page):
    page.keyboard.type("We paid $10 for lunch.\n\nadd a $12 taxi\ntotal so far\n")
    expect(page.locator(".answer")).to_contain_text(["$10.00", "Added taxi", "$22.00"])
    expect(page.locator(".question")).to_have_text(
        ["We paid $10 for lunch.", "add a $12 taxi", "total so far"]
    )
    expect(page.get_by_label("Message")).to_have_value("")


def test_a_waiting_message_does_not_reject_an_approval_that_came_first(page, site, say, held):
    site.model.will(lambda _: held.wait(100) and call("write_file", path="late.txt", content="Nine."))
    say("Save my plan to late.txt", wait=False)
    page.keyboard.type("6 x 7\n")
    expect(page.locator("#unsent")).to_have_text("6 x 7")
    held.set()
    expect(page.get_by_label("Message")).to_have_value("6 x 7")
    expect(button(page, "Approve")).to_be_visible()


def test_a_message_is_answered_in_its_own_thread_after_the_user_leaves(page, site, say, held):
    site.model.will(held.reply)
    say("Good evening", wait=False)
    page.get_by_role("link", name="New thread").click()
    expect(say("6 x 7")).to_contain_text("42")
    held.set()
    page.get_by_role("link", name="Good evening").click()
    expect(page.locator(".answer")).to_contain_text("the second part.")
    expect(page.locator(".question")).to_have_text("Good evening")


def test_coming_back_from_the_terminal_shows_what_it_added(page, site, say):
    say("We paid $10 for lunch.")
    site.terminal("ask", "--thread", page.url.partition("#")[2], "add a $12 taxi")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#trip .total")).to_have_text("$22.00")


def test_the_token_leaves_the_address_and_serves_other_tabs(page, site, say):
    say("6 x 7")
    assert "token" not in page.url
    (other := page.context.new_page()).goto(page.url)
    expect(other.locator(".answer")).to_contain_text("42")


@on_both
def test_a_long_thread_opens_at_its_end_and_shows_more_when_asked(page, site, user):
    thread, replies = stored(site, user, [f"We paid ${each} for lunch." for each in range(1, 201)]), []
    page.on("response", lambda reply: replies.append(reply))
    page.goto(urljoin(page.url, f"#{thread}"))
    expect(page.locator(".question mark")).to_have_text([f"${dollars}" for dollars in range(191, 201)])
    expect(page.locator(".question").last).to_be_in_viewport()
    assert sum(len(reply.body()) for reply in replies) < 500_000
    button(page, "Show earlier messages").click()
    expect(page.locator(".question mark")).to_have_text([f"${dollars}" for dollars in range(181, 201)])


def test_a_ledger_of_2000_rows_is_shown_and_downloaded_whole(page, site):
    story = " ".join(f"We paid ${dollars} for lunch." for dollars in range(1, 2001))
    page.goto(f"{site.url}/#{stored(site, None, [story])}")
    expect(page.locator("#trip .total")).to_have_text("$2,001,000.00")
    button(page, "Show all 2,000 entries").click()
    expect(page.locator(".ledger tbody tr")).to_have_count(2000)
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 2001
