import pytest

from tests.support.plans import gsd, shelf_of

TASKS = "- [ ] T001 Go\n"


@pytest.mark.parametrize(
    ("earlier", "own", "others", "text"),
    [
        (
            ["p/2026-01-04-z.md", "p/2026-01-05-a-part-1.md", "p/2026-01-05-other.md"],
            "p/2026-01-05-a-part-2.md",
            ["p/2026-01-05-a-part-10.md", "p/2026-01-04-z-design.md", "p/2026-01-06-a.md", "p/old/2026-01-01-a.md"],
            "## Task 1: Go\n",
        ),
        (["p/phase-2-b.md", "p/phase-2.1-a.md"], "p/phase-10-a.md", ["p/step-1.md", "p/phase-11.md"], "Go.\n"),
        (["p/2026-01-04/z.md"], "p/2026-01-05/phase1.md", ["p/2026-01-05/phase2.md", "p/2026-01-06/a.md"], "Go.\n"),
        ([], "p/use.md", ["p/add.md"], "Go.\n"),
        (["specs/001-z/tasks.md"], "specs/002-a/tasks.md", ["specs/001-z/spec.md", "specs/003-b/tasks.md"], TASKS),
        (
            ["openspec/changes/z-store/tasks.md"],
            "openspec/changes/b-print/tasks.md",
            ["openspec/changes/a-other/tasks.md"],
            "This follows z-store.\n- [ ] 1.1 Go\n",
        ),
        (
            [".planning/phases/02-a/02-01-PLAN.md", ".planning/phases/02.1-b/02.1-01-PLAN.md"],
            ".planning/phases/10-c/10-01-PLAN.md",
            [".planning/phases/10-c/10-02-PLAN.md", ".planning/phases/02-a/02-RESEARCH.md"],
            gsd("Go."),
        ),
        (["s/1-2-a.md", "s/1-10-b.md"], "s/2-1-c.md", ["s/2-2-d.md", "s/epics.md"], "# Story 2.1: Go\n"),
    ],
)
def test_what_comes_earlier(earlier, own, others, text):
    shelf = shelf_of(dict.fromkeys([*others, own, *earlier], text))
    assert shelf.earlier(shelf.plan(own)) == earlier
