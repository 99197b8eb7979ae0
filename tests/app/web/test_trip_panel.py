"""Putting the trip right by hand, on `serve` and on `deploy`."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from served import button, on_both

STORY = "I paid $20 for the aquarium and Ana paid $90 for the hotel."


@pytest.fixture
def trip(page):
    return page.locator("#trip")


def edit(trip, name, **fields):
    trip.locator(".entry", has_text=name).click()
    fill(trip, **fields)


def fill(trip, **fields):
    for label, value in fields.items():
        trip.locator(".editor").get_by_label(label.replace("_", " ")).first.fill(value)


def save(trip):
    button(trip, "Save").click()
    expect(trip.locator(".editor")).to_have_count(0)


@on_both
def test_an_entry_is_edited_added_removed_and_undone_with_no_model(page, site, say, trip):
    say(STORY)
    site.model.requests.clear()
    edit(trip, "Aquarium", Label="Zoo", Amount="25.50", Day="2026-05-03", Paid_by="Ben")
    trip.get_by_label("Category").select_option("other")
    save(trip)
    expect(trip.locator(".entry").last).to_have_text("Zoo$25.50Sun, May 3 · other · Ben paid")
    expect(trip.locator(".entry").last).to_be_focused()

    button(trip, "Add an entry").click()
    fill(trip, Label="Taxi", Amount="12")
    save(trip)
    expect(trip.locator(".entry", has_text="no payer")).to_contain_text("Taxi")
    edit(trip, "Hotel")
    button(trip, "Remove").click()
    expect(trip.locator(".total")).to_have_text("$37.50")
    expect(button(page, "Send")).to_be_visible()
    page.reload()
    expect(page.locator(".ledger td:last-child")).to_have_text(["$20.00 $25.50", "$90.00 removed"])
    button(trip, "Undo").dblclick()
    expect(trip.locator(".total")).to_have_text("$127.50")
    expect(page.locator(".ledger td:last-child")).to_have_text(["$20.00 $25.50", "$90.00"])
    assert site.model.requests == []


@on_both
def test_shares_a_budget_and_a_repayment_move_the_balances(say, trip):
    say(STORY)
    expect(trip.locator(".payments")).to_contain_text("You pay Ana$35.00")
    edit(trip, "Hotel")
    trip.get_by_label("Shared by").select_option("By percentages")
    fill(trip, Share_of_me="30", Share_of_Ana="60")
    button(trip, "Save").click()
    expect(trip.locator(".editor").get_by_role("alert")).to_contain_text("add up to 90%, not 100%")
    fill(trip, Share_of_Ana="70")
    save(trip)
    expect(trip.locator(".balances tbody tr")).to_have_text(
        ["You$20.00$37.00-$17.00", "Ana$90.00$73.00$17.00"]
    )
    expect(trip.locator(".entry", has_text="Hotel")).to_contain_text("unequally")
    edit(trip, "Hotel")
    expect(trip.get_by_label("Shared by")).to_have_value("percent")
    button(trip, "Set the budget").click()
    fill(trip, Amount="100")
    save(trip)
    expect(trip.locator(".budget")).to_contain_text("$10.00 over")
    button(trip, "Mark paid: You pay Ana").click()
    expect(trip.locator(".payments")).to_have_text("Nobody owes anything.")
    expect(trip.locator(".balances tbody tr").first).to_have_text("You$20.00$37.00$17.00$0.00")


@on_both
def test_one_click_settles_a_doubt_in_the_panel_and_in_the_story(page, say, trip):
    turn = say("We paid $12 for lunch. The boat tour is $40.")
    expect(turn.locator(".badge").last).to_have_text("in doubt")
    button(trip, "Confirm all").or_(button(trip.locator(".entries"), "Confirm")).first.click()
    expect(page.locator(".badge, mark.doubtful")).to_have_count(0)


def test_a_count_stays_when_its_price_is_edited_and_a_waiting_question_has_buttons(say, trip):
    say("We paid for 3 nights at $90 a night.")
    edit(trip, "$270.00", Amount="80")
    save(trip)
    expect(trip.locator(".total")).to_have_text("$240.00")
    say("that was actually $300")
    button(trip, "In all").click()
    expect(trip.locator(".total")).to_have_text("$300.00")


@on_both
def test_the_totals_are_in_the_remembered_units(say, trip):
    say("We drove 10 miles, and paid €20 for lunch and $12 for a taxi.")
    expect(trip.locator(".total")).to_contain_text("$")
    say("Remember that I use kilometres and euros.")
    expect(trip).to_contain_text("16.09 km")
    expect(trip).to_contain_text("€20.00 + $12.00, at the rates of")
    combined = trip.locator(".total").inner_text()
    assert combined.startswith("€")
    expect(say("total so far")).to_contain_text(combined)
    say("forget everything")


@on_both
def test_a_thread_carries_its_trips_name_and_is_found_by_it(page, say):
    say(STORY)
    say("call this trip Évora")
    page.get_by_role("link", name="New thread").click()
    say("6 x 7")
    page.get_by_label("Search threads").fill("evora aquarium")
    expect(page.locator("#thread-list a")).to_contain_text(["Évora · I paid $20"])
    expect(page.locator("#thread-list a")).to_have_count(1)


def test_another_threads_panel_opens_at_its_total(page, say, trip):
    page.set_viewport_size({"width": 1280, "height": 450})
    say(STORY)
    button(page, "Download CSV").scroll_into_view_if_needed()
    expect(trip.locator(".total")).not_to_be_in_viewport()
    page.get_by_role("link", name="New thread").click()
    say(STORY)
    expect(trip.locator(".total")).to_be_in_viewport()


def test_an_open_form_fits_a_phone_and_passes_an_accessibility_audit(page, say, trip):
    page.set_viewport_size({"width": 320, "height": 1200})
    say(STORY)
    button(page, "Trip").click()
    edit(trip, "Hotel")
    trip.get_by_label("Shared by").select_option("By amounts")
    for scheme in ["light", "dark"]:
        page.emulate_media(color_scheme=scheme)
        assert Axe().run(page).generate_snapshot() == ""
    assert trip.evaluate("node => node.scrollWidth <= node.clientWidth")
    button(trip, "Back to the conversation").click()
    expect(trip).to_be_hidden()
