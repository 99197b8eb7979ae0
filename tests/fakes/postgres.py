"""A real, throwaway Postgres on loopback: `with Postgres() as server: server.create_database()`."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from fakes.dev_server import free_port


class Postgres:
    def __enter__(self):
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if initdb is None:
            pytest.skip("needs PostgreSQL's initdb")
        self._programs = Path(initdb).parent
        self._user = "nobody" if os.geteuid() == 0 else None  # Postgres will not run as root
        self.folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self.port = free_port()
        self._run(
            "initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode=immediate")
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def create_database(self, script=""):
        """The URL of a new database, in which `script` has run."""
        name = f"test_{uuid.uuid4().hex}"
        for database, sql in (("postgres", f"CREATE DATABASE {name}"), (name, script)):
            with psycopg.connect(self.url(database), autocommit=True) as connection:
                connection.execute(sql)
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
