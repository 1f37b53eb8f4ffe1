import pytest

from tests.support.plans import read, waits_for

PLAN = """
    # Tides

    Work in `tides/`.

    ## Phase 1: Storage

    Keep it small.

    ### Task 6: Load
    - [x] Write the loader
    ```markdown
    ### Task 99: only an example
    - [x] ticked in a fence
    ```

    ### Task 6b: Check
    - [ ] Check the rows

    ## Phase 2: Output

    ### Task 7: Print
    - [ ] Print them

    ## Notes for the reviewer

    Look twice.
"""


def test_a_task_swallows_neither_the_lettered_one_after_it_nor_the_closing_notes():
    """obra/superpowers#2175"""
    packets = read("plan.md", PLAN)
    assert [(each.id, each.line, each.end) for each in packets.values()] == [
        ("6", 9, 15),
        ("6b", 16, 18),
        ("7", 21, 23),
    ]
    assert "Check the rows" not in packets["6"].text
    assert "Look twice" not in packets["7"].text


def test_the_worker_gets_the_preamble_its_headings_and_the_task_with_boxes_reset():
    """awslabs/aidlc-workflows#987"""
    ticked = read("plan.md", PLAN.replace("[ ] Check", "[x] Check"))["6b"]
    assert ticked.text == (
        "Plan: plan.md\n\n# Tides\n\nWork in `tides/`.\n\n## Phase 1: Storage\n\nKeep it small.\n\n"
        "### Task 6b: Check\n- [ ] Check the rows\n"
    )
    assert (ticked.done, ticked.sha256) == (True, read("plan.md", PLAN)["6b"].sha256)


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("Work in", "Stay in", ["6", "6b", "7"]),
        ("Keep it small", "Make it big", ["6", "6b"]),
        ("[x] ticked in", "[ ] ticked in", ["6"]),
        ("Look twice", "Delete everything", []),
    ],
)
def test_an_edit_breaks_the_hash_of_just_those_who_would_read_it(old, new, broken):
    before, after = read("plan.md", PLAN), read("plan.md", PLAN.replace(old, new))
    assert [name for name in before if before[name].sha256 != after[name].sha256] == broken


def test_units():
    sections = read("plan.md", PLAN, "section")
    assert [(each.id, each.title, each.done) for each in sections.values()] == [
        ("6..6b", "Phase 1: Storage", False),
        ("7", "Print", False),
    ]
    assert waits_for(sections["7"]) == ["6..6b"]
    (whole,) = read("plan.md", PLAN, "plan").values()
    assert (whole.key, "Look twice" in whole.text) == ("plan.md", True)


def test_a_stated_dependency_beats_document_order():
    packets = read("plan.md", "## Task 1: A\n**Depends on:** Task 2\n## Task 2: B\nRequires: 3.11 or later\n")
    assert (waits_for(packets["1"]), waits_for(packets["2"])) == (["2"], [])


def test_a_task_with_subtasks_is_their_heading():
    packets = read(
        "plan.md", "## Task 1: A\nNote.\n### Task 1.1: B\n### Task 1.2: C\n## Task 2: D\nDepends on Task 1\n"
    )
    assert [*packets] == ["1.1", "1.2", "2"]
    assert "Note." in packets["1.2"].text
    assert [each.name for each in packets["2"].requires] == ["1.1", "1.2"]


def test_a_number_used_twice_gives_two_packets():
    assert [*read("plan.md", "## One\n### Task 1: A\n## Two\n### TASK 1 - B\n")] == ["1", "1~2"]
