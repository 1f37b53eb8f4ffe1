"""spec-kit, Kiro and OpenSpec."""

from tests.support.plans import read, waits_for

SPEC_KIT = """
    # Tasks: Tides

    ## Phase 1: Setup

    - [X] T001 Make the folder
    - [ ] T002 [P] Write `tides/a.py`,
      which wraps
      - [ ] a step of its own
    - [ ] **T003** [P] [US1] Write `tides/b.py`
    - [ ] T004 [P] Test `tides/a.py`

    **Checkpoint**: it runs

    ## Phase 2: Output

    - [ ] T005 Print (depends on T002-T004, T007)
    - [ ] T006 Explain why T005 depends on T099
    - [ ] T007 Format

    ## Parallel Example: Setup

    - [ ] T002 Write `tides/a.py`
"""
KIRO = """
    - [ ] 1. Storage
    - [x] 1.1 Load
      - _Requirements: 2.1, 2.2_
    - [-] 1.2 Save
    - [ ] 2. Output
      - Write the printer
      - [ ]* 2.1 Test it
    - [~] 3. Checkpoint
"""


def test_spec_kit_tasks():
    packets = read("tasks.md", SPEC_KIT)
    assert [*packets] == [f"T00{number}" for number in range(1, 8)]
    assert [each.id for each in packets.values() if each.done] == ["T001"]
    assert (packets["T002"].line, packets["T002"].end, packets["T003"].title) == (6, 8, "Write `tides/b.py`")
    assert "Checkpoint" not in packets["T004"].text


def test_parallel_tasks_run_side_by_side_unless_they_name_the_same_file():
    packets = read("tasks.md", SPEC_KIT)
    assert [waits_for(packets[name]) for name in ("T002", "T003", "T004")] == [["T001"], ["T001"], ["T002"]]
    assert waits_for(packets["T007"]) == ["T003", "T004"]


def test_only_a_tasks_own_dependencies_count():
    packets = read("tasks.md", SPEC_KIT)
    assert [each.name for each in packets["T005"].requires] == ["T002", "T003", "T004", "T007"]
    assert packets["T006"].requires == ()


def test_a_phase_as_one_packet():
    sections = read("tasks.md", SPEC_KIT, "section")
    assert {name: waits_for(each) for name, each in sections.items()} == {
        "T001..T004": [],
        "T005..T007": ["T001..T004"],
    }


def test_kiros_tasks_are_its_leaves_and_any_parent_with_steps():
    packets = read(".kiro/specs/a/tasks.md", KIRO)
    assert {name: each.done for name, each in packets.items()} == {
        "1.1": True,
        **dict.fromkeys(["1.2", "2", "2.1", "3"], False),
    }
    assert "1. Storage" in packets["1.2"].text
    assert "Write the printer" in packets["2.1"].text
    assert all(not each.requires for each in packets.values())
    assert [*read(".kiro/specs/a/tasks.md", KIRO, "section")] == ["1.1..1.2", "2..2.1", "3"]


def test_kiros_waves_give_the_order():
    waves = '{"waves": [{"id": 0, "tasks": ["1.2", "2"]}, {"id": 1, "tasks": ["1.1", "2.1"]}]}'
    packets = read("tasks.md", f"{KIRO}\n    ## Task Dependency Graph\n\n    ```json\n    {waves}\n    ```\n")
    assert {name: waits_for(each) for name, each in packets.items()} == {
        "1.2": [],
        "2": [],
        "1.1": ["1.2", "2"],
        "2.1": ["1.2", "2"],
        "3": ["1.1", "2.1"],
    }


def test_in_openspec_every_checkbox_is_a_task_and_only_an_x_finishes_it():
    text = "## 1. Work\n- [x] 1.1 One:\n  - [~] part\n  - [ ] other part\n- [ ] 1.10 Two\n```\n- [ ] 9.9 no\n```\n"
    packets = read("openspec/changes/a/tasks.md", text)
    assert {name: each.done for name, each in packets.items()} == {
        "1.1": True,
        **dict.fromkeys(["1.1-1", "1.1-2", "1.10"], False),
    }
    assert "One:" in packets["1.1-2"].text
    assert "9.9 no" in packets["1.10"].text


def test_a_plain_checklist_is_one_packet():
    assert [*read("todo.md", "- [ ] milk\n- [ ] 2 eggs\n")] == ["todo"]
