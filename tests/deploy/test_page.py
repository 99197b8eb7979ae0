"""The chat page in a real Chromium, on a deployment."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from fakes.model import call
from talk import DAY_OUT


@pytest.fixture
def page(site):
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium")
    expect.set_options(timeout=60_000)
    only_loopback = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=only_loopback).new_page()
        page.goto(site.url)
        yield page


def test_the_page_asks_for_a_key_and_then_does_all_its_work(site, ann, page):
    def enter(field, text):
        field.fill(text)
        page.keyboard.press("Enter")

    def say(text, expected):
        enter(page.get_by_label("Message"), text)
        expect(page.locator(".turn").last).to_contain_text(expected)
        expect(page.locator("#send")).to_be_visible()

    enter(page.locator("#key"), "sf_wrong")
    expect(page.locator("#key-help")).to_contain_text("did not accept")
    enter(page.locator("#key"), ann.key)
    say(DAY_OUT, "$137.00")
    site.model.will(call("write_file", path="plan.txt", content="Nine."), "Saved.")
    say("Save my plan to plan.txt", "Nine.")

    page.reload()
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".turn").last).to_contain_text("Saved.")
    expect(page.locator(".turn").first).to_contain_text("$137.00")
