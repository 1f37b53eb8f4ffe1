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
