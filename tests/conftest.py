import pytest
from hypothesis import settings

from tests.support.repo import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the developer's git config, caches, queue or keys."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PREDISPATCH_DEBUG", "1")  # a crash must fail its test, and not pass for exit status 3
    for name in (
        "XDG_CONFIG_HOME",
        "XDG_CACHE_HOME",
        "PREDISPATCH_CACHE",
        "GITHUB_ACTIONS",
        "PREDISPATCH_DB",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "project")
