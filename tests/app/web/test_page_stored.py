"""The page on threads that release 0.1 wrote."""

from playwright.sync_api import expect

from served import button
from surefoot.runtime.storage.threads import thread_id


def test_a_shared_trip_shows_its_balances_and_corrected_ledgers_and_can_be_edited(page, site):
    page.goto(f"{site.url}/#{thread_id('porto')}")
    expect(page.locator("#trip .total")).to_have_text("$490.00")
    expect(page.locator(".payments li")).to_contain_text(["You pay Ana$90.00", "Ben pays Ana$40.00"])
    expect(page.locator(".ledger tr", has_text="Fuel")).to_contain_text("$45.00 $48.00")
    expect(page.locator(".entry", has_text="Cabin")).to_contain_text("$300.00")
    button(page.locator("#trip"), "Leave out").click()
    expect(page.locator("#trip .total")).to_have_text("$450.00")


def test_a_trips_question_has_its_buttons(page, site):
    page.goto(f"{site.url}/#{thread_id('asked')}")
    button(page, "In all").click()
    expect(page.locator("#trip .total")).to_have_text("$300.00")


def test_tool_calls_keep_their_trace_and_files_and_an_approval_is_answered(page, site):
    page.goto(f"{site.url}/#{thread_id('shop')}")
    expect(page.locator(".turn", has_text="412 orders and").get_by_label("Trace")).to_contain_text(
        "read_file"
    )
    expect(page.locator(".turn .file")).to_have_text("shop.txt")
    page.goto(f"{site.url}/#{thread_id('paused')}")
    expect(page.get_by_label("Trace").last).to_contain_text("6 × 7 = 42")
    button(page, "Approve").click()
    expect(page.locator(".answer")).to_have_text("Noted.")
    assert (site.folder / "plan.txt").read_text() == "Leave at nine."
