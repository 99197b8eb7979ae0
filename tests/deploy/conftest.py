import pytest

from deployed import new_site


@pytest.fixture(scope="package")
def aegra():
    with new_site() as site, site.on_aegra():
        yield site


@pytest.fixture(scope="package")
def langgraph():
    with new_site() as site, site.on_langgraph():
        yield site


@pytest.fixture(params=["langgraph", pytest.param("aegra", marks=pytest.mark.deploy)])
def site(request):
    site = request.getfixturevalue(request.param)
    site.reset()
    return site


@pytest.fixture
def ann(site):
    with site.user() as user:
        yield user


@pytest.fixture
def bob(site):
    with site.user() as user:
        yield user
