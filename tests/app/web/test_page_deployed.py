"""The same page on `surefoot deploy`, which asks for a key and stores a turn only at its end."""

from playwright.sync_api import expect

from fakes.model import call, failure
from served import button, on_deploy
from talk import DAY_OUT

pytestmark = on_deploy


def test_a_user_carries_on_through_stops_and_reloads(page, site, say, held):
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
    with page.expect_download() as download:
        page.get_by_role("link", name="plan.txt", exact=True).click()
    assert download.value.path().read_text() == "Nine."


def test_a_revoked_key_hides_the_threads_and_keeps_the_message(page, site, user, say):
    say("We paid $10 for a secret lunch.")
    expect(page.locator("#thread-list")).to_contain_text("secret lunch")
    site.revoke(user)
    page.keyboard.type("6 x 7\n")
    expect(page.get_by_role("dialog")).to_contain_text("did not accept")
    page.keyboard.press("Escape")
    expect(page.locator("body")).not_to_contain_text("lunch", ignore_case=True)
    expect(page.get_by_label("Message")).to_have_value("6 x 7")


def test_a_first_message_that_is_rate_limited_leaves_no_thread(page, user):
    nowhere = "/threads/0b1f6f0e-5d0c-4a53-9a57-7c1d2f6b8e41"
    while user.post(f"{nowhere}/runs", json={}).status_code != 429:
        pass
    page.get_by_label("Message").fill("6 x 7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("over the limit")
    expect(page.get_by_label("Message")).to_have_value("6 x 7")
    assert user.post("/threads/search", json={}).json() == []


def test_a_refused_model_key_is_told_to_the_operator(site, say):
    site.model.will(failure(401, "invalid_api_key"))
    turn = say("Good morning")
    expect(turn.locator(".failure")).to_contain_text("tell whoever runs this server")
    expect(turn).not_to_contain_text("GROQ_API_KEY")
    assert "check GROQ_API_KEY" in site.log()


def test_a_file_past_the_quota_is_refused_until_another_is_deleted(page):
    def attach(name):
        page.locator("#picker").set_input_files({"name": name, "mimeType": "", "buffer": b"x" * 600_000})

    attach("one.txt")
    expect(page.locator("#attached")).to_contain_text("one.txt")
    attach("two.txt")
    expect(page.get_by_role("alert")).to_contain_text("0.6 MB of your 1 MB")
    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Files").click()
    button(page, "Delete one.txt").click()
    expect(page.get_by_role("dialog")).to_contain_text("No files yet")
    button(page, "Close").click()
    attach("two.txt")
    expect(page.locator("#attached")).to_contain_text("two.txt")
