import pytest

MANIFEST = '[project]\nname = "tides"\ndependencies = ["pytest>=8"]\n'
TREE = {"pyproject.toml": MANIFEST, "uv.lock": 'name = "pytest"\n', "tides/load.py": "def load(): ...\n"}


@pytest.mark.parametrize(("names_commit", "status"), [(True, 0), (False, 1)])
def test_a_deleted_file_may_be_read_from_the_commit_that_the_plan_names(repo, names_commit, status):
    repo.commit({**TREE, "tides/feet.py": "FEET = 3\n"})
    gone = repo.commit({"tides/feet.py": None})
    where = f" as it was at `{gone[:7]}^`" if names_commit else ""
    repo.commit({"plan.md": f"## Task 1: Port\n- Modify: `tides/load.py`\n\nRead `tides/feet.py`{where}.\n"})
    result = repo.run("assess", "plan.md")
    assert result.status == status
    assert "deleted it" in result.out


@pytest.mark.parametrize(("earlier", "status"), [("Modify: `pyproject.toml` (dependencies)", 0), ("Read it.", 1)])
def test_a_missing_plugin_warns_if_another_plan_changes_the_dependencies_unseen(repo, earlier, status):
    first = f"## Task 1: Prepare\n- Create: `tides/units.py`\n- {earlier}\n"
    second = "## Task 1: Load\n- Modify: `tides/load.py`\n\nRun: `pytest --timeout=30`\n"
    repo.commit({**TREE, "docs/plans/2025-01-01-prepare.md": first, "docs/plans/2025-01-02-load.md": second})
    result = repo.run("assess", "docs/plans/2025-01-02-load.md")
    assert result.status == status
    assert "needs the plugin `pytest-timeout`" in result.out


@pytest.mark.parametrize(("lines", "status"), [("30,40,50", 0), ("30", 1)])
def test_several_single_lines_are_not_given_as_a_definition(repo, lines, status):
    code = "def read_gauge(): ...\n" + "".join(f"level_{at} = {at}\n" for at in range(60))
    plan = f"## Task 1: Load\n- Modify: `tides/load.py`\n\nStart from `read_gauge` (`tides/load.py:{lines}`).\n"
    repo.commit({"tides/load.py": code, "plan.md": plan})
    result = repo.run("assess", "plan.md")
    assert result.status == status
    assert "is at line 1" in result.out
