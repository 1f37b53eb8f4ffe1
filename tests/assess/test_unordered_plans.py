import pytest

from tests.support.packets import APP

USES = "## Task 1: Use it\n- Modify: `src/app.py`\n- Modify: `src/jobs.py`\n"
MAKES = "## Task 1: Make it\n- Create: `src/jobs.py`\n"


@pytest.mark.parametrize(("maker", "status"), [("phase-2-jobs.md", 0), ("2025-04-01-jobs.md", 1)])
def test_a_plan_of_another_series_may_come_first_and_a_later_one_of_the_same_cannot(repo, maker, status):
    repo.commit({**APP, "docs/plans/2025-03-01-use.md": USES, f"docs/plans/{maker}": MAKES})
    result = repo.run("assess", "docs/plans/2025-03-01-use.md")
    assert result.status == status
    assert ("may be meant to come first" in result.out) == (status == 0)


DRAWN = "## Layout{}\n```\nsrc/\n├── web/\n│   └── views.py\n└── {}\n```\n"


@pytest.mark.parametrize(
    ("label", "design", "status"),
    [
        ("Parent plan", MAKES, 0),
        ("Prerequisite", DRAWN.format(" (NEW)", "jobs.py"), 0),
        ("Parent plan", DRAWN.format("", "jobs.py  # new"), 0),
        ("Parent plan", DRAWN.format("", "jobs.py"), 1),
        ("Parent plan", DRAWN.format(" (NEW)", "tasks.py"), 1),
        ("See also", MAKES, 1),
    ],
)
def test_a_named_parent_may_create_the_file(repo, label, design, status):
    plan = f"# Use\n**{label}:** `docs/design/jobs.md`\n\n{USES}"
    repo.commit({**APP, "docs/plans/use.md": plan, "docs/design/jobs.md": design})
    result = repo.run("assess", "docs/plans/use.md")
    assert result.status == status
    assert ("may be meant to come first" in result.out) == (status == 0)


@pytest.mark.parametrize(
    ("task", "files", "status"),
    [
        ("[ ] 1. Create TideMenu component", {}, 0),
        ("[x] 1. Create TideMenu component", {}, 1),
        ("[ ] 1. Create TideMenuItem component", {}, 1),
        ("[ ] 1. Create TideMenu component", {"web/TideMenu.jsx": "export default 1\n"}, 1),
    ],
)
def test_an_open_task_of_another_kiro_spec_may_come_first(repo, task, files, status):
    specs = {
        ".kiro/specs/polish/tasks.md": "# Plan\n\n- [ ] 1. Restyle\n  - Update src/TideMenu.jsx with borders\n"
        "  - Update src/app.py to serve it\n",
        ".kiro/specs/tides/tasks.md": f"# Plan\n\n- {task}\n",
    }
    repo.commit({**APP, **specs, **files})
    result = repo.run("assess", ".kiro/specs/polish/tasks.md")
    assert result.status == status
    assert ("may be meant to come first" in result.out) == (status == 0)


def test_the_design_beside_a_task_list_is_no_other_plan(repo):
    tasks = f"# Tasks\n**Prerequisites**: plan.md\n\n{USES}"
    repo.commit({**APP, "specs/001-jobs/tasks.md": tasks, "specs/001-jobs/plan.md": DRAWN.format(" (NEW)", "jobs.py")})
    assert "`src/jobs.py` does not exist" in repo.run("assess", "specs/001-jobs/tasks.md").out


STATION = {"src/station.py": "class Station:\n    def level(self):\n        return 1\n", **APP}
READS = (
    "## Task 1: Read\n- Modify: `src/app.py`\n\n"
    "```python\nfrom src.station import Station\n\nheight = Station().datum()\n```\n"
)
ADDS = (
    "## Task 1: Add\n- Modify: `src/station.py`\n\n```python\nclass {}:\n    def datum(self):\n        return 0\n```\n"
)


def eased(repo, plan):
    result = repo.run("assess", plan)
    assert ("may be meant to come first" in result.out) == (result.status == 0), result.out
    return result.status == 0


@pytest.mark.parametrize(
    ("other", "warns"),
    [
        (ADDS.format("Station"), True),
        ("## Task 1: Add\nGive `Station` a new `datum` method in `src/station.py`.\n", True),
        (ADDS.format("Buoy").replace("station.py", "app.py"), False),
        (ADDS.format("Buoy").replace("## Task 1: Add", "## Task 1: Add a buoy to each Station"), False),
        (ADDS.format("Buoy").replace("datum(self)", "at(\n        near: Station,\n        datum: int,\n    )"), False),
        (READS, False),
        ("## Task 1: Add\nIn `src/station.py`, add datum handling to `Station`.\n", False),
        ("## Task 1: Keep\nIn `src/station.py`, do not add `datum` to `Station`.\n", False),
    ],
)
def test_a_plan_beside_it_may_add_a_member(repo, other, warns):
    repo.commit({**STATION, "docs/plans/read.md": READS, "docs/plans/other.md": other})
    assert eased(repo, "docs/plans/read.md") == warns


@pytest.mark.parametrize(("day", "warns"), [("2025-03-18", True), ("2025-02-01", False)])
def test_an_old_plan_is_not_counted_on_for_a_member(repo, monkeypatch, day, warns):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{day}T12:00:00Z")
    repo.commit({**STATION, "docs/plans/other.md": ADDS.format("Station")})
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2025-03-20T12:00:00Z")
    repo.commit({"docs/plans/read.md": READS})
    assert eased(repo, "docs/plans/read.md") == warns


def test_a_plan_whose_files_are_there_adds_nothing_more(repo):
    other = ADDS.format("Station").replace("Modify", "Create")
    repo.commit({**STATION, "docs/plans/read.md": READS, "docs/plans/other.md": other})
    assert not eased(repo, "docs/plans/read.md")


@pytest.mark.parametrize(
    ("label", "made", "files", "warns"),
    [
        ("Builds on", "core.py", {}, True),
        ("Builds on", "core.py", {"src/queue/other.py": ""}, False),
        ("See also", "core.py", {}, False),
        ("See also", "jobs.sql", {}, True),
    ],
)
def test_a_plan_that_starts_a_folder_may_put_more_in_it(repo, label, made, files, warns):
    use = f"# Use\n**{label}:** `docs/plans/queue.md`\n\n{USES.replace('jobs', 'queue/jobs')}"
    queue = MAKES.replace("jobs.py", f"queue/{made}")
    repo.commit({**APP, **files, "docs/plans/use.md": use, "docs/plans/queue.md": queue})
    assert eased(repo, "docs/plans/use.md") == warns


def test_a_guide_that_is_read_first_is_no_plan(repo):
    guide = "# Guide\n\n## Stations\nEdit `src/station.py` with care.\n"
    repo.commit({**STATION, "AGENTS.md": guide, "docs/plans/read.md": f"# Read\nPrerequisite: `AGENTS.md`\n\n{READS}"})
    assert not eased(repo, "docs/plans/read.md")


def test_a_plan_of_another_tool_may_create_the_file(repo):
    tasks = "# Tasks\n\n## Phase 1\n\n- [ ] T001 Create `src/jobs.py`\n"
    repo.commit({**APP, "docs/plans/use.md": USES, "specs/001-jobs/tasks.md": tasks})
    assert eased(repo, "docs/plans/use.md")


@pytest.mark.parametrize(("label", "warns"), [("created", True), ("modified", False)])
def test_a_summary_that_the_tree_lacks_tells_what_was_created(repo, label, warns):
    repo.commit(APP)
    summary = f"---\nkey-files:\n  {label}:\n    - src/jobs.py\n---\n"
    plan = ".planning/phases/02-use/02-01-PLAN.md"
    repo.write({plan: USES, ".planning/phases/01-jobs/01-01-SUMMARY.md": summary})
    assert eased(repo, plan) == warns


@pytest.mark.parametrize("task", ["Create tide service module", "Create the `tide_service` class"])
def test_a_file_may_be_named_in_words(repo, task):
    specs = {
        ".kiro/specs/polish/tasks.md": "# Plan\n\n- [ ] 1. Log\n  - Update src/tide_service.py and src/app.py\n",
        ".kiro/specs/tides/tasks.md": f"# Plan\n\n- [ ] 1. {task}\n",
    }
    repo.commit({**APP, **specs})
    assert eased(repo, ".kiro/specs/polish/tasks.md")


@pytest.mark.parametrize(("first", "last", "warns"), [("job", "other", True), ("other", "jobs", False)])
def test_its_own_tasks_keep_the_block_only_if_they_make_that_very_file(repo, first, last, warns):
    own = MAKES.replace("jobs", first) + USES.replace("1", "2") + MAKES.replace("1", "3").replace("jobs", last)
    repo.commit({**APP, "docs/plans/use.md": own, "docs/plans/make.md": MAKES})
    assert eased(repo, "docs/plans/use.md") == warns
