import pytest

from fakes.services import FakeServices


@pytest.fixture
def services(online, monkeypatch):
    with FakeServices() as fake:
        for name, url in fake.env().items():
            monkeypatch.setenv(name, url)
        yield fake
