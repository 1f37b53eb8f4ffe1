import pytest

from predispatch.queue.database import DatabaseError
from predispatch.queue.schema import events
from tests.support.queues import enqueue, listed, packet, states, take

pytestmark = pytest.mark.usefixtures("db")


def test_pause_and_resume(repo):
    enqueue(repo, packet("A"))
    repo.run("queue", "pause", "--reason", "Release day.")
    assert repo.run("queue", "list", "--format", "json").json["paused"] == {"reason": "Release day.", "until": None}
    assert (take(repo), listed(repo)["A"]["reason"]) == (None, "The queue is paused.")
    repo.run("queue", "resume")
    assert take(repo)["id"] == "A"


def test_a_human_gate_needs_approval_for_each_text(repo):
    enqueue(repo, packet("A", front='gate = "human"'))
    assert (take(repo), states(repo)) == (None, {"A": "awaiting_approval"})
    assert [repo.run("queue", each, "A").status for each in ("retry", "cancel", "retry")] == [1, 0, 0]
    assert states(repo) == {"A": "awaiting_approval"}
    assert repo.run("queue", "approve", "A").status == 0
    assert (enqueue(repo), states(repo)) == ({"A": "unchanged"}, {"A": "waiting"})
    enqueue(repo, packet("A", front='gate = "human"', body="And more.\n"))
    assert states(repo) == {"A": "awaiting_approval"}


def test_cancelling_takes_the_lease_away(repo):
    enqueue(repo, packet("A"), packet("B", requires=["A"]))
    token = take(repo)["lease"]
    assert repo.run("queue", "cancel", "A").status == 0
    assert repo.run("queue", "done", token).status == 1
    assert (states(repo), states(repo, "--all")["A"]) == ({"B": "waiting"}, "cancelled")
    assert listed(repo)["B"]["reason"] == "Waits for A (cancelled)."


@pytest.mark.parametrize(
    ("added", "named"), [("packets", "A"), ("packets/B.md", "A"), ("packets/B.md", "packets/A.md")]
)
def test_work_done_elsewhere_can_be_marked_done(repo, added, named):
    enqueue(repo, packet("A"), packet("B", edit="src/a.txt", requires=["A"]), target=added)
    repo.commit({"src/a.txt": "by hand"})
    assert [repo.run("queue", "mark-done", named).status for _ in range(2)] == [0, 0]
    assert take(repo)["id"] == "B"


def test_an_unknown_id_is_bad_input(repo):
    enqueue(repo, packet("LOAD1"))
    for action in ("retry", "cancel", "approve", "mark-done"):
        result = repo.run("queue", action, "LOAD2")
        assert (result.status, "there is no packet `LOAD2`" in result.err) == (2, True)


def test_the_history_says_who_did_what_and_why_and_cannot_be_rewritten(repo, queue):
    enqueue(repo, packet("A"))
    repo.run("queue", "approve", "A")
    repo.run("queue", "cancel", "A", "--reason", "Not [bold]needed[/].")
    history = repo.run("queue", "log", "A", "--format", "json").json["events"]
    assert [each["action"] for each in history] == ["added", "refused", "cancelled"]
    assert {each["actor"] for each in history} == {queue.database.actor}
    assert repo.run("queue", "log", "-n", 1).out.endswith("A: Not [bold]needed[/].\n")
    for statement in (events.delete(), events.update().values(reason="")):
        with pytest.raises(DatabaseError, match="append-only"):
            queue.database.rows(statement.returning(events.c.serial))
