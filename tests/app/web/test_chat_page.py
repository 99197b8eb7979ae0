import csv
from decimal import Decimal

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from fakes.model import Reply, call, failure
from served import button, on_both
from surefoot.app.deployment.requests import Run
from surefoot.quantities.formatting import format_money
from talk import DAY_OUT, WITH_RECAP

DOUBTFUL = "We paid $12 for lunch. The boat tour is $40."
SAVE = call("write_file", path="plan.txt", content="Nine.")


def test_a_story_gets_one_table_marked_words_a_chart_and_checked_figures(page, site, say):
    site.model.will("A fine day. It cost $173. Bed by ten.")
    turn = say(WITH_RECAP)
    words = ["5.5 miles", "$55", "1.5 miles", "$32", "2.3 miles", "$20", "$30"]
    expect(turn.locator(".question mark")).to_have_text(words)
    figures = ["$55.00", "$32.00", "$20.00", "$30.00", "5.5 mi", "1.5 mi", "2.3 mi"]
    expect(turn.locator("table td:last-child")).to_have_text(figures)
    expect(turn).to_contain_text("Total cost: $137.00")
    expect(turn).not_to_contain_text("$173")
    expect(page.locator(".chart dd")).to_have_text(["$107.00", "$30.00"])
    expect(page.locator("#trip")).to_contain_text("9.3 mi")
    turn.locator("tbody tr").nth(1).hover()
    expect(turn.locator("mark.lit")).to_have_text("$32")
    turn.locator(".sourced", has_text="$137.00").focus()
    expect(page.locator("#source")).to_contain_text("$55.00 + $32.00 + $20.00 + $30.00")


def test_a_table_of_the_models_is_not_taken_for_the_ledger(site, say):
    site.model.will("| Item | Cost |\n|---|---|\n| Smiles | free |\n")
    expect(say(WITH_RECAP).locator("table")).to_contain_text(["Ball game", "Smiles"])


def test_the_pages_figures_round_as_the_answers_do(page):
    shown = """async ([amount, multiplier]) => {
        const { showMoney, totalOf } = await import("./web/figures.js");
        return showMoney(totalOf({ amount, multiplier }), "USD");
    }"""
    sixth = Decimal(1) / 6
    for amount, times in [("30.03", sixth), ("30.03", -sixth), ("1.005", 1), ("90071992547409.93", 3)]:
        assert page.evaluate(shown, [amount, str(times)]) == format_money(Decimal(amount) * times, "USD")


def test_marks_count_code_points_and_earlier_turns_keep_theirs_after_a_reload(page, say):
    say("🎉🍕👨‍👩‍👧 We paid $12.10 for lunch 😀 and 3 nights at $90.15 a night. The boat tour is $40.")
    say("We paid $7 for the bus.")
    say("6 x 7")
    page.reload()
    expect(page.locator(".question mark")).to_have_text(["$12.10", "$90.15", "$40", "$7"])
    expect(page.locator(".ledger").first).to_contain_text("$270.45")
    expect(page.locator(".question mark.doubtful").last).to_have_text("$40")
    expect(page.locator("tr.doubtful").last).to_contain_text("Boat tour in doubt")
    expect(page.locator("#trip")).to_contain_text("not verified")


@pytest.mark.parametrize("choice", ["Approve", "Reject"])
def test_an_approval_is_answered_after_a_reload(page, site, say, choice):
    (plan := site.folder / "plan.txt").unlink(missing_ok=True)
    site.model.will(SAVE, "That is all.")
    say("Save my plan to plan.txt")
    page.reload()
    expect(page.locator(".approval")).to_contain_text("content: Nine.")
    assert not plan.exists()
    button(page, choice).click()
    expect(page.locator(".answer")).to_contain_text("That is all." if choice == "Approve" else "rejected")
    expect(page.locator(".approval")).to_have_count(0)
    assert plan.exists() == (choice == "Approve")


def test_each_call_gets_its_own_decision_and_shows_hidden_characters(page, site, say):
    calls = [("write_file", {"path": name, "content": "a\u202eb"}) for name in ("yes.txt", "no.txt")]
    site.model.will(Reply(calls=calls), "That is all.")
    expect(say("Save my plan to yes.txt and no.txt")).to_contain_text("a\\u202eb")
    button(page, "Approve").first.click()
    button(page, "Reject").last.click()
    expect(page.locator(".answer")).to_contain_text("rejected")
    assert (site.folder / "yes.txt").exists() and not (site.folder / "no.txt").exists()


def test_the_trace_is_behind_its_toggle(page, say):
    trace = say("38237 x 42").get_by_label("Trace")
    expect(trace).to_be_hidden()
    page.get_by_role("switch").check()
    expect(trace).to_be_visible()
    expect(trace).to_contain_text("calculate: 38237 × 42")


@on_both
def test_the_download_is_the_graphs_own_spreadsheet(page, site, user, say):
    say("We paid €20 for the café and $12 for a taxi.")
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    assert [row["amount"] for row in csv.DictReader(text.splitlines())] == ["20.00", "12.00"]
    assert user or text == site.terminal("threads", "export", page.url.partition("#")[2], "--format", "csv")
    expect(page.locator(".turn")).to_have_count(1)


def test_markup_from_the_user_or_the_model_stays_text(page, site, say):
    markup = (
        '<img src="https://example.com/a.png" onerror="document.title=1"><script>document.title=1</script>'
    )
    site.model.will(f"{markup} ![chart](https://example.com/b.png) [here](javascript:alert) **bold**")
    turn = say(f"Hello {markup}")
    expect(turn.locator(".answer strong")).to_have_text("bold")
    expect(turn.locator(".question")).to_contain_text(markup)
    expect(turn.locator(".answer")).to_contain_text(markup)
    expect(page.locator("main :is(img, script), #thread-list img, a[href^=javascript]")).to_have_count(0)


def test_a_failed_model_is_marked_and_the_totals_stay(site, say):
    site.model.will(failure(401, "invalid_api_key"))
    turn = say(DAY_OUT)
    expect(turn).to_contain_text("$137.00")
    expect(turn.locator(".failure")).to_contain_text("key")


def test_a_401_asks_for_a_key_and_a_run_sends_only_what_any_user_may(page, site, say):
    page.evaluate("localStorage.clear()")
    page.reload()
    for key, help in [("wrong", "Open the address"), (site.token, "did not accept")]:
        expect(page.get_by_role("dialog")).to_contain_text(help)
        page.get_by_label("Key", exact=True).fill(key)
        page.keyboard.press("Enter")
    with page.expect_request("**/runs/stream") as request:
        expect(say("6 x 7")).to_contain_text("42")
    body = request.value.post_data_json
    assert Run.model_validate(body).input.messages[0].content == "6 x 7"
    button(page, "Forget my key").click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_the_tap_that_closes_a_panel_approves_nothing(browser, page, site, say):
    site.model.will(SAVE, "That is all.")
    say("Save my plan to plan.txt")
    with browser.new_context(
        viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True
    ) as context:
        (phone := context.new_page()).goto(page.url.replace("#", f"?token={site.token}#"))
        box = button(phone, "Approve").bounding_box()
        button(phone, "Threads").tap()
        phone.touchscreen.tap(box["x"] + box["width"] - 10, box["y"] + 10)
        expect(phone.get_by_label("Threads", exact=True)).to_be_hidden()
        button(phone, "Reject").tap()
        expect(phone.locator(".answer")).to_contain_text("rejected")


def test_the_keyboard_alone_writes_lines_and_approves(page, site):
    site.model.will(call("write_file", path="keys.txt", content="Nine."), "Saved.")
    expect(page.get_by_label("Message")).to_be_focused()
    page.keyboard.type("Save my plan")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("to keys.txt\n")
    expect(button(page, "Approve")).to_be_enabled()
    expect(button(page, "Send")).to_be_visible()
    assert page.locator(".question").inner_text() == "Save my plan\nto keys.txt"
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("Saved.")


@pytest.mark.parametrize("width", [1280, 320])
def test_it_fits_and_passes_an_accessibility_audit_in_light_and_dark(page, site, say, width):
    page.set_viewport_size({"width": width, "height": 1600})
    say(f"{DOUBTFUL} We walked 2 km. {'x' * 200}")
    site.model.will(SAVE)
    say("Save my plan to plan.txt")
    page.get_by_role("switch").check()
    expect(button(page, "Approve")).to_be_enabled()
    for panel in ["Threads", "Trip"] if width < 800 else [None]:
        if panel:
            button(page, panel).click()
            expect(page.get_by_label(panel, exact=True)).to_be_in_viewport()
        for scheme in ["light", "dark"]:
            page.emulate_media(color_scheme=scheme)
            assert Axe().run(page).generate_snapshot() == ""
            red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
            assert (red < 128) == (scheme == "dark")
        page.keyboard.press("Escape")
    assert page.locator("html, #conversation").evaluate_all(
        "nodes => nodes.every(node => node.scrollWidth <= node.clientWidth)"
    )
