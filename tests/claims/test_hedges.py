import pytest

from predispatch.claims.hedges import hedge_about
from predispatch.packet.model import Source
from predispatch.packet.readers import read_plan


def plan(text):
    return read_plan(Source("plan.md", text, files=None))


@pytest.mark.parametrize(
    "text",
    [
        "Run `make load_tides` (if the target exists).",
        "Call `load_tides`, if available.",
        "Import `from app import load_tides` (or however they are loaded).",
        "Use `load_tides()` or its equivalent.",
        "`load_tides` is only illustrative.",
        "`load_tides` and `save_tides` are placeholders.",
        "The `load_tides` helper may be named differently.",
        "`load_tides` might not exist yet.",
        "Replace `load_tides` with whatever the suite uses.",
        "If `load_tides` doesn't exist, read the file.",
        "If the `load_tides` helper is not exported, export it.",
        "Check whether `save_tides` and `load_tides` exist.",
        "If `Store` has no `load_tides`, inline it.",
        "Assuming `load_tides` gives a list, sort it.",
        "Call `load_tides` (confirm the exact name).",
        "```sh\nmake load_tides  # if it exists\n```",
        "```py\n# load_tides may be called something else\n```",
    ],
)
def test_a_doubt_in_any_task_counts(text):
    assert hedge_about(plan(f"### Task 1: Load\n\nCall `load_tides`.\n\n### Task 2: Check\n\n{text}"), "load_tides")


@pytest.mark.parametrize(
    "text",
    [
        "If the cache is cold, call `load_tides`.",
        "If `load_tides` raises, log it.",
        "`load_tides` returns the row if it exists.",
        "`load_tides` may return nothing.",
        "Add the `load_tides` import if not already present.",
        "Edit `src/load_tides/app.py` (create it if missing).",
        "Verify that `load_tides` exists.",
        "Call `load_tides` and then `save_tides` if available.",
        "`load_tides_fast` might not exist.",
        "```py\nload_tides()  # gives None if the station is missing\n```",
    ],
)
def test_a_doubt_about_something_else_does_not(text):
    assert hedge_about(plan(text), "load_tides") is None
