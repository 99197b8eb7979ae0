"""Aegra's streaming on a real Redis, with an event put into the moment at which it could be lost."""

import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from surefoot.app.deployment.services import redis

pytestmark = pytest.mark.deploy


async def test_what_is_said_between_replay_and_subscription_is_streamed_once(monkeypatch):
    monkeypatch.setenv("REDIS_BROKER_ENABLED", "true")
    from aegra_api.core.redis_manager import redis_manager
    from aegra_api.services.broker import broker_manager
    from aegra_api.services.redis_broker import RedisBrokerManager
    from aegra_api.services.streaming_service import streaming_service
    from aegra_api.settings import settings

    from surefoot.app.deployment.streams import mend_streams

    async def say(*event):
        await other_worker.get_or_create_broker("run").put(await other_worker.allocate_event_id("run"), event)

    mend_streams()
    other_worker = RedisBrokerManager()
    with tempfile.TemporaryDirectory() as folder, redis(Path(folder)) as where:
        monkeypatch.setattr(settings.redis, "REDIS_URL", where["REDIS_URL"])
        await redis_manager.initialize()
        stream = streaming_service.stream_run_execution(SimpleNamespace(run_id="run", status="pending"))
        await say("custom", "First")
        heard = await anext(stream)
        await say("custom", "Second")
        await say("end", {"status": "success"})
        heard += "".join([event async for event in stream])
        await redis_manager.close()
    assert [heard.count(part) for part in ("First", "Second", "event: end")] == [1, 1, 1]
    assert broker_manager.get_broker("run") is None
