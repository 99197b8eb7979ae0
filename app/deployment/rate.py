"""How many requests each user has made in their current minute."""

import time
from typing import Any

from pydantic import Field

from ...runtime.settings import EnvSettings

WINDOW_SECONDS = 60
REQUESTS_A_TURN = 10  # the page also lists threads and reads their state


class RateSettings(EnvSettings):
    turns_a_minute: int = Field(60, ge=1)


class Rate:
    """Counts in Redis, so that all workers share one allowance, or else in this process."""

    def __init__(self, redis: Any = None) -> None:
        self._redis, self._turns = redis, RateSettings.current().turns_a_minute
        self._windows: dict[str, tuple[int, float]] = {}

    async def exceeded(self, user: str, is_turn: bool) -> tuple[str, int] | None:
        """Count a request. If it is one too many: the limit in words, and the seconds until it lifts."""
        kind, limit = ("turns", self._turns) if is_turn else ("requests", self._turns * REQUESTS_A_TURN)
        count, seconds = await self._count(f"surefoot:{kind}:{user}")
        return (f"{limit:,} {kind} a minute", int(seconds) + 1) if count > limit else None

    async def _count(self, key: str) -> tuple[int, float]:
        if self._redis:
            steps = self._redis.pipeline().set(key, 0, ex=WINDOW_SECONDS, nx=True).incr(key).ttl(key)
            return tuple((await steps.execute())[1:])
        now = time.monotonic()
        count, end = self._windows.get(key, (0, now))
        count, end = self._windows[key] = (count + 1, end) if now < end else (1, now + WINDOW_SECONDS)
        return count, end - now
