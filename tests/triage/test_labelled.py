"""The labelled data is kept outside the project, so these are skipped where it is absent."""

import json
from pathlib import Path

import pytest

from predispatch.triage.classify import classify
from predispatch.triage.tool_errors.scores import overall, read_labels

DATA = Path(__file__).parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="no labelled data")


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").split("\n") if line]


def test_failures():
    failures = rows("failures.jsonl")
    wrong = [row["class"] for row in failures if classify(row["text"]).kind != row["class"]]
    assert len(wrong) <= 0.03 * len(failures)
    assert "unknown" not in wrong


def test_pairs():
    for row in rows("attempt-pairs.jsonl"):
        assert (classify(row["a"]).fingerprint == classify(row["b"]).fingerprint) == row["same"], row["id"]


def test_tool_errors():
    labels = read_labels((DATA / "tool-errors.jsonl").read_text("utf-8"), "labels")
    assert overall(labels.scores().values()).f1 >= 0.97
