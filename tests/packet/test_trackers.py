"""Task Master and beads."""

import json

import pytest

from predispatch.core.errors import InputError
from tests.support.packets import APP
from tests.support.plans import SAMPLES, jsonl, read, waits_for

SUBTASKS = [
    {"id": 1, "title": "Read", "status": "done", "dependencies": []},
    {"id": 2, "title": "Write", "details": "Save it.", "dependencies": [1, "3.1"]},
]
TASKS = [
    {"id": 1, "title": "Set up", "status": "cancelled"},
    {"id": 2, "title": "Store", "description": "All of storage.", "dependencies": ["1"], "subtasks": SUBTASKS},
    {"id": 3, "title": "Print", "subtasks": [{"id": "3.1", "title": "Format"}]},
    {"id": 4, "title": "Ship", "dependencies": [2]},
]


def task_master(document, unit="task"):
    return read("tasks.json", json.dumps(document, indent=1), unit)


def needs(packets):
    return {name: sorted(waits_for(each)) for name, each in packets.items() if each.needs}


def test_subtasks_are_the_packets_and_a_small_number_is_a_sibling():
    packets = task_master({"tasks": TASKS})
    assert [name for name, each in packets.items() if each.done] == ["1", "2.1"]
    assert needs(packets) == {"2.1": ["1"], "2.2": ["1", "2.1", "3.1"], "4": ["2.1", "2.2"]}
    assert packets["2.2"].text == (
        "Plan: tasks.json\n\n## Task 2: Store\n\nAll of storage.\n\n## Task 2.2: Write\n\nSave it.\n"
    )


def test_a_task_with_its_subtasks_as_one_packet():
    packets = task_master({"tasks": TASKS}, "section")
    assert (needs(packets), packets["2"].title) == ({"2": ["1", "3"], "4": ["2"]}, "Store")
    assert packets["2"].text.count("All of storage") == 1


def test_each_tag_has_its_own_ids():
    packets = task_master(
        {"master": {"tasks": TASKS[:1]}, "ui": {"tasks": [TASKS[0], TASKS[0], {"id": 2, "dependencies": [1]}]}}
    )
    assert [*packets] == ["1", "ui/1", "ui/1~2", "ui/2"]
    assert packets["ui/2"].needs == ("tasks.json#ui/1",)


def test_a_dated_comment_is_neither_hashed_nor_handed_on():
    details = "Save it.\n<info added on 2026-01-05T10:00:00Z>\nHalf done.\n</info added on 2026-01-05T10:00:00Z>"
    texts = [task_master({"tasks": [{"id": 1, "details": each}]})["1"].text for each in ("Save it.", details)]
    assert texts[0] == texts[1]


def issue(name, status="open", **links):
    kinds = ((kind.replace("_", "-"), other) for kind, other in links.items())
    return {
        "id": name,
        "status": status,
        "dependencies": [{"type": kind, "depends_on_id": other} for kind, other in kinds],
    }


def test_beads_skips_what_is_not_work_and_follows_only_links_that_order():
    text = jsonl(
        issue("b-1", "closed"),
        issue("b-2", "tombstone"),
        {"_type": "memory", "key": "k", "value": "v"},
        issue("b-3", related="b-1", discovered_from="b-1", blocks="b-2", waits_for="external:other:x"),
        issue("b-4", parent_child="b-1", conditional_blocks="b-3", blocks="b-9"),
    )
    packets = read("issues.jsonl", text)
    assert [(each.id, each.line, each.done) for each in packets.values()] == [
        ("b-1", 1, True),
        ("b-3", 4, False),
        ("b-4", 5, False),
    ]
    assert needs(packets) == {"b-4": ["b-1", "b-3", "b-9"]}


def test_an_epic_that_its_child_blocks_makes_no_cycle():
    packets = read("issues.jsonl", jsonl(issue("b-1", blocks="b-1.1"), issue("b-1.1", parent_child="b-1")))
    assert needs(packets) == {"b-1": ["b-1.1"]}


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("tasks.json", '{\n"tasks": [\n{"id": 1,}]}', "tasks.json:3: invalid JSON"),
        ("tasks.json", '{"tasks": [\n{"title": "x"}]}', "tasks.json:2: this task has no `id`"),
        ("package.json", '{"name": "x"}', "package.json:1: there are no tasks"),
        ("tasks.json", "[" * 100_000, "tasks.json:1: invalid JSON: it is nested too deeply"),
        ("issues.jsonl", '{"id": "b-1"}\n<<<<<<< HEAD\n', "issues.jsonl:2: invalid JSON"),
        ("issues.jsonl", '{"id": "b-1"}\n\n[1]\n', "issues.jsonl:3: this line is not an issue"),
    ],
    ids=range(6),
)
def test_bad_json_names_the_line(path, text, message):
    with pytest.raises(InputError) as caught:
        read(path, text)
    assert str(caught.value).startswith(message)


def test_a_false_import_deep_in_a_description_is_on_its_issues_line(repo):
    code = "Create `src/use.py`:\n\n```python\nimport os\n\nfrom src.app import LIMITS\n```"
    repo.commit({**APP, ".beads/issues.jsonl": jsonl(issue("b-1"), {"id": "b-2", "description": code}, issue("b-3"))})
    (assessment,) = repo.run("assess", ".beads/issues.jsonl#b-2", "--format", "json").json["assessments"]
    assert {each["line"] for each in assessment["rulings"]} == {2}
    assert [each["rule"] for each in assessment["rulings"] if each["blocking"]] == ["import"]


@pytest.mark.parametrize("format", ["task-master", "beads"])
def test_a_fix_leaves_the_json_alone(repo, format):
    ((path, text),) = SAMPLES[format].items()
    repo.commit({**APP, path: text})
    repo.run("fix", path, "--write")
    assert (repo.root / path).read_text() == text


def test_an_id_that_was_saved_as_a_fraction_keeps_its_digits():
    packets = read("tasks.json", '{"tasks": [{"id": 3.0, "dependencies": [1.10, 2.0]}]}')
    assert waits_for(packets["3"]) == ["1.10", "2"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".beads/issues.jsonl", ""),
        (".taskmaster/tasks/tasks.json", '{"master": {"tasks": [], "metadata": {}}}'),
        (".taskmaster/tasks/tasks.json", '{"tasks": []}'),
    ],
)
def test_a_tracker_that_has_just_been_set_up_fails_nothing(repo, path, text):
    repo.commit({"README.md": "Hello\n"})
    repo.write({path: text})
    repo.git("add", path)
    for command in (["hook", "pre-commit"], ["assess"], ["assess", path, "--changed", "HEAD"]):
        assert repo.run(*command).status == 0
    assert "no tasks in this file yet" in repo.run("assess", path).err
    repo.commit()
    assert repo.run("backtest", "--format", "json").json["errors"] == []
