"""Every test gets its own home and workspace, no keys, and no way to an outside service."""

import os
import re
import threading

import pytest

from fakes.model import FakeModel, Reply, events
from fakes.server import Response

FOREIGN = re.compile(r"SUREFOOT_|GROQ_|OPENAI_|LANGSMITH_|LANGCHAIN_|GITHUB_TOKEN|BRAVE_|SERPER_")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """Offline by default. A test of a service points its URL at a fake and uses `online`."""
    for name in filter(FOREIGN.match, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("SUREFOOT_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("SUREFOOT_WORKSPACE", str(tmp_path_factory.mktemp("workspace")))
    monkeypatch.setenv("SUREFOOT_OFFLINE", "1")


@pytest.fixture
def online(isolated, monkeypatch):
    monkeypatch.delenv("SUREFOOT_OFFLINE")


@pytest.fixture
def home(isolated):
    from surefoot.runtime.settings import home

    return home()


@pytest.fixture
def workspace(isolated):
    from surefoot.runtime.users import workspace

    return workspace()


@pytest.fixture
def model(isolated, monkeypatch, request):
    """A scripted model behind Groq's client, or behind the provider given as an indirect parameter."""
    with FakeModel() as fake:
        for name, value in fake.env(getattr(request, "param", "groq")).items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def held():
    """A reply that stops in the middle until `held.set()`."""
    event = threading.Event()

    def pieces():
        sent = list(events(Reply("The first part is here. And then, after a long wait, the second part.")))
        yield from sent[:8]
        event.wait(100)
        yield from sent[8:]

    event.reply = lambda _: Response(pieces(), headers={"content-type": "text/event-stream"})
    yield event
    event.set()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"  # CI installs everything, so a skip there hides a broken test
    return report
