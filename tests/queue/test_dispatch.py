import json

import pytest

from predispatch.queue.schema import bodies
from tests.support.queues import enqueue, finish, listed, packet, states, take

pytestmark = pytest.mark.usefixtures("db")


def test_a_packet_that_the_tree_made_false_is_stale_until_the_tree_mends(repo, queue):
    enqueue(repo, packet("A", edit="src/tides.txt"), packet("B"))
    repo.commit({"src/tides.txt": None})
    assert take(repo)["id"] == "B"
    entry = listed(repo)["A"]
    assert (entry["state"], entry["attempts"]) == ("stale", 0)
    assert [(each["rule"], each["subject"]) for each in entry["rulings"]] == [("path-exists", "src/tides.txt")]
    repo.commit({"unrelated.txt": "x"})
    assert take(repo) is None
    mended = repo.commit({"src/tides.txt": "back"})
    leased = take(repo)
    assert (leased["id"], leased["commit"]) == ("A", mended)
    assert [each.action for each in queue.log("A")] == ["added", "leased", "stale", "revived", "leased"]


def test_a_promise_that_was_not_kept_makes_the_dependant_stale(repo):
    enqueue(repo, packet("A"), packet("B", edit="src/a.txt", requires=["A"]))
    finish(repo, {"src/other.txt": "x"})
    assert take(repo) is None
    assert states(repo) == {"A": "done", "B": "stale"}


@pytest.mark.parametrize("way", ["merge", "squash", "squash-and-forget"])
def test_a_dependant_waits_until_the_work_is_in_the_commit(repo, way):
    enqueue(repo, packet("A", edit="src/tides.txt"), packet("B", requires=["A"]))
    repo.commit()
    token = take(repo)["lease"]
    repo.git("switch", "-qc", "work")
    repo.commit({"src/tides.txt": "high\nlow\nslack\nebb\nflood\n"})
    repo.git("switch", "-q", "main")
    assert repo.run("queue", "done", token, "--commit", "work").status == 0
    repo.commit({"unrelated.txt": "x"})
    assert take(repo) is None
    assert listed(repo)["B"]["state"] == "waiting"
    assert "Waits for the work of A" in listed(repo)["B"]["reason"]
    repo.git("merge", "-q", "--no-edit" if way == "merge" else "--squash", "work")
    repo.commit({"src/tides.txt": "high\nlow\nslack\nebb\nspring\n"})
    if way == "squash-and-forget":
        repo.git("branch", "-D", "work")
        repo.git("reflog", "expire", "--expire=now", "--all")
        repo.git("gc", "-q", "--prune=now")
    assert take(repo)["id"] == "B"


def test_someone_elses_edit_of_the_same_file_is_not_the_work(repo):
    enqueue(repo, packet("A", edit="src/tides.txt"), packet("B", requires=["A"]))
    repo.commit()
    repo.git("switch", "-qc", "work")
    finish(repo, {"src/tides.txt": "high\nlow\nslack\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"src/tides.txt": "datum\nhigh\nlow\n"})
    assert take(repo) is None


def test_work_that_landed_unrecorded_is_recovered_by_its_trailer(repo):
    enqueue(repo, packet("A"))
    landed = repo.commit({"src/a.txt": "a"}, f"Do A\n\nPredispatch-Packet: {listed(repo)['A']['sha256']}")
    repo.commit()
    assert take(repo) is None
    assert (listed(repo)["A"]["state"], listed(repo)["A"]["commit"]) == ("done", landed)


def test_another_clone_rules_again_without_the_authors_files(repo, tmp_path):
    repo.git("clone", "-q", ".", tmp_path / "other")
    enqueue(repo, packet("A"), {"packets/supplied/A/tests/check.sh": "true\n"})
    assert take(repo, "--repo", tmp_path / "other")["id"] == "A"


def test_a_policy_that_has_tightened_applies_at_dispatch(repo):
    enqueue(repo, packet("A"))
    repo.write({"predispatch.toml": "[gate]\nrequire_model = true\n"})
    assert take(repo) is None
    assert "require a model's assessment" in listed(repo)["A"]["reason"]
    repo.write({"predispatch.toml": None})
    assert take(repo)["id"] == "A"


@pytest.mark.parametrize("damage", ["{", "null", "other"])
def test_a_row_with_a_bad_pin_is_never_handed_out(repo, queue, damage):
    enqueue(repo, packet("A"))
    pin = json.loads((repo.root / ".predispatch/assessments/A.json").read_text())
    pin["packet"]["sha256"] = "0" * 64
    stored = json.dumps(pin) if damage == "other" else damage
    queue.database.rows(bodies.update().values(pin=stored).returning(bodies.c.key))
    assert take(repo) is None
    assert states(repo) == {"A": "stale"}
