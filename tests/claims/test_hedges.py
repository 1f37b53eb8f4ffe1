import pytest

from predispatch.claims.hedges import hedge_about, is_conditional
from predispatch.packet.markdown import scan
from predispatch.packet.model import Packet


def task(text, format="tasks"):
    blocks = tuple(scan(text.split("\n")))
    return Packet(id="1", key="p#1", source="p", format=format, title="", text=text, line=1, end=1, blocks=blocks)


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
    own = task("Call `load_tides`.")
    assert hedge_about(own, [own, task(text)], "load_tides")


@pytest.mark.parametrize(
    "text",
    [
        "If the cache is cold, call `load_tides`.",
        "If `load_tides` raises, log it.",
        "`load_tides` returns the row if it exists.",
        "`load_tides` may return nothing.",
        "Verify that `load_tides` exists.",
        "Call `load_tides` and then `save_tides` if available.",
        "`load_tides_fast` might not exist.",
        "```py\nload_tides()  # gives None if the station is missing\n```",
    ],
)
def test_a_doubt_about_something_else_does_not(text):
    assert hedge_about(task(text), [], "load_tides") is None


def test_a_native_packet_stands_alone():
    assert hedge_about(task("Call it.", "native"), [task("`load_tides` might not exist.")], "load_tides") is None


@pytest.mark.parametrize(
    ("over", "expected"),
    [
        ("### Step 3: Add eviction if missing\n\nModify `pool.py`", True),
        ("**Step 2: Cache it (optional)**", True),
        ("**Step 2: Cache it**\n\nOnly if the test still fails:\n\nModify `pool.py`:", True),
        ("Alternatively, use a lock:", True),
        ("## Option B: a lock", True),
        ("## Add an optional flag", False),
        ("## Optional arguments", False),
        ("## Fallback provider for the reader", False),
        ("**Step 1: Cache it (optional)**\n\n**Step 2: Test it**", False),
        ("If it fails:\n\n```sh\nmake\n```", False),
        ("If it fails, stop. Then add:", False),
    ],
)
def test_a_step_that_may_not_be_taken(over, expected):
    blocks = task(f"{over}\n\n```py\nx = 1\n```").blocks
    assert is_conditional(blocks, blocks[-1].line + 1) is expected
