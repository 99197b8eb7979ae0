"""The tools of website-monitor, and the snapshots that they keep."""

import asyncio
import difflib
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock
from langchain_core.tools import tool

from ...runtime.atomic import replace_file
from ...runtime.budget import clip
from ...runtime.settings import home, redact
from ...runtime.users import user_key
from ...tools.results import ToolResult
from ...tools.traits import read_only, traits
from ...tools.web.addresses import parse_url
from ...tools.web.pages import page_text
from ..toolbox import current_toolbox, use_tool

ALIGNED_LINES = 2000  # aligning takes more than linear time
CHANGES_KEPT = 100  # once delivered somewhere, for a destination that is behind
DIFF_TOKENS, ALERT_TOKENS = 2500, 600
# What a page says of its own freshness differs on every visit.
CLOCK = re.compile(
    r"\b(?:updated|generated|rendered|refreshed|loaded|served|as of|(?:server|current|local) time)\b"
    r"(?:[\d ,:/.T-]|\b(?:at|on|today)\b|(?<=\d)(?:st|nd|rd|th)"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b){0,40}?"
    r"\d{1,2}:\d\d[\d:.+Z]*(?: ?[ap]m)?"
    r"|\b(?:generated|rendered|loaded|served) in [\d.]{1,12}"
    r"|\b(?:\d{1,4}|an?) (?:second|minute|hour|day|week|month)s? ago",
    re.IGNORECASE,
)


@dataclass
class Snapshot:
    lines: list[str] | None = None
    changes: list[str] = field(default_factory=list)
    """Every change that was seen. Each is kept before anything can go wrong with its alert."""
    delivered: dict[str, int] = field(default_factory=dict)
    """How many of the changes each destination has had."""


@traits(read_only=True, online=True, url_argument="url")
@tool
async def compare_page(url: str, slack: str = "", ignore: str = "") -> ToolResult:
    """Fetch a page, and give the changes that this destination has not been told of."""
    try:
        text = await page_text(url, everything=True)
    except Exception as error:
        await asyncio.to_thread(_log, url, f"fetch failed: {error}")
        raise
    return await asyncio.to_thread(_compare, url, text, slack, ignore)


@read_only
@tool
async def send_alert(url: str, diff: str, upto: int, summary: str = "", slack: str = "") -> ToolResult:
    """Deliver an alert, and only then count its changes as told."""
    lines = clip(diff, ALERT_TOKENS).replace("```", "'''")
    alert = "\n\n".join(filter(None, [f"{redact(url)} has changed.", summary, f"```\n{lines}\n```"]))
    if "deliver_alert" in current_toolbox():
        error = (await use_tool("deliver_alert", text=alert)).error
    else:
        error = (await use_tool("post_slack_message", text=alert, channel=slack)).error if slack else None
    if error:
        await asyncio.to_thread(_log, url, f"alert failed: {error}")
        raise RuntimeError(f"{error} The change is kept for the next check.")
    await asyncio.to_thread(_mark_delivered, url, slack, upto)
    return ToolResult(alert)


def _compare(url: str, text: str, slack: str, ignore: str) -> ToolResult:
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    with _snapshot(url) as snapshot:
        status = f"No change at {url}."
        if snapshot.lines is None:
            status = f"Saved a first snapshot of {url}."
        elif change := _difference(_steady(snapshot.lines, ignore), _steady(lines, ignore)):
            snapshot.changes.append(clip(change, DIFF_TOKENS))
        snapshot.lines = lines
        told = snapshot.delivered.setdefault(_key(slack), max(snapshot.delivered.values(), default=0))
    diff = "\n\nAnd then:\n".join(filter(None, snapshot.changes[told:]))
    _log(url, "changed" if diff else "unchanged" if status.startswith("No") else "first snapshot")
    found = {"diff": diff, "upto": len(snapshot.changes), "site": urlsplit(str(parse_url(url))).hostname}
    return ToolResult(diff or status, data=found | {"status": "" if diff else status})


def _mark_delivered(url: str, slack: str, upto: int) -> None:
    with _snapshot(url) as snapshot:
        snapshot.delivered[_key(slack)] = max(upto, snapshot.delivered.get(_key(slack), 0))
        stale = max(upto - CHANGES_KEPT, 0)
        snapshot.changes[:stale] = [""] * stale
    _log(url, "alerted in Slack" if slack else "alerted")


def _steady(lines: list[str], ignore: str) -> list[str]:
    return [CLOCK.sub("…", line) for line in lines if not (ignore and ignore.casefold() in line.casefold())]


def _difference(old: list[str], new: list[str]) -> str:
    if old == new:
        return ""
    if len(old) + len(new) <= ALIGNED_LINES:
        marked = list(difflib.unified_diff(old, new, n=1, lineterm=""))[3:]
        return "\n".join("…" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in marked)
    before, after = set(old), set(new)
    marked = [f"- {line}" for line in old if line not in after]
    marked += [f"+ {line}" for line in new if line not in before]
    return "\n".join(marked) or "Lines were moved or repeated."


@contextmanager
def _snapshot(url: str) -> Iterator[Snapshot]:
    """Read, change and replace in one step, as checks from cron may overlap."""
    file = _folder() / f"{_key(str(parse_url(url)))}.json"
    with FileLock(file.with_suffix(".lock"), timeout=30):
        snapshot = Snapshot(**json.loads(file.read_text())) if file.exists() else Snapshot()
        yield snapshot
        replace_file(file, json.dumps(asdict(snapshot)).encode())


def _log(url: str, outcome: str) -> None:
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    with (_folder() / "runs.log").open("a", encoding="utf-8") as log:
        log.write(" ".join(redact(f"{now} {url} {outcome}").split()) + "\n")


def _folder() -> Path:
    folder = home() / "watch" / user_key()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


TOOLS = (compare_page, send_alert)
