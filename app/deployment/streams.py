"""Mends how Aegra 0.11 streams a run from one worker through another."""
# pyright: reportMissingImports=false

from collections.abc import AsyncIterator
from contextlib import aclosing
from importlib.metadata import version
from typing import Any

from aegra_api.services import redis_broker
from aegra_api.services.broker import broker_manager


class GaplessBroker(redis_broker.RedisRunBroker):
    async def aiter(self) -> AsyncIterator[tuple[str, Any]]:
        """Aegra loses the events between its replay and its subscription, and may stop before the last.

        So this replays again at both moments. Its caller drops the events that it has sent already.
        """
        try:
            async with aclosing(super().aiter()) as live:
                first = await anext(live, None)
                for event in [*await self.replay(None), *filter(None, [first])]:
                    yield event
                async for event in live:
                    yield event
            for event in await self.replay(None):
                yield event
        finally:
            if self.is_finished():  # only the worker that ran it would ever let go of it
                broker_manager.remove_broker(self.run_id)


def mend_streams() -> None:
    """The broker is no public interface, so it is replaced only in the releases that this was tested on."""
    if not (installed := version("aegra-api")).startswith("0.11."):
        raise SystemExit(
            f"Surefoot cannot run on aegra-api {installed}; run: pip install 'aegra-api==0.11.*'"
        )
    redis_broker.RedisRunBroker = GaplessBroker
