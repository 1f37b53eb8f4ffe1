"""Accuracy of triage on labelled data, and the speed and memory of `errors` on real transcripts.

python benchmarks/triage.py --data ../shared/data --transcripts FOLDER
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from predispatch.triage.classify import classify
from predispatch.triage.tool_errors.scores import overall, read_labels

PARSE_ONLY = """
import json, pathlib, sys
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.jsonl")):
    with open(path, "rb") as file:
        for line in file:
            try:
                json.loads(line)
            except ValueError:
                pass
"""


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def accuracy(data: Path) -> None:
    failures = [(row, classify(row["text"], exit_status=row["exit_code"])) for row in rows(data / "failures.jsonl")]
    wrong = [row for row, attempt in failures if attempt.kind != row["class"]]
    print(f"classes: {len(failures) - len(wrong)} of {len(failures)}", *(row["id"] for row in wrong))
    print(f"unknown taken for something else: {sum(row['class'] == 'unknown' for row in wrong)}")
    resets = [" ".join(row["reset_hint"].split()) == got.reset_text for row, got in failures if row["reset_hint"]]
    print(f"resets: {sum(resets)} of {len(resets)}")
    pairs = rows(data / "attempt-pairs.jsonl")
    right = sum((classify(row["a"]).fingerprint == classify(row["b"]).fingerprint) == row["same"] for row in pairs)
    print(f"pairs: {right} of {len(pairs)}")
    score = overall(read_labels((data / "tool-errors.jsonl").read_text("utf-8"), "labels").scores().values())
    print(f"tool errors: F1 {score.f1:.3f} on {score.labelled} labelled")


def cost(*arguments: str) -> tuple[float, float]:
    """Processor seconds and peak megabytes of one run of Python."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(folder: Path, rounds: int) -> None:
    errors = ("-m", "predispatch", "errors", "--format", "json")
    runs = [(cost("-c", PARSE_ONLY, str(folder)), cost(*errors, str(folder))) for _ in range(rounds)]
    floor, (seconds, memory) = min(run[0] for run in runs)[0], min(run[1] for run in runs)
    files = sorted(folder.rglob("*.jsonl"))
    print(f"{len(files)} files, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB")
    print(f"parsing alone {floor:.2f} s, errors {seconds:.2f} s, ratio {seconds / floor:.2f}")
    largest = max(files, key=lambda file: file.stat().st_size)
    print(f"peak memory {memory:.0f} MB; for the largest file alone {cost(*errors, str(largest))[1]:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of labelled data")
    parser.add_argument("--transcripts", type=Path, help="a folder of transcripts")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if options.data:
        accuracy(options.data)
    if options.transcripts:
        speed(options.transcripts, options.rounds)
