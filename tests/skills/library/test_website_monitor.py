import re

import pytest
from typer.testing import CliRunner

from fakes.model import call, failure
from fakes.server import Response
from fakes.services import FakeServices
from surefoot.app.cli import app
from talk import Thread, answer


def page(price, more=""):
    return f"<html><title>Pricing</title><h1>Pro plan</h1><p>It costs ${price} a month.</p>{more}</html>"


@pytest.fixture
def watch(site):
    def run(html, *options):
        site.pages["/"] = html
        return CliRunner().invoke(app, ["watch", site.url, *options])

    return run


@pytest.fixture
def slack(online, monkeypatch):
    with FakeServices() as fake:
        monkeypatch.setenv("SUREFOOT_SLACK_URL", fake.env()["SUREFOOT_SLACK_URL"])
        monkeypatch.setenv("SUREFOOT_SLACK_TOKEN", "xoxb-test-token")
        yield fake


def test_no_real_change_means_no_output_and_no_model_call(watch, model):
    def noise(n):
        return f"<script>id={n}</script><p>Updated today at 10:0{n}:15</p><p>Seen {n} minutes ago</p>Ad {n}"

    runs = [watch(page(20, noise(n)), "--ignore", "ad ") for n in (2, 3)]
    assert [(run.exit_code, run.output) for run in runs] == [(0, "")] * 2 and not model.requests


def test_a_change_of_opening_hours_is_real_and_needs_no_model(watch):
    watch(page(20, "<p>Open from 9:00</p>"))
    assert "+ Open from 10:00" in watch(page(20, "<p>Open from 10:00</p>")).stdout


def test_a_change_is_searched_for_summarised_and_alerted_once(watch, model, site, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SEARXNG_URL", site.url)
    site.pages["/search"] = Response({"results": [{"title": "Shop raises prices", "url": "https://a.test"}]})
    model.will("Pro rose from $20 to $25.")
    watch(page(20))
    assert "Pro rose from $20 to $25." in watch(page(25)).stdout
    assert "Shop raises prices" in model.bodies[0]["messages"][-1]["content"]
    assert (watch(page(25)).stdout, len(model.requests)) == ("", 1)


def test_a_failing_model_does_not_stop_the_alert(watch, model):
    model.will(failure(401, "invalid_api_key"))
    watch(page(20))
    assert "+ It costs $25 a month." in watch(page(25)).stdout


def test_a_failed_fetch_or_alert_loses_no_change_and_every_run_is_logged(watch, slack, home):
    watch(page(20), "--slack", "#ops")
    assert watch(Response("Down", 503), "--slack", "#ops").exit_code == 1
    slack.replies["slack"] = Response("Down", 503)
    assert watch(page(25), "--slack", "#ops").exit_code == 1
    del slack.replies["slack"]
    assert watch(page(20), "--slack", "#ops").exit_code == 0
    watch(page(20), "--slack", "#ops")
    _, posted = (request.json for request in slack.asked("slack"))
    assert posted["channel"] == "#ops" and "+ It costs $25" in posted["text"]
    log = re.findall(r"(?m)^\d{4}-\S+T\S+ \S+ (\w+)", (home / "watch/local/runs.log").read_text())
    assert log == ["first", "fetch", "changed", "alert", "changed", "alerted", "unchanged"]


def test_a_look_from_the_terminal_does_not_swallow_slacks_alert(watch, slack):
    watch(page(20), "--slack", "#ops")
    assert "$25" in watch(page(25)).stdout
    watch(page(25), "--slack", "#ops")
    assert len(slack.asked("slack")) == 1


def test_in_a_conversation_the_post_waits_for_approval_and_is_what_was_shown(watch, slack, site, model):
    watch(page(20))
    site.pages["/"] = page(25)
    model.will(call("website-monitor", url=site.url, slack="#ops"), "It is $25 now.", "Something else.")
    thread = Thread()
    paused = thread.ask(f"Has {site.url} changed? If so tell #ops on Slack.")
    [request] = paused["__interrupt__"][0].value["action_requests"]
    assert "It is $25 now." in request["args"]["text"] and not slack.asked("slack")
    site.pages["/"] = page(30)
    assert "It is $25 now." in answer(thread.decide("approve"))
    assert [each.json["text"] for each in slack.asked("slack")] == [request["args"]["text"]]


def test_every_keeps_checking_after_a_failure(watch, site, monkeypatch):
    pages = [page(25), Response("Down", 503)]

    def sleep(seconds):
        assert seconds == 900
        if not pages:
            raise KeyboardInterrupt
        site.pages["/"] = pages.pop()

    monkeypatch.setattr("surefoot.app.watch.sleep", sleep)
    assert "+ It costs $25" in watch(page(20), "--every", "15m").stdout
    assert watch(page(20), "--every", "soon").exit_code == 2


def test_an_address_given_by_name_needs_no_approval(site):
    site.pages["/"] = page(20)
    output = Thread().ask(f"/website-monitor url={site.url}")
    assert "__interrupt__" not in output and output["errors"] == []


def test_watching_for_slack_without_an_account_stops_at_once(watch):
    run = watch(page(20), "--slack", "#ops", "--every", "1h")
    assert run.exit_code == 2 and "SUREFOOT_SLACK_TOKEN" in run.stderr
