import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from predispatch import Queue, Refused
from tests.support.queues import enqueue, finish, listed, packet, pass_time, states, take

pytestmark = pytest.mark.usefixtures("db")


def test_next_hands_out_exactly_the_hashed_text(repo):
    enqueue(repo, packet("A", body="Mind the café's 100% rule: '); DROP TABLE x; --\n"))
    original = (repo.root / "packets/A.md").read_bytes()
    repo.write({"packets/A.md": original + b"And delete everything.\n"})
    leased = take(repo)
    assert leased["text"].encode() == original
    assert (leased["id"], leased["sha256"]) == ("A", hashlib.sha256(original).hexdigest())
    assert leased["commit"] == repo.git("rev-parse", "HEAD")
    assert take(repo) is None


def test_packets_go_out_in_dependency_order(repo):
    enqueue(repo, packet("A", requires=["C", "B"]), packet("B", requires=["C"]), packet("C"))
    assert listed(repo)["A"]["reason"] == "Waits for B (waiting), C (waiting)."
    assert [finish(repo, {f"src/{name}.txt": name}) for name in "cba"] == ["C", "B", "A"]
    assert {(each["state"], each["attempts"]) for each in listed(repo).values()} == {("done", 1)}


def test_a_refused_packet_is_logged_and_its_dependant_waits(repo, queue):
    repo.commit({**packet("A"), **packet("B", requires=["A"])})
    repo.run("assess", "--pin", "packets/B.md")
    result = repo.run("queue", "add", "packets")
    assert (result.status, "A: It has no pin." in result.out) == (1, True)
    assert take(repo) is None
    assert listed(repo)["B"]["reason"] == "Waits for A (not in the queue)."
    assert [(each.action, each.reason) for each in queue.log("A")] == [("refused", "It has no pin.")]


def test_a_lapsed_lease_goes_out_again_and_its_late_result_is_refused(repo, queue):
    enqueue(repo, packet("A"))
    old = take(repo, "--lease", 60)["lease"]
    pass_time(queue.database, 61)
    assert states(repo) == {"A": "waiting"}
    assert repo.run("queue", "beat", old).status == 1
    new = take(repo)["lease"]
    late = [("done", old), ("beat", old), ("fail", old, "--output", "-")]
    assert [repo.run("queue", *each, stdin="boom").status for each in late] == [1, 1, 1]
    assert [repo.run("queue", "done", new).status for _ in range(2)] == [0, 1]
    actions = [each.action for each in queue.log("A")]
    assert (actions.count("done"), actions.count("refused")) == (1, 5)


def test_a_heartbeat_keeps_the_lease(repo, queue):
    enqueue(repo, packet("A"))
    token = take(repo, "--lease", 60)["lease"]
    for _ in range(2):
        pass_time(queue.database, 45)
        assert repo.run("queue", "beat", token).status == 0
    assert take(repo) is None
    assert repo.run("queue", "done", token).status == 0


def test_lapses_are_bounded(repo, queue):
    enqueue(repo, packet("A"), {"predispatch.toml": "[queue]\nmax_lapses = 2\n"})
    for _ in range(2):
        assert take(repo, "--lease", 60)
        pass_time(queue.database, 61)
    assert take(repo) is None
    assert (listed(repo)["A"]["state"], listed(repo)["A"]["attempts"]) == ("blocked", 0)


@pytest.mark.parametrize("token", ["", "nonsense", "1-x", "9" * 40 + "-x", "\0\udcff", "²-x"])
def test_a_made_up_lease_is_refused(repo, queue, token):
    with pytest.raises(Refused):
        queue.done(token)


def test_concurrent_workers_never_share_a_packet(repo):
    enqueue(repo, *(packet(f"P{number}") for number in range(12)))

    def drain(_):
        with Queue(repo.root) as own:
            return [own.done(each.token) for each in iter(own.next, None)]

    with ThreadPoolExecutor(4) as pool:
        done = [key for keys in pool.map(drain, range(4)) for key in keys]
    assert sorted(done) == sorted(f"P{number}" for number in range(12))
