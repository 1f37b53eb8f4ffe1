import resource
import subprocess
import sys

import pytest
import sqlalchemy as sa

from predispatch.queue.schema import VERSION, header
from tests.support.postgres import free_port
from tests.support.queues import enqueue, packet, states, take
from tests.support.repo import Repo


def test_each_repository_has_its_own_queue_outside_its_tree(repo, tmp_path):
    enqueue(repo, packet("A"))
    repo.commit()
    take(repo)
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert states(Repo.create(tmp_path / "other")) == {}
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    assert states(Repo(tmp_path / "linked")) == {"A": "running"}


def test_a_newer_schema_is_refused_untouched(repo, queue):
    enqueue(repo, packet("A"))
    queue.database.rows(header.update().values(version=VERSION + 1).returning(header.c.version))
    before = queue.log()
    result = repo.run("queue", "next")
    assert (result.status, "newer predispatch" in result.err) == (3, True)
    assert (queue.log(), queue.database.row(sa.select(header)).version) == (before, VERSION + 1)


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("postgresql://queue:hunter-two@127.0.0.1:{port}/tides", 3),
        ("postgres://queue@127.0.0.1:{port}/tides?password=hunter-two", 3),
        ("postgresql://queue:x@hunter-two@127.0.0.1:{port}/tides", 2),
        ("postgresql://queue:hunter-two@127.0.0.1:port/tides", 2),
        ("postgresql:/queue:hunter-two@127.0.0.1:{port}/tides", 2),
        ("mysql://queue:hunter-two@127.0.0.1:{port}/tides", 2),
        ("host=127.0.0.1 port={port} password=hunter-two", 2),
    ],
)
def test_a_bad_address_is_a_clear_error_without_the_password(repo, url, status):
    result = repo.run("queue", "list", "--format", "json", "--db", url.format(port=free_port()))
    assert (result.status, "hunter" in result.out + result.err) == (status, False)
    assert result.err == f"error: {result.json['error']}\n"


def test_a_wrong_password_is_not_repeated(repo, postgres):
    result = repo.run("queue", "list", "--db", postgres.url().replace("tide-gauge", "hunter-two"))
    assert (result.status, "authentication failed" in result.err, "hunter" in result.err) == (3, True, False)


def test_a_file_that_is_no_database_is_left_alone(repo):
    repo.write({"notes.txt": "Dear diary\n" * 100})
    result = repo.run("queue", "list", "--db", "notes.txt")
    assert (result.status, "not a database" in result.err) == (3, True)
    assert (repo.root / "notes.txt").read_text() == "Dear diary\n" * 100


def test_a_lease_outlasts_a_crash_of_the_server(repo, postgres, monkeypatch):
    monkeypatch.setenv("PREDISPATCH_DB", postgres.new_database())
    enqueue(repo, packet("A"))
    token = take(repo)["lease"]
    postgres.stop()
    try:
        result = repo.run("queue", "done", token)
    finally:
        postgres.start()
    assert (result.status, "the queue's database" in result.err) == (3, True)
    assert (repo.run("queue", "done", token).status, states(repo)) == (0, {"A": "done"})


def test_a_write_that_does_not_fit_is_a_clear_error_and_loses_nothing(repo):
    enqueue(repo, packet("A"))
    repo.commit({**packet("B"), **packet("C", body="```\n" + ("Mind the tide. " * 10 + "\n") * 2_000 + "```\n")})
    repo.run("assess", "--pin", "packets")
    result = subprocess.run(
        [sys.executable, "-B", "-m", "predispatch", "queue", "add", "packets"],
        cwd=repo.root,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
    )
    assert (result.returncode, "full" in result.stderr, "Traceback" in result.stderr) == (3, True, False)
    assert states(repo) == {"A": "waiting"}
    assert enqueue(repo) == {"A": "unchanged", "B": "added", "C": "added"}
