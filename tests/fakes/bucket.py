"""A real S3 server on loopback, SeaweedFS, with one bucket called reports."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from .dev_server import free_port

IDENTITIES = [
    {
        "name": "owner",
        "credentials": [{"accessKey": "key", "secretKey": "secret"}],
        "actions": ["Admin", "Read", "Write"],
    },
    {"name": "anonymous", "actions": ["Read"]},
]


@contextmanager
def bucket_server(folder):
    """Yields its URL. Writing takes the key "key" with the secret "secret"; anyone may read."""
    if not shutil.which("weed"):
        pytest.skip("needs weed (conda-forge's seaweedfs)")
    (folder / "s3.json").write_text(json.dumps({"identities": IDENTITIES}))
    (folder / "data").mkdir()
    parts = ("master", "volume", "filer", "s3")
    ports = {f"-{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    options = (
        "-ip=127.0.0.1 -ip.bind=127.0.0.1 -s3 -s3.port.iceberg=0 -master.telemetry=false -master.peers=none"
    )
    command = [
        "weed",
        "server",
        "-dir=data",
        "-s3.config=s3.json",
        "-master.volumeSizeLimitMB=8",
        *options.split(),
    ]
    command += [f"{name}={port}" for name, port in ports.items()]
    url = f"http://127.0.0.1:{ports['-s3.port']}"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as weed:
        try:
            while not _answers(url):
                assert weed.poll() is None, "weed did not start"
                time.sleep(0.2)
            httpx.post(f"http://127.0.0.1:{ports['-filer.port']}/buckets/reports/").raise_for_status()
            yield url
        finally:
            weed.kill()


def _answers(url):
    with suppress(httpx.TransportError):
        return httpx.get(url)
