import html
import json

import pytest

from fakes.server import Response
from surefoot.runtime.http import ServiceError
from surefoot.tools.work import format_slack_message, post_slack_message, slack_setup


@pytest.fixture
def bot(services, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SLACK_TOKEN", "xoxb-test")
    return services


@pytest.fixture
def webhooks(services, monkeypatch):
    monkeypatch.setenv("SUREFOOT_SLACK_WEBHOOK", f"{services.url}/slack/hook/default")
    monkeypatch.setenv("SUREFOOT_SLACK_ON_CALL_WEBHOOK", f"{services.url}/slack/hook/on-call")
    return services


def test_slack_says_what_would_switch_it_on():
    assert slack_setup() == "set SUREFOOT_SLACK_TOKEN or SUREFOOT_SLACK_WEBHOOK"


async def test_a_bot_posts_to_the_channel_named(bot):
    said = await post_slack_message.ainvoke({"text": "It is out.", "channel": "#general", "title": "Release"})
    [request] = bot.asked("slack")
    assert (said, request.headers["authorization"]) == ("Posted to #general.", "Bearer xoxb-test")
    assert request.json["channel"] == "#general"
    assert [block["text"]["text"] for block in request.json["blocks"]] == ["Release", "It is out."]


async def test_mentions_links_and_markup_stay_text():
    payload = await format_slack_message.ainvoke(
        {"text": "<!channel> *R&D* <https://a.example|b>", "title": "<@U1>"}
    )
    assert "<" not in json.dumps(payload)
    assert {block["text"]["type"] for block in payload["blocks"]} == {"plain_text"}
    assert not payload["mrkdwn"]


@pytest.mark.parametrize("text", ["line\n" * 1500 + "end", "&<" * 3000, "x" * 7000])
async def test_a_long_message_is_split_with_nothing_lost(text):
    sections = [
        block["text"]["text"] for block in (await format_slack_message.ainvoke({"text": text}))["blocks"]
    ]
    assert max(map(len, sections)) <= 3000
    assert "".join(map(html.unescape, sections)) == text


@pytest.mark.parametrize("text", [" ", "x" * 12_001])
async def test_an_empty_or_endless_message_is_refused(text):
    with pytest.raises(ValueError, match="12,000"):
        await format_slack_message.ainvoke({"text": text})


async def test_a_destination_picks_its_own_webhook(webhooks):
    await posted("Disk full", "#on-call")
    await posted("Hello")
    assert [request.path.rpartition("/")[2] for request in webhooks.requests] == ["on-call", "default"]


async def test_a_message_for_one_channel_never_goes_to_another(webhooks):
    with pytest.raises(ServiceError, match="SUREFOOT_SLACK_PAYROLL_WEBHOOK"):
        await posted("Salaries", "payroll")
    assert not webhooks.requests


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ({"ok": False, "error": "not_in_channel"}, "invite the bot"),
        (Response("", 429, {"retry-after": "0"}), "limiting"),
        (Response("", 503), "not sent again"),
    ],
)
async def test_a_failed_post_is_reported_and_not_repeated(bot, reply, said):
    bot.replies["slack"] = reply
    with pytest.raises(ServiceError, match=said):
        await posted("Hello", "general")
    assert len(bot.requests) == 1


async def test_a_webhooks_refusal_is_reported(webhooks):
    webhooks.replies["slack"] = Response("channel_is_archived", 410)
    with pytest.raises(ServiceError, match="channel_is_archived"):
        await posted("Hello")


async def posted(text, channel=""):
    return await post_slack_message.ainvoke({"text": text, "channel": channel})
