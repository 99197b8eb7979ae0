"""Double clicks, stops, reloads, a lost connection and a small screen, on `serve` and on `deploy`."""

import re

from playwright.sync_api import expect

from fakes.model import call
from served import button, on_both
from talk import WITH_RECAP

pytestmark = on_both

# Sooner than the button itself takes a click.
STOP_AFTER = """async (ms) => {
    document.getElementById("send").click();
    await new Promise((done) => setTimeout(done, ms));
    await document.getElementById("stop").onclick();
    await new Promise(requestAnimationFrame);
}"""


def click_as_it_appears(page, selector, inside=""):
    """The second of two clicks on one spot. A real one could come late on a busy machine, and then count."""
    page.evaluate(
        """([selector, inside]) => new MutationObserver((_, watching) => {
            const target = document.querySelector(selector);
            if (!target?.closest("div, form").parentNode.textContent.includes(inside)) return;
            watching.disconnect();
            target.click();
        }).observe(document.body, { attributes: true, childList: true, subtree: true })""",
        [selector, inside],
    )


def test_a_double_click_on_send_gives_one_answered_message(page, site, held):
    site.model.will(held.reply)
    page.get_by_label("Message").fill("Hello there")
    click_as_it_appears(page, "#stop:not([hidden])")
    button(page, "Send").dblclick()
    expect(page.locator(".answer")).to_contain_text("The first part is here.")
    held.set()
    expect(page.locator(".answer")).to_contain_text("the second part.")
    expect(page.locator(".question")).to_have_count(1)
    expect(page.locator("#problem")).to_be_hidden()


def test_a_second_approval_takes_no_click_as_it_appears(page, site, say):
    site.model.will(*(call("write_file", path=name, content="Nine.") for name in ("a.txt", "b.txt")), "Done.")
    say("Save my plan to a.txt and b.txt")
    click_as_it_appears(page, ".approval .primary", inside="b.txt")
    button(page, "Approve").click()
    expect(page.locator(".approval")).to_contain_text("b.txt")
    button(page, "Reject").click()
    expect(page.locator(".answer")).to_contain_text("rejected")
    expect(page.locator(".turn .file")).to_have_text(["a.txt"])


def test_an_approved_call_is_not_asked_about_again_after_a_stop(page, site, say, held):
    site.model.will(call("write_file", path="plan.txt", content="Nine."), held.reply)
    turn = say("Save my plan to plan.txt")
    button(page, "Approve").click()
    expect(turn).to_contain_text("The first part is here.")
    button(page, "Stop").click()
    expect(turn).to_contain_text("write_file ran.")
    page.reload()
    expect(turn).to_contain_text(re.compile("write_file(, it may have run| ran)"))
    expect(page.locator(".approval")).to_have_count(0)
    site.model.will("Noted.")
    expect(say("Good morning")).to_contain_text(re.compile("write_file(, which may have run| ran)"))


def test_a_stopped_story_keeps_the_total_that_it_showed(page, site, say, held):
    site.model.will(held.reply)
    turn = say(WITH_RECAP, wait=False)
    expect(turn).to_contain_text("The first part is here.")
    button(page, "Stop").click()
    expect(turn).to_contain_text("Its change to the trip is kept.")
    site.model.will("Noted.")
    say("We paid $7 for a taxi.")
    page.reload()
    expect(page.locator("#trip .total")).to_have_text("$144.00")


def test_however_early_a_story_is_stopped_the_total_shown_is_the_one_kept(page, say):
    say("We paid $100 for the hotel.")
    for dollars, wait_ms in enumerate([0, 20, 40, 80, 160], start=11):
        page.get_by_label("Message").fill(f"Lunch was ${dollars} and taxi was ${dollars - 5}.")
        page.evaluate(STOP_AFTER, wait_ms)
        expect(button(page, "Send")).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()
        shown = page.locator("#trip .total").inner_text()
        page.reload()
        expect(page.locator("#trip .total")).to_have_text(shown)
        expect(say("total so far").locator(".answer")).to_contain_text(shown)


def test_a_remembered_time_zone_wins_over_the_browsers(say):
    expect(say("what time is it?")).to_contain_text("Lisbon")
    say("remember that my time zone is Tokyo")
    expect(say("what time is it now?")).to_contain_text("Tokyo")
    say("forget my time zone")


def test_a_lost_connection_is_named_and_the_answer_catches_up(page, site, say, held):
    site.model.will(held.reply)
    turn = say("Hello there", wait=False)
    expect(turn).to_contain_text("The first part is here.")
    page.context.set_offline(True)
    expect(page.get_by_text("The connection was lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("The connection was lost")).to_be_hidden()
    expect(turn.locator(".answer")).to_have_text("The first part is here.")
    held.set()
    expect(turn).to_contain_text("the second part.")
    expect(turn).not_to_contain_text("Stopped")


def test_a_reload_in_a_slow_answer_shows_its_totals_and_trace_so_far(page, site, say, held):
    site.model.will(held.reply)
    turn = say(WITH_RECAP, wait=False)
    expect(turn).to_contain_text("The first part is here.")
    steps = turn.locator(".trace b").all_text_contents()
    page.reload()
    expect(turn).to_contain_text("The first part is here.")
    expect(turn.get_by_text("Total cost: $137.00", exact=True)).to_have_count(1)
    expect(turn.locator(".trace b")).to_have_text(steps)
    expect(page.locator("#trip .total")).to_have_text("$137.00")
    held.set()
    expect(turn).to_contain_text("the second part.")


def test_a_long_approval_opens_at_its_top_on_a_phone_and_keeps_its_trace(page, site, say):
    page.set_viewport_size({"width": 390, "height": 700})
    site.model.will(
        call("calculate", expression="6*7"), call("write_file", path="long.txt", content="A line.\n" * 80)
    )
    turn = say("Save my plan to long.txt")
    for _ in ("at first", "after a reload"):
        expect(turn.get_by_text("Allow this?")).to_be_in_viewport()
        expect(button(page, "Approve")).not_to_be_in_viewport()
        expect(turn.locator(".trace b")).to_contain_text(
            ["route", "prompt", "model", "call", "tool", "model"]
        )
        page.reload()
