import pytest

from tests.support import tides
from tests.support.messages_api import serving


@pytest.fixture
def api(monkeypatch):
    with serving(monkeypatch) as api:
        yield api
    assert api.rejected == []


@pytest.fixture
def project(repo):
    repo.commit({**tides.FILES, "packets/A1.md": tides.packet()})
    return repo


@pytest.fixture
def assess(project, api):
    return lambda *more: project.run("assess", "packets", "--model", "--format", "json", *more)
