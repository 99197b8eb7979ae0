"""Bring the database up to date. It runs before the workers, which would collide if each tried."""
# pyright: reportMissingImports=false

import asyncio
import sys
import time

import psycopg
from aegra_api.core.database import db_manager
from aegra_api.core.migrations import run_migrations_if_needed
from aegra_api.services.langgraph_service import get_langgraph_service
from aegra_api.settings import settings
from redis import Redis, RedisError
from typer import BadParameter

from ...runtime.settings import redact
from .streams import mend_streams

ITS_THREAD = "ADD CONSTRAINT {name} FOREIGN KEY ({key}) REFERENCES thread ({key}) ON DELETE CASCADE"
# What Aegra does not see to, Postgres does.
RULES = [
    # Two runs at once on a thread would each save their own answer, and one would be lost.
    "CREATE UNIQUE INDEX surefoot_one_run ON runs (thread_id) WHERE status IN ('pending', 'running')",
    # Aegra checks a thread's owner first and stores the run later.
    "CREATE UNIQUE INDEX surefoot_owner ON thread (thread_id, user_id)",
    "ALTER TABLE runs " + ITS_THREAD.format(name="surefoot_own_thread", key="thread_id, user_id"),
    # A run that outlives its deleted thread would save it again, for whoever next takes that id.
    *(
        f"ALTER TABLE {table} " + ITS_THREAD.format(name="surefoot_live_thread", key="thread_id")
        for table in ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
    ),
]


def migrate() -> None:
    mend_streams()  # which refuses an untested Aegra now, and not in each worker
    try:
        Redis.from_url(settings.redis.REDIS_URL, socket_connect_timeout=10).ping()
        database = psycopg.connect(settings.db.database_url_sync, autocommit=True, connect_timeout=10)
    except (psycopg.Error, RedisError, ValueError) as error:
        variable = "DATABASE_URL" if isinstance(error, psycopg.Error) else "REDIS_URL"
        sys.exit(redact(f"{variable} cannot be used: {error}"))
    with database:
        # Machines that start together take turns. They poll, since building an index waits for every query.
        while database.execute("SELECT pg_try_advisory_lock(hashtext('surefoot'))").fetchone() != (True,):
            time.sleep(0.5)
        run_migrations_if_needed()
        asyncio.run(_first_start())
        named = "SELECT 1 FROM pg_class WHERE relname = 'surefoot_one_run'"
        if not database.execute(named).fetchone():
            with database.transaction():
                for rule in RULES:
                    database.execute(rule.encode())


async def _first_start() -> None:
    """Make LangGraph's tables and the assistant. That loads the graph, so a broken one stops the start."""
    await db_manager.initialize()
    try:
        await get_langgraph_service().initialize()
    except BadParameter as error:
        sys.exit(error.message)
    finally:
        await db_manager.close()


if __name__ == "__main__":
    migrate()
