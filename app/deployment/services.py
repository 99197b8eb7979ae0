"""Postgres and Redis from the installed programs. They listen on sockets in a private folder, and no port."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...runtime.settings import BadSetting


@contextmanager
def postgres(folder: Path) -> Iterator[dict[str, str]]:
    """Keeps its data in `folder`, and gives the variables that lead to it."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    program = shutil.which("pg_ctl") or max(debian, key=lambda path: float(path.parts[-3]), default=None)
    if program is None:
        raise BadSetting("PostgreSQL is not installed; install it, or set DATABASE_URL.")
    user = "nobody" if os.geteuid() == 0 else None  # Postgres will not run as root
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if user:
        shutil.chown(folder, user)
        if closed := next((each for each in folder.parents if not each.stat().st_mode & 1), None):
            raise BadSetting(f"Postgres will not run as root, and {closed} is closed to other users.")

    def control(*arguments: str, check: bool = True) -> None:
        command = [program, "--pgdata", folder / "data", "--silent", *arguments]
        done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True)
        if check and done.returncode:
            raise BadSetting(f"Postgres failed: {done.stderr}{_last_lines(folder)}")

    if not (folder / "data").exists():
        control("initdb", "--options", "--username=surefoot --auth=trust --encoding=UTF8 --no-locale")
    control("stop", check=False)  # one that a killed start has left running
    control("start", "--log=log", "--options", f"-h '' -p 5432 -k '{folder}' -c max_connections=300")
    try:
        yield {"DATABASE_URL": "postgresql://surefoot@/postgres", "PGHOST": str(folder), "PGPORT": "5432"}
    finally:
        control("stop", check=False)


@contextmanager
def redis(folder: Path) -> Iterator[dict[str, str]]:
    """It saves nothing: the queue is rebuilt from the runs in Postgres."""
    if not shutil.which("redis-server"):
        raise BadSetting("Redis is not installed; install it, or set REDIS_URL.")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    address = folder / "socket"
    _tell(address, b"SHUTDOWN")  # one that a killed start has left running
    command = ["redis-server", "--port", "0", "--unixsocket", address, "--save", "", "--logfile", "log"]
    # In a session of its own, so that Ctrl-C lets the workers finish first.
    with subprocess.Popen(command, cwd=folder, start_new_session=True) as server:
        try:
            while not _tell(address, b"PING"):
                if server.poll() is not None:
                    raise BadSetting(f"Redis failed: {_last_lines(folder)}")
                time.sleep(0.05)
            yield {"REDIS_URL": f"unix://{address}"}
        finally:
            server.terminate()


def _tell(address: Path, command: bytes) -> bytes:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as line:
        line.connect(str(address))
        line.sendall(command + b"\r\n")
        return line.recv(100)
    return b""


def _last_lines(folder: Path) -> str:
    log = folder / "log"
    return "\n".join(log.read_text(errors="replace").splitlines()[-5:]) if log.exists() else ""
