"""Running website-monitor with nobody there to approve: it gets one destination, and can reach no other."""

import asyncio
from collections.abc import Callable

from langchain_core.tools import tool

from ..tools.catalogue import unavailable
from ..tools.traits import read_only
from ..tools.web import search_web
from ..tools.work import post_slack_message
from .chains.running import run_chain
from .folders import Skills
from .skill import LIBRARY
from .toolbox import using, vouch_for


async def watch_once(
    url: str, slack: str | None, ignore: str | None, show: Callable[[str], None]
) -> tuple[str, bool]:
    """A line on what happened, and whether the check failed. Without `slack`, an alert goes to `show`."""

    @read_only  # naming the destination was the approval
    @tool
    async def deliver_alert(text: str) -> None:
        """Deliver an alert."""
        if slack:
            await post_slack_message.ainvoke({"text": text, "channel": slack})
        else:
            await asyncio.to_thread(show, text)

    [monitor] = await asyncio.to_thread(Skills, [LIBRARY / "website-monitor"])
    with using({each.name: each for each in (deliver_alert, search_web) if not unavailable(each)}):
        vouch_for(url)
        result = await run_chain(monitor, {"url": url, "slack": slack, "ignore": ignore})
    return result.error or result.content.partition("\n")[0], bool(result.error)
