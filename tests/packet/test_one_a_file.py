"""GSD, Backlog.md and BMAD, where each file is one packet."""

import pytest

from tests.support.packets import APP
from tests.support.plans import backlog, gsd, read, shelf_of, story, waits_for

PHASE = ".planning/phases/02-tides"


def phase(*headers):
    files = {f"{PHASE}/02-0{number}-PLAN.md": gsd("Go.", header) for number, header in enumerate(headers, 1)}
    shelf = shelf_of(files)
    return [[name[:5] for name in waits_for(shelf.plan(path).packets[0])] for path in files]


@pytest.mark.parametrize("spelling", ['["02-01"]', "[02-01]", "\n  - '2-1'  # the store", "[01]", "02-01-PLAN.md"])
def test_ways_to_write_a_dependency(spelling):
    assert phase("depends_on: []\n", f"depends_on: {spelling}\n") == [[], ["02-01"]]


def test_waves_order_plans_and_a_stated_dependency_beats_them():
    assert phase("wave: 1\n", "wave: 1\n", "wave: 2\n") == [[], [], ["02-01", "02-02"]]
    assert phase("wave: 1\ndepends_on: [02-02]\n", "wave: 2\n") == [["02-02"], []]


def test_only_a_plan_of_the_same_phase_can_be_missing():
    assert phase("depends_on: [01-03, 02-07, '01']\n") == [["02-07"]]


def test_a_summary_finishes_a_plan():
    path = f"{PHASE}/02-01-PLAN.md"
    assert not read(path, gsd("Go."))["02-01"].done
    assert read(path, gsd("Go."), **{f"{PHASE}/02-01-SUMMARY.md": "Done."})["02-01"].done


def outcomes(repo, path, text):
    repo.commit({**APP, path: text})
    (assessment,) = repo.run("assess", path, "--format", "json").json["assessments"]
    return {each["subject"]: each["line"] for each in assessment["rulings"] if each["blocking"]}


def test_files_modified_may_be_new_but_files_to_read_must_exist(repo):
    header = "files_modified:\n  - src/app.py\n  - src/new.py\nnote: not: valid: YAML\n"
    text = gsd("Write `src/new.py`.", header).replace(
        "  <action>", "  <read_first>\n    src/app.py (the limit)\n    src/gone.py\n  </read_first>\n  <action>"
    )
    assert outcomes(repo, f"{PHASE}/02-01-PLAN.md", text) == {"src/gone.py": 16}


def test_backlogs_references_must_exist(repo):
    lists = "modified_files: [new.py]\nreferences:\n  - 'http://a.test/a.md'\n  - src/app.py\n  - src/gone.py\n"
    assert outcomes(repo, "backlog/tasks/task-1 - Fix #12.md", backlog(1, "Go.", lists)) == {"src/gone.py": 10}


def test_backlogs_dependencies_are_found_by_number_wherever_they_were_moved():
    others = {
        "backlog/completed/back-01 - Old.md": backlog(1, "Go."),
        "backlog/archive/tasks/task-2 - Dropped.md": backlog(2, "Go."),
        "backlog/tasks/task-1.1 - Part.md": backlog("1.1", "Go."),
    }
    text = backlog(3, "Go.", "dependencies: [task-1, task-2, TASK-9]\n")
    packet = read("backlog/tasks/task-3 - New.md", text, **others)["TASK-3"]
    assert (packet.title, waits_for(packet)) == ("Limits: part 3", ["back-01 - Old.md", "TASK-9.md"])


def test_what_backlog_records_afterwards_is_left_out():
    path, text = "backlog/tasks/task-1 - A.md", backlog(1, "Go.")
    later = (
        text.replace("To Do", "Done") + "\n## Implementation Notes\n\n## Changes\nMade `x.py`.\n\n## Comments\nGood.\n"
    )
    before, after = read(path, text)["TASK-1"], read(path, later)["TASK-1"]
    assert (after.text, after.done, len(after.blocks)) == (before.text, True, len(before.blocks))


@pytest.mark.parametrize(
    ("status", "done"),
    [("Status: done", True), ("## Status\n\n**Ready for Review**", True), ("**Status:** in-progress", False)],
)
def test_a_storys_status_and_record_are_left_out(status, done):
    text = story("1.2", "Go.")
    record = "\n## Dev Agent Record\n\n### File List\n- `src/x.py`\n\n## QA Results\nFine.\n"
    before, after = (
        read("s.md", each)["1.2"] for each in (text, text.replace("Status: ready-for-dev", status) + record)
    )
    assert (after.text, after.done, len(after.blocks)) == (before.text, done, len(before.blocks))


def test_a_story_is_known_by_its_place_whatever_language_its_title_is_in():
    text = "# Historia 1.2: Límites\n\nStatus: done\n\n## Tareas\n\n- [x] 1.1 Crear\n- [ ] 1.2 Probar\n"
    (packet,) = read("_bmad-output/implementation-artifacts/1-2-limites.md", text).values()
    assert (packet.format, packet.done) == ("bmad", True)


def test_a_gsd_task_in_a_code_block_is_read_as_if_it_had_none():
    text = "# Plan\n\n```xml\n<task id='1'>\n  <action>Update `src/app.py`</action>\n</task>\n```\n"
    (packet,) = read(".planning/phases/01-a/01-01-PLAN.md", text).values()
    assert [(each.line, each.text, each.tags) for each in packet.blocks[1:]] == [
        (5, "Update `src/app.py`", ("action", "task"))
    ]
    assert read("docs/how.md", text)["how"].format == "markdown"


def test_a_gsd_plans_keys_may_be_in_a_code_block(repo):
    def plan(keys, step):
        return f"# Plan\n\n## Metadata\n\n```yaml\n{keys}\n```\n\n```xml\n<task>\n{step}\n</task>\n```\n"

    first = plan("depends_on: []\nfiles_modified:\n  - kit/docs/setup.md", "Write it.")
    second = plan("depends_on: [01-01]\nfiles_modified:\n  - kit/docs/setup.md (update)", "Update docs/setup.md now.")
    repo.commit({".planning/phases/01-a/01-01-PLAN.md": first, ".planning/phases/01-a/01-02-PLAN.md": second})
    result = repo.run("assess", ".planning", "--format", "json")
    assert result.status == 0
    assert "requires-exist" in [each["rule"] for each in result.json["assessments"][1]["rulings"]]
