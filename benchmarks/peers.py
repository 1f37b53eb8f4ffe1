"""predispatch, sigmap's `verify-plan` and agentslint, scored on the same labelled plans.

    python benchmarks/peers.py MANIFEST REPOS [--sigmap COMMAND] [--agentslint COMMAND] [--jobs N]

Install the peers yourself: `npm install -g sigmap` and `pip install agentslint`. They need a work tree, so each row
gets a temporary checkout of its tree, with the plan put in it.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from predispatch.backtest.credit import holds
from predispatch.backtest.labelled import score_manifest
from predispatch.backtest.manifest import Defect, Row, clone_of, read_manifest
from predispatch.backtest.workers import run_jobs
from predispatch.report.backtest import show_progress

_SECONDS = 300


@dataclass(frozen=True)
class Flag:
    subject: str
    line: int
    blocking: bool

    def is_about(self, defect: Defect) -> bool:
        """Kinder than the test that our own rulings pass: any rule counts, and so does any part of the token."""
        return holds(self.subject, defect.token) or (self.line == defect.line and holds(defect.token, self.subject))


def run(folder: Path, *command: str, check: bool = False) -> bytes:
    # The peers keep caches and settings in the home folder, and get one of their own.
    environment = {**os.environ, "HOME": str(folder.parent), "GIT_LFS_SKIP_SMUDGE": "1"}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, timeout=_SECONDS, check=check
    ).stdout


def check_out(clone: Path, row: Row, folder: Path) -> None:
    run(folder, "git", "clone", "--quiet", "--shared", "--no-checkout", str(clone.resolve()), ".", check=True)
    run(folder, "git", "read-tree", row.tree_commit, check=True)
    run(folder, "git", "update-ref", "--no-deref", "HEAD", row.tree_commit, check=True)
    run(folder, "git", "checkout-index", "--all")  # a copy may lack its largest files
    run(folder, "git", "checkout", row.plan_commit, "--", f":(literal){row.plan}", check=True)


def agentslint(command: str, folder: Path, plan: str) -> list[Flag]:
    settings = folder.parent / "agentslint.toml"
    settings.write_text(f"files = [{json.dumps(plan)}]\n")
    found = json.loads(run(folder, command, "check", plan, "--config", str(settings), "--format", "json"))
    return [Flag(each["reference"], each["line"], each["severity"] == "error") for each in found["diagnostics"]]


def sigmap(command: str, folder: Path, plan: str) -> list[Flag]:
    run(folder, command)  # builds its index
    found = json.loads(run(folder, command, "verify-plan", plan, "--json"))
    # Its notes on scope and blast radius have no line, and do not say that anything is false.
    return [Flag(each["ref"], each["line"], each["severity"] == "error") for each in found["issues"] if "line" in each]


PEERS = {"agentslint": agentslint, "sigmap": sigmap}  # sigmap comes last, because it writes to the tree


def score_peers(repos: Path, commands: dict[str, str], row: Row) -> dict[str, Counter]:
    tallies = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "tree"
        folder.mkdir()
        check_out(clone_of(repos, row.repo), row, folder)
        for name, peer in PEERS.items():
            try:
                flags = peer(commands[name], folder, row.plan)
            except (ValueError, KeyError, subprocess.TimeoutExpired):
                tallies[name] = tally(row, [[] for _ in row.defects], []) + Counter(failed=1)
                continue
            about = [[flag for flag in flags if flag.is_about(defect)] for defect in row.defects]
            tallies[name] = tally(row, [[flag.blocking for flag in each] for each in about], flags)
    return tallies


def tally(row: Row, catches: list[list[bool]], findings) -> Counter:
    """`catches` holds, for each defect, whether each finding about it blocks."""
    counts: Counter = Counter()
    for defect, blocks in zip(row.defects, catches, strict=True):
        if defect.mechanical:
            counts.update({defect.kind: int(bool(blocks)), "caught": int(bool(blocks)), "blocked": int(any(blocks))})
    if row.clean:
        blocking = sum(each.blocking for each in findings)
        counts.update(clean_blocked=int(blocking > 0), clean_flagged=int(bool(findings)), clean_errors=blocking)
    return counts


def print_table(rows: list[Row], totals: dict[str, Counter]) -> None:
    kinds = Counter(defect.kind for row in rows for defect in row.defects if defect.mechanical)
    clean = sum(row.clean for row in rows)
    labels = {
        "caught": f"Defects caught, of {kinds.total()}",
        "blocked": "… by a finding that blocks",
        **{kind: f"… {kind}, of {count}" for kind, count in sorted(kinds.items())},
        "clean_blocked": f"Clean plans blocked, of {clean}",
        "clean_flagged": "Clean plans with any finding",
        "clean_errors": "Blocking findings on clean plans",
        "failed": f"Plans that it gave no result for, of {len(rows)}",
    }
    print("| | " + " | ".join(totals) + " |\n|---|" + "--:|" * len(totals))
    for key, label in labels.items():
        print(f"| {label} | " + " | ".join(str(counts[key]) for counts in totals.values()) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    for name in PEERS:
        parser.add_argument(f"--{name}", default=name, metavar="COMMAND", help="where it is, if not on PATH")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    commands = {name: shutil.which(getattr(arguments, name)) for name in PEERS}
    if missing := [name for name, found in commands.items() if not found]:
        parser.error(f"cannot find {' or '.join(missing)}")
    commands = {name: os.path.abspath(found) for name, found in commands.items()}
    rows = [replace(row, repair_commit=None) for row in read_manifest(arguments.manifest)]
    totals = {name: Counter() for name in ("predispatch", *reversed(PEERS))}
    for each in score_manifest(rows, arguments.repos, processes=arguments.jobs):
        catches = [[one.blocked] if one.caught else [] for one in each.defects]
        totals["predispatch"] += tally(each.row, catches, each.unlabelled) + Counter(failed=int(bool(each.error)))
    for tallies in run_jobs(partial(score_peers, arguments.repos, commands), rows, arguments.jobs, show_progress):
        for name, counts in tallies.items():
            totals[name] += counts
    print_table(rows, totals)


if __name__ == "__main__":
    main()
