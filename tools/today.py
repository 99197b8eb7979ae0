"""The user's time zone, and the date there."""

import asyncio
from datetime import date, datetime
from zoneinfo import ZoneInfo

from ..runtime import run


async def user_zone() -> ZoneInfo:
    return await asyncio.to_thread(lambda: run.preferences().zone)  # it reads the disk


async def today_in(zone: str = "") -> date:
    """The date in an IANA zone, or else in the user's."""
    return datetime.now(await asyncio.to_thread(ZoneInfo, zone) if zone else await user_zone()).date()
