"""Files in and out, charts, and the sources of figures, on `serve` and on `deploy`."""

import csv

from playwright.sync_api import expect

from fakes.model import call
from served import button, on_both

pytestmark = on_both

STATEMENT = """Date,Description,Amount
2026-05-01,Rent,900.00
2026-05-03,Hotel Lisboa,210.00
2026-05-04,<b>Tram</b>,3.10
2026-05-05,Dentist,80.00
"""
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_statement_shows_its_rows_and_the_ticked_ones_join_the_trip(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate(DROP, ["May card.csv", STATEMENT])
    button(page, "Import May-card.csv into the trip").click()
    expect(page.locator("#import-count")).to_have_text("4 entries: $1,193.10")
    assert page.get_by_role("dialog").evaluate("node => node.scrollWidth <= node.clientWidth")
    page.get_by_label("From", exact=True).fill("2026-05-02")
    page.get_by_label("Dentist").uncheck()
    expect(page.locator("#import-count")).to_have_text("2 entries: $213.10")
    button(page, "Import").click()
    expect(page.locator("#trip .total")).to_have_text("$213.10")
    expect(page.locator(".entry span")).to_have_text(["<b>Tram</b>", "Hotel Lisboa"])


def test_an_attached_file_is_asked_about_and_comes_out_as_it_went_in(page):
    for text, kept in [("An older file", "costs.csv"), (STATEMENT, "costs-2.csv")]:
        with page.expect_file_chooser() as chooser:
            button(page, "Attach").click()
        chooser.value.set_files({"name": "costs.csv", "mimeType": "text/csv", "buffer": text.encode()})
        expect(page.locator("#attached")).to_contain_text(kept)
    page.get_by_label("Message").fill("total")
    button(page, "Ask about costs-2.csv").click()
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_contain_text("$1,193.10")
    button(page, "Files").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="costs-2.csv", exact=True).click()
    assert download.value.path().read_text() == STATEMENT


def test_a_chart_appears_in_the_answer_that_drew_it(page, site, say):
    site.model.will(call("draw_chart", title="Costs", labels=["Tea", "Bus"], values=[3, 5]), "Here it is.")
    say("Draw a bar chart of tea 3 and bus 5")
    button(page, "Approve").click()
    expect(page.get_by_alt_text("Chart: Costs")).to_have_js_property("naturalWidth", 1200)
    site.model.will("Noted.")
    say("6 x 7")
    page.reload()
    expect(page.get_by_alt_text("Chart: Costs")).to_have_js_property("naturalWidth", 1200)


def test_a_figure_shows_its_source_and_an_unchecked_one_looks_different(page, site, say):
    page.evaluate(DROP, ["shop.json", '{"orders": 412, "refunds": 17}'])
    expect(page.locator("#attached")).to_contain_text("shop.json")
    site.model.will(
        call("read_file", path="shop.json"), "🎉 You had **412** orders. Your shop has 93 customers."
    )
    turn = say("How is my shop doing according to shop.json?")
    turn.locator("strong .sourced.backed").hover()
    expect(page.locator("#source")).to_contain_text("orders")
    say("6 x 7")
    page.reload()
    expect(page.locator(".sourced")).to_have_text(["412", "93"])
    page.locator(".sourced.unbacked").focus()
    expect(page.locator("#source")).to_contain_text("Not checked")
    looks = page.locator(".sourced").evaluate_all(
        "all => all.map(each => getComputedStyle(each).textDecorationStyle)"
    )
    assert looks == ["dotted", "wavy"]


def test_a_report_in_an_answer_is_saved_as_a_file(page, say):
    say("I paid €20 for the café.")
    with page.expect_download() as download:
        say("reimbursement report as CSV").get_by_role("link", name="export.csv").click()
    [row] = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (row["description"], row["spent"]) == ("café", "€20.00")
