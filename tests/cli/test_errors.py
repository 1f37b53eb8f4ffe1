import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from predispatch.cli import main
from tests.support.transcripts import session, write

KEY = "ghp_" + "a1" * 18


@pytest.fixture(autouse=True)
def _transcript(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps = [
        ("Read", "a.py", "File does not exist."),
        ("Write", "a.py"),
        ("Read", "b.py", "File does not exist."),
        ("Bash", f"deploy --with {KEY}", f"the gate refused {KEY}"),
    ]
    write(Path("s.jsonl"), session(*steps))


def errors(*arguments):
    return CliRunner().invoke(main, ["errors", *arguments], catch_exceptions=False)


def test_json_lists_every_error():
    report = json.loads(errors("s.jsonl", "--format", "json").stdout)
    assert [(each["file"], each["line"], each["tool"], each["category"]) for each in report["errors"]] == [
        ("s.jsonl", 2, "Read", "file_not_found"),
        ("s.jsonl", 6, "Read", "file_not_found"),
        ("s.jsonl", 8, "Bash", "uncategorised"),
    ]
    assert [chain["lines"] for chain in report["chains"]] == [[2, 3]]


def test_the_summary():
    text = errors(".").stdout
    assert text.startswith("3 tool errors in 1 transcript. Coverage: 66.7%")
    assert [line.count("█") for line in text.split("\n") if "█" in line] == [40, 20]
    assert all(part in text for part in ("List the folder", "prevented up to 2", "a write of it: 1"))


def test_a_category_with_its_context():
    text = errors("s.jsonl", "--category", "uncategorised", "--context", "1").stdout
    assert text.split("\n")[:3] == [
        "s.jsonl:8: uncategorised (Bash): the gate refused [masked]",
        "         5  failed  Read b.py",
        "  >      7  failed  Bash deploy --with [masked]",
    ]
    assert "file_not_found" not in text
    assert KEY not in errors("s.jsonl", "--context", "3", "--format", "json").stdout


def test_settings_add_a_category():
    Path("predispatch.toml").write_text('[triage.tool_errors]\ngate = ["gate refused"]\n')
    assert "s.jsonl:8: gate (Bash)" in errors("s.jsonl", "--category", "gate").stdout


def test_labels_by_text_and_by_place():
    labels = [
        {"file": "s.jsonl", "line": 2, "category": "file_not_found"},
        {"file": "s.jsonl", "line": 8, "category": "file_not_found"},
        {"file": "s.jsonl", "line": 99, "category": "file_not_found"},
        {"tool": "Read", "text": "File does not exist.", "category": "uncategorised"},
    ]
    write(Path("labels.txt"), labels)
    scores = json.loads(errors("s.jsonl", "--labels", "labels.txt", "--format", "json").stdout)["scores"]
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx((1 / 2, 1 / 3, 2 / 5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "name a transcript"),
        (("s.jsonl", "notes.md"), "notes.md: this is not a transcript"),
        (("gone.jsonl",), "gone.jsonl: cannot read"),
        (("s.jsonl", "--category", "timout"), "Did you mean `timeout`?"),
        (("--labels", "s.jsonl"), "s.jsonl:1: a label needs"),
    ],
)
def test_bad_input_leaves_one_json_document(arguments, message):
    Path("notes.md").write_text("# Notes\n")
    ran = errors(*arguments, "--format", "json")
    assert (ran.exit_code, message in json.loads(ran.stdout)["error"]) == (2, True)
