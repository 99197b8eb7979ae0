"""A deployment as it is run for real: on an outside Postgres and Redis, behind the docs' nginx with TLS."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import psycopg
import pytest

from deployed import new_site, until
from fakes.dev_server import ROOT, free_port
from fakes.postgres import Postgres
from talk import asking

pytestmark = pytest.mark.deploy


@contextmanager
def running(command, folder, is_ready):
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: process.poll() is not None or is_ready())
            assert process.poll() is None
            yield
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def site():
    with new_site() as site, Postgres() as postgres:
        port, site.database = free_port(), postgres.create_database()
        site.redis = f"redis://:a-password@127.0.0.1:{port}/2"
        command = f"redis-server --bind 127.0.0.1 --port {port} --requirepass a-password --pidfile redis.pid"
        with (
            running(command.split(), site.folder, (site.folder / "redis.pid").exists),
            site.on_aegra(DATABASE_URL=site.database, REDIS_URL=site.redis),
        ):
            yield site


@pytest.fixture
def through_proxy(site, ann, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("needs nginx")
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"openssl {certify} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    server = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text())[1]
    server = server.replace("443", address := f"127.0.0.1:{free_port()}").replace("/etc/surefoot/", "")
    server = server.replace("http://127.0.0.1:2024", site.url)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {scratch} {server} }}")
    trusted = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with (
        running(command, tmp_path, (tmp_path / "nginx.pid").exists),
        httpx.Client(
            base_url=f"https://{address}", headers=ann.headers, verify=trusted, timeout=15
        ) as client,
    ):
        yield client


def test_turns_are_kept_in_the_outside_postgres_and_pass_through_the_outside_redis(site, ann):
    from redis import Redis  # only the deploy extra has it, and this file is collected without that too

    ann.ask("We paid $10 for lunch.", thread := ann.thread())
    assert "$22.00" in ann.ask("add a $12 taxi", thread)
    with psycopg.connect(site.database) as database, Redis.from_url(site.redis) as redis:
        assert database.execute("SELECT count(*) FROM runs WHERE user_id = %s", [ann.name]).fetchone() == (2,)
        assert redis.get(f"surefoot:turns:{ann.name}") == b"2"
    assert not (site.home / "postgres").exists() and not (site.home / "redis").exists()


def test_an_answer_streams_through_the_proxy_before_it_is_finished(site, ann, through_proxy, held):
    site.model.will(held.reply)
    run = {"assistant_id": "assistant", "input": asking("Hello there"), "stream_mode": "messages-tuple"}
    with through_proxy.stream("POST", f"{ann.thread()}/runs/stream", json=run) as reply:
        lines = reply.iter_lines()
        assert "second part" not in next(line for line in lines if "first part" in line)
        held.set()
        assert "second part" in "".join(lines)


def test_the_page_and_a_large_file_pass_through_the_proxy(through_proxy):
    assert "<title>Surefoot" in through_proxy.get("/").text
    through_proxy.put("/files/large.txt", content=(data := b"x" * 9_000_000)).raise_for_status()
    assert through_proxy.get("/files/large.txt").content == data
