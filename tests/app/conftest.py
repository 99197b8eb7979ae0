from zipfile import ZipFile

import pytest

from deployed import STORED_THREADS
from fakes.model import FakeModel
from served import served


@pytest.fixture(scope="session")
def local(tmp_path_factory):
    """One `surefoot serve` for all the tests that can share it. It starts with release 0.1's threads."""
    with FakeModel() as model, ZipFile(STORED_THREADS) as stored:
        stored.extract("threads.sqlite", home := tmp_path_factory.mktemp("home"))
        env = model.env() | {"SUREFOOT_HOME": str(home), "SUREFOOT_OFFLINE": "1"}
        env |= {"SUREFOOT_MODEL": "", "SUREFOOT_WORKSPACE": ""}
        with served(tmp_path_factory.mktemp("folder"), env=env) as server:
            server.model = model
            yield server
