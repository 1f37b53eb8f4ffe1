import pytest

from predispatch.packet.model import Source
from predispatch.packet.task_headings import read


def done(top="", heading="Load", inside="", end=""):
    text = f"# Tides\n\n{top}\n\n## Task 1: {heading}\n\n{inside}\n\n## Task 2: Plot\n\nDraw it.\n\n{end}\n"
    return [each.id for each in read(Source("plan.md", text, None)).packets if each.done]


@pytest.mark.parametrize(
    "parts",
    [
        {"heading": "Load ✅"},
        {"heading": "Load (COMPLETED)"},
        {"heading": "Load - DONE"},
        {"heading": "Load (Cancelled)"},
        {"inside": "**Status:** ✅ Done"},
        {"inside": "**✅ COMPLETED**: it loads, with:"},
        {"top": "✅ **Task 1 COMPLETED**: loading\n\n🚧 **Task 2 IN PROGRESS**"},
        {"end": "## Progress\n\n- [x] Task 1: loading\n- [ ] Task 2: plotting"},
    ],
)
def test_one_task_is_recorded_as_finished(parts):
    assert done(**parts) == ["1"]


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "**Status: Completed (2026-02-01)**"},
        {"top": "**Date:** today\n**Status:** Implemented"},
        {"end": "## Outcome\n\nCompleted on 2026-02-01 in one sitting."},
    ],
)
def test_a_whole_plan_is_recorded_as_finished(parts):
    assert done(**parts) == ["1", "2"]


@pytest.mark.parametrize(
    "parts",
    [
        {"heading": "Mark a reading complete"},
        {"heading": "Add a state (done)"},
        {"heading": "Load (partially done) ✅"},
        {"inside": "Expected output:\n\nStatus: completed"},
        {"inside": "```\nStatus: completed\n```"},
        {"top": "**Status:** Design complete"},
        {"top": "**Status:** Implemented in part"},
        {"top": "**Status:** Done, except for plotting"},
        {"end": "## Success criteria\n\n- ✅ Task 1 loads every reading"},
        {"end": "## Expected outcome\n\nDone."},
        {"end": "## Progress\n\n- [ ] Task 1 COMPLETE"},
    ],
)
def test_other_wordings_leave_the_work_open(parts):
    assert done(**parts) == []
