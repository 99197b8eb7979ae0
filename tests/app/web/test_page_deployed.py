"""The same page on `surefoot deploy`, which asks for a key and stores a turn only at its end."""

import pytest
from playwright.sync_api import expect

from deployed import new_site
from fakes.model import call
from served import button
from talk import DAY_OUT

pytestmark = pytest.mark.deploy


@pytest.fixture(scope="module")
def site():
    with new_site() as site, site.on_aegra():
        yield site


def test_a_user_signs_in_and_carries_on_through_reloads(page, site, say, held):
    page.get_by_label("Key", exact=True).fill("sf_wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#key-help")).to_contain_text("did not accept")
    page.get_by_label("Key", exact=True).fill(site.user().key)
    page.keyboard.press("Enter")
    say(DAY_OUT)

    site.model.will(held.reply)
    expect(say("Good morning", wait=False)).to_contain_text("The first part is here.")
    button(page, "Stop").click()
    expect(page.locator(".turn").last).to_contain_text("The trip has not changed.")

    expect(say("Hello there", wait=False)).to_contain_text("The first part is here.")
    page.reload()
    expect(page.locator(".turn:has(.working) .question")).to_have_text("Hello there")
    held.set()
    expect(page.locator(".answer").last).to_contain_text("the second part.")
    expect(page.locator(".working")).to_have_count(0)
    expect(page.locator(".turn").first.locator(".question mark")).to_have_count(7)
    expect(page.locator("#trip .total")).to_have_text("$137.00")

    site.model.will(call("write_file", path="plan.txt", content="Nine."), "Saved.")
    say("Save my plan to plan.txt")
    page.reload()
    button(page, "Approve").click()
    expect(page.locator(".answer").last).to_contain_text("Saved.")
    assert [file.read_text() for file in site.home.rglob("plan.txt")] == ["Nine."]
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert "55.00" in download.value.path().read_text()
