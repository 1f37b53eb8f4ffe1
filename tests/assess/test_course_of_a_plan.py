"""Findings that the course of a plan, or of the plans around it, makes no reason to stop a worker."""

import pytest

from tests.assess.test_excuses import TREE, code, finding, task

PURGES = "- Modify: `tides/store.py`\n\n```python\nclass Store:\n    def purge_all(self):\n        pass\n```\n"


def phases(run="", between=""):
    uses = f"#### Task 1.1: Run\n\n- Modify: `tides/app.py`\n\n{code()}\n\n{run}"
    return f"# Tides plan\n\n### Phase 1: Purge\n\n{uses}\n\n{between}\n\n#### Task 1.2: Store\n\n{PURGES}"


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        (phases(), False),
        (phases(run="Run: `pytest`"), True),
        (phases(run="```bash\npytest\n```"), True),
        (phases(between="### Phase 2: Keep"), True),
    ],
)
def test_a_task_that_runs_nothing_may_use_what_its_phase_adds_later(repo, text, blocks):
    found = finding(repo, text)
    assert "comes with task 1.2" in found.reason
    assert found.blocking == blocks


@pytest.mark.parametrize(
    ("heading", "question", "blocks"),
    [
        ("Open questions", "Is there a way to purge the store? (Task 1)", False),
        ("Questions to ask", "Does `purge_all()` exist already?", False),
        ("Open questions", "Is there a way to purge the store? (Task 2)", True),
        ("Open questions", "Is there a way to list the stations? (Task 1)", True),
        ("Open questions", "Should `purge_all` log?", True),
        ("Open questions", "Does `purge_all` exist already? Yes.", True),
        ("Resolved questions", "Does `purge_all` exist already?", True),
    ],
)
def test_an_open_question_on_whether_a_thing_is_there(repo, heading, question, blocks):
    assert finding(repo, f"{task(code())}\n## {heading}\n\n1. {question}\n").blocking == blocks


@pytest.mark.parametrize(
    ("comment", "after", "blocks"),
    [
        ("# Add imports for all other gauges found in the package", "", False),
        ("", "Adjust the imports to match the actual modules.", False),
        ("# Import all that the reader needs", "", True),
        ("", "Update the imports in the other modules too.", True),
    ],
)
def test_a_list_of_imports_that_the_worker_is_to_fit(repo, comment, after, blocks):
    listing = f"```python\n# tides/app.py\nfrom tides.store import Shelf\n{comment}\n```\n\n{after}"
    assert finding(repo, task(listing)).blocking == blocks


@pytest.mark.parametrize(("name", "blocks"), [("_load_station", False), ("load_staton", True)])
def test_a_design_does_not_settle_what_is_private(repo, name, blocks):
    assert finding(repo, f"# Purging design\n\n{code(f'store.{name}(1)')}\n").blocking == blocks


@pytest.mark.parametrize(("box", "status"), [("x", 0), (" ", 1)])
def test_a_wrong_path_in_a_ticked_task_only_warns(repo, box, status):
    repo.commit({**TREE, "specs/001-moon/tasks.md": f"# Tasks\n\n- [{box}] T001 Update `tides/moon.py` to round\n"})
    result = repo.run("assess", "--all", "specs/001-moon/tasks.md")
    assert "`tides/moon.py` does not exist" in result.out
    assert result.status == status


@pytest.mark.parametrize(
    ("earlier", "files", "status"),
    [
        ("[x] T001 Create the layout (tides/{core,web})", {}, 0),
        ("[x] T001 Create the layout (tides/{core,web})", {"setup.py": "x = 1\n"}, 1),
        ("[x] T001 Create the layout (src/tides/{core,web})", {}, 1),
        ("[x] T001 Read about tides/ in the guide", {}, 1),
    ],
)
def test_a_tree_with_no_code_lacks_the_work_of_a_ticked_plan(repo, earlier, files, status):
    plan = "## Task 1: Round\n- Modify: `tides/moon.py`\n- Create: `tides/round.py`\n"
    repo.commit({"docs/plans/round.md": plan, "specs/001-start/tasks.md": f"# Tasks\n\n- {earlier}\n", **files})
    result = repo.run("assess", "docs/plans/round.md")
    assert "`tides/moon.py` does not exist" in result.out
    assert result.status == status


def test_a_parent_may_add_a_task_though_another_manifest_has_a_like_one(repo):
    root = "version: '3'\nincludes:\n  cli: ./cli\ntasks:\n  build:\n    cmds: [make]\n"
    files = {"Taskfile.yml": root, "cli/Taskfile.yml": "version: '3'\ntasks:\n  full-check:\n    cmds: [make]\n"}
    plan = (
        "# Wire\n**Parent plan:** `docs/plans/web.md`\n\n## Task 1: Check\n\nRun:\n```bash\ntask web:full-check\n```\n"
    )
    repo.commit({**files, "docs/plans/wire.md": plan, "docs/plans/web.md": "# Web\n\nScaffold it.\n"})
    assert repo.run("assess", "docs/plans/wire.md").status == 1
    repo.commit({"docs/plans/web.md": "# Web\n\nScaffold it, and include it from `Taskfile.yml`.\n"})
    result = repo.run("assess", "docs/plans/wire.md")
    assert "may be meant to come first" in result.out
    assert result.status == 0
