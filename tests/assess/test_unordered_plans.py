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
