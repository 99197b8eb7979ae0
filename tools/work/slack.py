"""Slack messages, through a bot token or incoming webhooks. The words stay words: no mentions, no markup."""

import html
import os
import re
from typing import Any

import httpx
from langchain_core.tools import tool
from pydantic import SecretStr

from ...runtime.http import ServiceError, read_json, request, require_online
from ...runtime.settings import EnvSettings
from ..parts import split_into_parts
from ..replies import expecting
from ..traits import calculation, traits

LONGEST_MESSAGE = 12_000
SECTION_CHARACTERS = 3000
TITLE_CHARACTERS = 150
NAMED_WEBHOOK = re.compile(r"SUREFOOT_SLACK_(\w+)_WEBHOOK")
ADVICE = {
    "channel_not_found": "check the channel's name, and invite the bot if it is private",
    "not_in_channel": "invite the bot to the channel",
    "missing_scope": "give the token the chat:write scope",
    "invalid_auth": "check SUREFOOT_SLACK_TOKEN",
}


class SlackSettings(EnvSettings):
    slack_url: str = "https://slack.com/api"
    slack_token: SecretStr | None = None
    slack_webhook: SecretStr | None = None
    slack_channel: str = ""
    """Where a message goes that names no channel."""


def slack_setup() -> str | None:
    settings = SlackSettings.current()
    is_ready = settings.slack_token or settings.slack_webhook or _named_webhooks()
    return None if is_ready else "set SUREFOOT_SLACK_TOKEN or SUREFOOT_SLACK_WEBHOOK"


@calculation("format this as a Slack message", "draft a Block Kit payload")
@tool
async def format_slack_message(text: str, title: str = "") -> dict[str, Any]:
    """Lay out a Slack message as Block Kit JSON, without posting it."""
    return _payload(text, title)


@traits(
    online=True,
    account="slack",
    setup=slack_setup,
    defaults=lambda: {"channel": SlackSettings.current().slack_channel or "(the default)"},
    examples=[
        "post this in #general",
        "tell the team on Slack that the release is out",
        "notify the channel",
    ],
)
@tool
async def post_slack_message(text: str, channel: str = "", title: str = "") -> str:
    """Post a plain-text message to a Slack channel."""
    settings, payload = SlackSettings.current(), _payload(text, title)
    channel = channel.strip() or settings.slack_channel
    webhook = _named_webhooks().get(_key(channel))
    # A webhook fixes its own channel, so it must not take a message that is meant for another.
    if not webhook and settings.slack_webhook and _key(channel) == _key(settings.slack_channel):
        webhook = settings.slack_webhook.get_secret_value()
    if webhook:
        response = await _post(webhook, payload, {})
        problem = None if response.text == "ok" else response.text[:100]
    elif settings.slack_token and channel:
        headers = {"Authorization": f"Bearer {settings.slack_token.get_secret_value()}"}
        response = await _post(
            f"{settings.slack_url}/chat.postMessage", payload | {"channel": channel}, headers
        )
        with expecting("Slack"):
            reply = read_json("Slack", response)
            problem = None if reply["ok"] else reply["error"]
    elif channel:
        raise ServiceError(
            f"To post to {channel}, set SUREFOOT_SLACK_TOKEN or SUREFOOT_SLACK_{_key(channel)}_WEBHOOK."
        )
    else:
        raise ServiceError("Name a Slack channel, or set SUREFOOT_SLACK_CHANNEL or SUREFOOT_SLACK_WEBHOOK.")
    if problem is not None:
        raise ServiceError(
            f"Slack refused the message ({problem}); {ADVICE.get(problem, 'it was not posted')}."
        )
    return f"Posted to {channel or 'Slack'}."


async def _post(url: str, payload: dict[str, Any], headers: dict[str, str]) -> httpx.Response:
    require_online("Slack")
    try:
        return await request("Slack", "POST", url, json=payload, headers=headers, expect=(400, 403, 404, 410))
    except ServiceError as error:
        raise ServiceError(f"{error} The message is not sent again; check whether it arrived.") from None


def _payload(text: str, title: str) -> dict[str, Any]:
    if not 0 < len(text.strip()) <= LONGEST_MESSAGE:
        raise ValueError(
            f"A Slack message has 1 to {LONGEST_MESSAGE:,} characters, not {len(text.strip()):,}."
        )
    text, title = (html.escape(each.strip(), quote=False) for each in (text, title))
    if len(title) > TITLE_CHARACTERS:
        raise ValueError(f"A Slack title has at most {TITLE_CHARACTERS} characters.")
    parts = [("header", title)] if title else []
    parts += [("section", part) for part in split_into_parts(text, SECTION_CHARACTERS)]
    blocks = [
        {"type": kind, "text": {"type": "plain_text", "text": words, "emoji": False}} for kind, words in parts
    ]
    # Notifications show `text`.
    return {
        "text": title or parts[0][1],
        "blocks": blocks,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


def _named_webhooks() -> dict[str, str]:
    return {
        found[1]: url.strip()
        for name, url in os.environ.items()
        if url and (found := NAMED_WEBHOOK.fullmatch(name))
    }


def _key(channel: str) -> str:
    return re.sub(r"\W", "_", channel.removeprefix("#")).upper()
