"""Starting the whole stack in order: Postgres and Redis, the migrations, then Aegra's workers."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from ...runtime.settings import BadSetting, home
from ...runtime.users import QuotaSettings
from . import services
from .rate import RateSettings

FIXED = {"REDIS_BROKER_ENABLED": "true", "RUN_MIGRATIONS_ON_STARTUP": "false", "CRON_ENABLED": "false"}
DEFAULTS = {
    "AEGRA_CONFIG": str(Path(__file__).with_name("aegra.json")),
    "ENV_MODE": "PRODUCTION",  # logs as JSON lines
    "WORKER_COUNT": "2",
    "N_JOBS_PER_WORKER": "50",  # a turn mostly waits for the model
    "REDIS_MAX_CONNECTIONS": "2000",  # each open stream holds one
    "STUCK_PENDING_THRESHOLD_SECONDS": "30",
}


def run_stack(host: str, port: int, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    for settings in (RateSettings, QuotaSettings):
        settings.current()  # a bad one is reported now, not by each worker
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    os.environ.update(DEFAULTS | os.environ | FIXED)
    with ExitStack() as running:
        for variable, start in (("DATABASE_URL", services.postgres), ("REDIS_URL", services.redis)):
            if not os.environ.get(variable):
                folder = home().resolve() / start.__name__
                running.enter_context(_alone(folder))
                os.environ.update(running.enter_context(start(folder)))
        # -P: a file in the current folder must not stand in for a library.
        if subprocess.run([sys.executable, "-P", "-m", f"{__package__}.migrate"]).returncode:
            raise BadSetting("No worker was started.")
        uvicorn.run(
            "aegra_api.main:app",
            host=host,
            port=port,
            workers=workers,
            access_log=False,  # Aegra writes its own
            timeout_worker_healthcheck=60,
            timeout_graceful_shutdown=30,
        )


def _alone(folder: Path) -> FileLock:
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        return lock.acquire(timeout=0)  # pyright: ignore[reportReturnType]
    except Timeout:
        raise BadSetting(f"Another `surefoot deploy` is using {folder}.") from None
