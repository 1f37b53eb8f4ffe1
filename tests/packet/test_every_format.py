"""What holds in every format."""

import codecs
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predispatch.core.errors import InputError
from tests.support.packets import APP
from tests.support.plans import SAMPLES, packets_of

every_format = pytest.mark.parametrize("format", SAMPLES)


def changed(files, change):
    return {path: change(text) for path, text in files.items()}


def hashes(files):
    return [each.sha256 for each in packets_of(files)]


def blocking(result):
    return [
        (each["packet"]["source"], ruling["line"], ruling["subject"])
        for each in result.json["assessments"]
        for ruling in each["rulings"]
        if ruling["blocking"]
    ]


@every_format
def test_it_is_found_and_only_the_false_path_blocks_on_its_real_line(repo, format):
    repo.commit(APP)
    repo.write(SAMPLES[format])
    result = repo.run("assess", "--format", "json")
    assert [each["packet"]["format"] for each in result.json["assessments"]] == [format, format]
    path, text = [*SAMPLES[format].items()][-1]
    assert blocking(result) == [(path, text[: text.index("src/ap.py")].count("\n") + 1, "src/ap.py")]


@every_format
def test_a_task_can_be_pinned_and_gated(repo, format):
    repo.commit({**APP, **SAMPLES[format]})
    first = packets_of(SAMPLES[format])[0]
    target = f"{first.source}#{first.id}"
    assert repo.run("assess", target, "--pin").status == 0
    result = repo.run("gate", target)
    assert (result.status, result.out) == (0, first.text)


@every_format
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: text.rstrip("\n").encode(),
    ],
)
def test_how_a_file_is_saved_changes_no_hash(format, save):
    assert hashes(changed(SAMPLES[format], save)) == hashes(SAMPLES[format])


@every_format
def test_other_bullets_backslashes_and_accents_give_the_same_rulings(repo, format):
    slash = "\\\\" if format in ("task-master", "beads") else "\\"
    repo.commit(APP)
    repo.write(SAMPLES[format])
    expected = [each[:2] for each in blocking(repo.run("assess", "--format", "json"))]
    typed = changed(SAMPLES[format], lambda text: text.replace("- [", "* [").replace("src/", f"src{slash}"))
    repo.write(changed(typed, lambda text: unicodedata.normalize("NFD", text.replace("Update", "UPDATE"))))
    assert [each[:2] for each in blocking(repo.run("assess", "--format", "json"))] == expected


@every_format
@given(marks=st.lists(st.sampled_from("xX-~ "), min_size=4, max_size=4), word=st.sampled_from(["done", "In Progress"]))
def test_progress_never_changes_a_hash(format, marks, word):
    def progress(text):
        ticks = iter(marks)
        text = re.sub(r"\[ \]", lambda _: f"[{next(ticks)}]", text)
        text = text.replace("assignee: []", "assignee:\n  - '@kim'\nupdated_date: '2026-02-01'")
        text = text.replace(
            '"status"', '"assignee": "kim", "updated_at": "2026", "comments": [{"text": "hi"}], "status"'
        )
        return re.sub("pending|open|To Do|ready-for-dev", word, text)

    assert hashes(changed(SAMPLES[format], progress)) == hashes(SAMPLES[format])


@every_format
def test_a_changed_word_breaks_that_tasks_hash_alone(format):
    before, after = hashes(SAMPLES[format]), hashes(changed(SAMPLES[format], lambda text: text.replace("ap.", "app.")))
    assert (before[0] == after[0], before[1] == after[1]) == (True, False)


@every_format
@pytest.mark.parametrize("unit", ["task", "section", "plan"])
def test_all_that_is_ruled_on_reaches_the_worker(format, unit):
    packets = packets_of(SAMPLES[format], unit)
    assert "src/ap.py" in packets[-1].text
    for packet in packets:
        assert all(block.text in packet.text for passage in (packet.blocks, *packet.context) for block in passage)


_PIECES = [
    *("\n", "\n\n", "```", "---\n", "+++\n", "- [ ] ", "- [x] T001 ", "- [ ] 1.1 ", "## Task 1: x\n", "# ", "<task>"),
    *("</task>", "<!--", "|", "|---|\n", "    ", "\t", '"', "{", "}", "[", "]", ":", "null", '"id": [],', "\\", "²"),
    *("depends on T002", "Depends on: Task 2\n", "Status:\n", "wave: ²\n", "depends_on: [01-02\n", '"subtasks": [{}],'),
    *('"dependencies": [{}, 2, null],', '```json\n{"waves": [1, {"tasks": 3}]}\n```\n', "\x0c", "\u2028"),
]


@every_format
@given(
    edits=st.lists(st.tuples(st.integers(0, 400), st.integers(0, 12), st.sampled_from(_PIECES)), max_size=5),
    unit=st.sampled_from(["task", "section", "plan"]),
)
def test_a_damaged_file_is_read_or_refused_with_its_name(format, edits, unit):
    path, text = [*SAMPLES[format].items()][-1]
    for at, length, piece in edits:
        at %= len(text) + 1
        text = text[:at] + piece + text[at + length :]
    try:
        packets = packets_of({path: text.encode()}, unit)
    except InputError as error:
        assert error.source == path
        return
    assert len({each.key for each in packets}) == len(packets) > 0
    for packet in packets:
        lines = [packet.line, packet.end, *(packet.real_line(block.end) for block in packet.blocks)]
        assert all(1 <= line <= text.count("\n") + 1 for line in lines)
