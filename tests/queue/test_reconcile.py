import pytest

from tests.support.queues import enqueue, finish, listed, packet, plan, states, take

pytestmark = pytest.mark.usefixtures("db")


def add_plan(repo, *names):
    return enqueue(repo, plan(*names), target="plan.md")


def by_title(repo):
    return {each["title"]: (key, each["state"]) for key, each in listed(repo, "--all").items()}


def test_finished_tasks_stay_done_though_renumbered_and_removed_ones_are_cancelled(repo):
    add_plan(repo, "gauge", "chart", "alarm")
    finish(repo, {"src/gauge.txt": "x"})
    add_plan(repo, "datum", "gauge", "alarm")
    assert by_title(repo) == {
        "Add datum": ("plan.md#1", "waiting"),
        "Add gauge": ("plan.md#2", "done"),
        "Add chart": ("plan.md#2@2", "cancelled"),
        "Add alarm": ("plan.md#3", "waiting"),
    }
    assert take(repo)["id"] == "plan.md#1"
    assert take(repo) is None, "task 3 still comes after task 1"


def test_a_new_task_does_not_inherit_a_finished_ones_number(repo):
    add_plan(repo, "gauge", "chart")
    finish(repo, {"src/gauge.txt": "x"})
    assert add_plan(repo, "datum", "chart") == {"plan.md#1": "added", "plan.md#2": "unchanged"}
    assert "Add datum" in take(repo)["text"]


def test_a_changed_task_is_replaced_and_its_running_attempt_loses_the_lease(repo):
    add_plan(repo, "gauge", "chart")
    token = take(repo)["lease"]
    assert add_plan(repo, "meter", "chart") == {"plan.md#1": "replaced", "plan.md#2": "unchanged"}
    assert repo.run("queue", "done", token).status == 1
    assert "src/meter.txt" in take(repo)["text"]


def test_a_running_task_that_is_only_renumbered_goes_on(repo):
    add_plan(repo, "gauge", "chart")
    token = take(repo)["lease"]
    add_plan(repo, "chart", "gauge")
    assert repo.run("queue", "done", token).status == 0
    assert by_title(repo) == {"Add gauge": ("plan.md#2", "done"), "Add chart": ("plan.md#1", "waiting")}


def test_a_task_that_was_ticked_is_done(repo):
    add_plan(repo, "gauge", "chart")
    ticked = plan("gauge", "chart")["plan.md"].replace("[ ]", "[x]", 1)
    enqueue(repo, {"plan.md": ticked, "src/gauge.txt": "x"}, target="plan.md")
    assert states(repo) == {"plan.md#1": "done", "plan.md#2": "waiting"}
    assert take(repo)["id"] == "plan.md#2"


def test_a_plan_that_was_edited_and_not_pinned_again_changes_nothing(repo):
    add_plan(repo, "gauge", "chart")
    before = listed(repo)
    repo.commit(plan("datum", "gauge"))
    assert repo.run("queue", "add", "plan.md").status == 1
    assert listed(repo) == before


def test_a_repair_is_admitted_though_its_prerequisite_landed_on_another_branch(repo):
    enqueue(repo, packet("A"), packet("B", edit="src/a.txt", requires=["A"]))
    repo.commit()
    repo.git("switch", "-qc", "landed")
    finish(repo, {"src/a.txt": "x"})
    repo.git("switch", "-q", "main")
    repaired = packet("B", edit="src/a.txt", requires=["A"], body="Carefully.\n")
    assert enqueue(repo, repaired) == {"A": "done", "B": "replaced"}
    assert take(repo, "--at", "landed")["id"] == "B"


def test_a_changed_planted_file_is_a_repair(repo):
    enqueue(repo, packet("A"), {"packets/supplied/A/check.sh": "false\n"})
    assert enqueue(repo, {"packets/supplied/A/check.sh": "true\n"}) == {"A": "replaced"}


def test_one_bad_file_does_not_keep_the_others_out(repo):
    repo.commit({**packet("A"), "packets/B.md": "+++\nid = \n+++\n"})
    repo.run("assess", "--pin", "packets")
    result = repo.run("queue", "add", "packets")
    assert (result.status, "packets/B.md:2" in result.err, states(repo)) == (2, True, {"A": "waiting"})


def test_adding_a_folder_again_cancels_the_packets_whose_files_are_gone(repo):
    enqueue(repo, packet("A"), packet("B"))
    assert enqueue(repo, {"packets/B.md": None}, target="packets/A.md") == {"A": "unchanged"}
    assert enqueue(repo) == {"A": "unchanged", "B": "cancelled"}
