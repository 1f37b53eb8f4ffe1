import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from predispatch.cli import main


@pytest.fixture(autouse=True)
def _outside_any_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def triage(*outputs, options=("--format", "json")):
    names = [f"attempt {number}.log" for number in reversed(range(len(outputs)))]
    for name, output in zip(names, outputs, strict=True):
        Path(name).write_bytes(output if isinstance(output, bytes) else output.encode())
    return CliRunner().invoke(main, ["triage", *names, *options], catch_exceptions=False)


def test_json_keeps_the_order_of_the_files():
    ran = triage("KeyError: 'datum'", "usage limit reached|1772640000")
    report = json.loads(ran.stdout)
    assert [(each["file"], each["class"]) for each in report["attempts"]] == [
        ("attempt 1.log", "unknown"),
        ("attempt 0.log", "quota"),
    ]
    assert (ran.exit_code, report["decision"], report["until"]) == (0, "pause", "2026-03-04T16:00:00+00:00")


def test_the_packets_line_is_pointed_at():
    Path("B07.md").write_text("# Load\nRead the `datum` column.\nKeep datums.\n")
    text = triage("KeyError: 'datum'", "KeyError: 'datum'", options=("--packet", "B07.md")).stdout
    assert "recut: Attempts 1 and 2" in text
    assert text.endswith("Missing: datum\n  B07.md:2: Read the `datum` column.\n")


def test_what_differs_stands_side_by_side_and_stays_text():
    text = triage("loading\nKeyError: '[b]\x07'", "loading\nKeyError: 'id'", options=()).stdout
    differs = next(line for line in text.split("\n") if line.startswith("differs"))
    assert differs.split() == ["differs", "KeyError:", "'[b]\\x07'", "KeyError:", "'id'"]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_log_as_windows_saves_it_is_the_same_log(codec):
    log = "loading\nKeyError: 'café'\n"
    assert json.loads(triage(log, log.replace("\n", "\r\n").encode(codec)).stdout)["decision"] == "recut"


def test_stray_bytes_in_a_log_are_passed_over():
    report = json.loads(triage(b"\xff\0 noise\n" + "⎿ You’ve hit your limit".encode()).stdout)
    assert report["attempts"][0]["excerpt"] == "⎿ You’ve hit your limit"


def test_settings_extend_the_table():
    Path("predispatch.toml").write_text('[triage]\nphrases.quota = ["seats? used up"]\ncodes.auth = ["GW_17"]\n')
    report = json.loads(triage("All seats used up (HTTP 500)", "error: GW_17\n" + "bye\n" * 40).stdout)
    assert [each["class"] for each in report["attempts"]] == ["quota", "auth"]


@pytest.mark.parametrize("setting", ['phrases.quota = ["("]', 'phrases.quoat = ["a"]', "rate_limit_repeats = 'x'"])
def test_a_bad_setting_is_named_with_its_line(setting):
    Path("predispatch.toml").write_text(f"[triage]\n{setting}\n")
    ran = triage("no")
    assert (ran.exit_code, "predispatch.toml" in ran.stderr) == (2, True)


def test_bad_files_are_named():
    assert "attempt 0.log: this is a binary file" in triage(bytes(range(256))).stderr
    ran = CliRunner().invoke(main, ["triage", "gone.log"])
    assert (ran.exit_code, ran.stderr) == (2, "error: gone.log: cannot read this file: No such file or directory\n")
