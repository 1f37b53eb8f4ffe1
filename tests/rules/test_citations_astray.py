"""Citations that stand apart from what they cite. Their files are too long for a page of examples."""

import pytest

from predispatch import assess_packets

_LOAD = "\n".join(
    [
        "def check_all(rows):",
        "    return [is_stale(row) for row in rows]",
        *(f"A{at} = {at}" for at in range(3, 100)),
        "def is_stale(row):",
        "    limit = row.station.hours * 3600",
        "    return row.age_in_seconds > limit",
    ]
)
_FILES = {"tides/load.py": _LOAD, "tides/units.py": "\n".join(f"B{at} = {at}" for at in range(120))}
_BOTH = "- Modify: `tides/load.py`\n- Modify: `tides/units.py`\n\n## Steps\n\n"
_SHOWN = "```python\nlimit = row.station.hours * 3600\nreturn row.age_in_seconds > limit\n```"

WORDINGS = [
    "`tides/load.py:{}`: Handle gaps in is_stale",
    "| Staleness | `tides/load.py:{}` | see how `is_stale` rounds |",
    "Drop `is_stale` (`tides/units.py:5`, `tides/load.py:{}`).",
    "In `tides/load.py`, the sum `row.station.hours * 3600` near line {} is wrong.",
    "`tides/load.py` has the constants (`:40`) and the `is_stale` check (`:{}`).",
    _BOTH + "Line {}: `row.age_in_seconds > limit` must allow a tie.",
    "- Modify: `tides/units.py`\n- Modify: `tides/load.py`\n  - Line {}: `row.age_in_seconds > limit` is wrong",
    "The check is slow (`tides/load.py:{}`):\n\n" + _SHOWN,
    "**File:** `tides/load.py` (line {})\n\n**Current broken code:**\n" + _SHOWN,
]


@pytest.fixture
def findings(repo):
    def assess(plan, files=None):
        repo.commit({**_FILES, **(files or {}), "plan.md": plan})
        report = assess_packets(repo.root / "plan.md", repo=repo.root)
        rulings = (each for assessment in report.assessments for each in assessment.rulings)
        return [each for each in rulings if each.status == "violated" and each.rule in ("citation-lines", "name-line")]

    return assess


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_far_citation_warns(findings, wording):
    [found] = findings(wording.format(50))
    assert "tides/load.py" in found.reason
    assert "not at 50" in found.reason
    assert not found.blocking


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_right_one_passes(findings, wording):
    assert findings(wording.format(101)) == []


@pytest.mark.parametrize(
    "plan",
    [
        "At `tides/load.py:50`, replace the constant with `is_stale`.",
        "The constants are at `tides/load.py:50`; `is_stale` reads them.",
        "It is read in `tides/load.py:50` and `is_stale`.",
        "Insert this at `tides/load.py:50`, like the other:\n\n" + _SHOWN,
    ],
)
def test_code_that_is_only_spoken_of_beside_it_passes(findings, plan):
    assert findings(plan) == []


def test_it_may_be_of_a_file_that_the_task_does_not_name(findings):
    other = "pass\n" * 49 + "old = row.age_in_seconds > limit"
    assert findings(WORDINGS[5].format(50), {"tides/other.py": other}) == []


def test_a_call_in_the_cited_lines_is_not_the_function(findings):
    listed = "**File to modify:** `tides/load.py`\n\n**{} to delete:**\n1. `is_stale(row)` (lines 1-3)"
    [found] = findings(listed.format("Functions"))
    assert "lines 100-102" in found.reason
    assert findings(listed.format("Calls")) == []
