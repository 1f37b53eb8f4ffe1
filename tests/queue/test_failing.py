import pytest

from tests.support.queues import enqueue, fail, finish, listed, packet, pass_time, states, take

pytestmark = pytest.mark.usefixtures("db")

OVERLOADED = 'API Error: 529 {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}'
QUOTA = "Credit balance is too low"


def test_identical_failures_send_it_to_recut_and_a_repair_frees_its_dependant(repo):
    enqueue(repo, packet("A"), packet("B", requires=["A"]))
    decisions = [fail(repo, f"KeyError: 'datum'\0\n1 failed in {took}s\n")["decision"] for took in (0.12, 0.98)]
    entry = listed(repo)["A"]
    assert (decisions, entry["state"], entry["attempts"]) == (["retry", "recut"], "recut", 2)
    assert ["0.12" in entry["failures"][0]["output"], "0.98" in entry["failures"][1]["output"]] == [True, True]
    assert take(repo) is None
    assert repo.run("queue", "add", "packets/A.md").status == 1
    assert enqueue(repo, packet("A", body="Mind the datum.\n")) == {"A": "replaced", "B": "unchanged"}
    assert (listed(repo)["A"]["attempts"], listed(repo)["A"]["failures"]) == (0, [])
    assert [finish(repo, {f"src/{name}.txt": name}) for name in "ab"] == ["A", "B"]


def test_differing_failures_retry_at_once_up_to_the_budget(repo):
    enqueue(repo, packet("A", front="max_attempts = 2"))
    assert [fail(repo, f"KeyError: '{name}'")["decision"] for name in ("datum", "depth")] == ["retry", "block"]
    assert states(repo) == {"A": "blocked"}
    assert repo.run("queue", "retry", "A").status == 0
    assert fail(repo, "KeyError: 'datum'")["decision"] == "retry"


def test_service_faults_spend_nothing_but_back_off_and_are_bounded(repo, queue):
    enqueue(repo, packet("A"), {"predispatch.toml": "[queue]\nmax_faults = 2\n"})
    assert fail(repo, OVERLOADED)["decision"] == "wait"
    assert take(repo) is None
    assert listed(repo)["A"]["reason"].startswith("Backs off until")
    pass_time(queue.database, 61)
    assert fail(repo, OVERLOADED)["decision"] == "block"
    assert (listed(repo)["A"]["state"], listed(repo)["A"]["attempts"]) == ("blocked", 0)


def test_a_quota_pauses_the_whole_queue_and_it_resumes_by_itself(repo, queue):
    enqueue(repo, packet("A"), packet("B"))
    assert fail(repo, QUOTA)["decision"] == "pause"
    assert repo.run("queue", "list", "--format", "json").json["paused"]["until"]
    assert take(repo) is None
    pass_time(queue.database, 1801)
    assert repo.run("queue", "list", "--format", "json").json["paused"] is None
    assert (take(repo)["id"], listed(repo)["A"]["attempts"]) == ("A", 0)


def test_a_quota_does_not_shorten_a_persons_pause(repo, queue):
    enqueue(repo, packet("A"))
    lease = queue.next()
    queue.pause("Release day.")
    queue.fail(lease.token, QUOTA)
    assert vars(queue.list().paused) == {"reason": "Release day.", "until": None}


def test_a_secret_in_the_output_is_not_stored(repo):
    enqueue(repo, packet("A"))
    fail(repo, "ValueError: bad key sk-ant-api03-" + "a1" * 20)
    shown = repo.run("queue", "list", "--format", "json").out + repo.run("queue", "log").out
    assert ("ValueError" in shown, "a1a1" in shown) == (True, False)
