import os
from importlib.util import find_spec

import pytest

from predispatch import Queue
from tests.support.postgres import Postgres, find_programs


@pytest.fixture(scope="session")
def postgres():
    if not (find_programs() and find_spec("psycopg")):
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)("PostgreSQL is not installed")
    with Postgres("fsync=off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, monkeypatch, tmp_path, _own_home):
    """A test that uses this runs once on each database."""
    is_file = request.param == "sqlite"
    url = str(tmp_path / "queue.db") if is_file else request.getfixturevalue("postgres").new_database()
    monkeypatch.setenv("PREDISPATCH_DB", url)
    return url


@pytest.fixture
def repo(repo):
    repo.commit({"src/tides.txt": "high\nlow\n"})
    return repo


@pytest.fixture
def queue(repo, db):
    with Queue(repo.root) as opened:
        yield opened
