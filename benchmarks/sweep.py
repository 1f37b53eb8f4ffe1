"""Assess every unlabelled plan in the labelled set's repositories, each at the commit that added it.

    python benchmarks/sweep.py MANIFEST REPOS OUT.jsonl [--plans N] [--seed S] [--rule PREFIX] [--jobs N]

OUT gets a line for each plan, with its violated and blocking rulings. `sample.py` draws from it.
"""

import argparse
import json
import random
import re
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from clones import assess_row, clone_of, distinct_rulings, read_rows

from predispatch.assess.wire import ruling_json
from predispatch.ground.git import open_repository

_PLAN = re.compile(
    r"(?:(?:docs/(?:superpowers/)?)?plans/(?!.*(?:archive|done|completed)/).*\.md|\.planning/(?:phases|quick)/.*PLAN\.md"
    r"|(?:\.kiro/)?specs/[^/]+/tasks\.md|openspec/changes/(?!archive/)[^/]+/tasks\.md)"
)
_PLANNING = re.compile(r"(?:^|/)(?:\.planning|specs|plans|openspec|\.kiro|\.specify)/|(?:CLAUDE|AGENTS)\.md$")


def added_plans(repos: Path, name: str) -> list[dict]:
    """Where the same commit changed a file that the plan names, the plan is ruled on that commit's parent."""
    rows, seen = [], set()
    with open_repository(clone_of(repos, name)) as repository:
        log = repository.git("log", "--no-merges", "--no-renames", "--raw", "--no-abbrev", "--format=%x01%H %P", "HEAD")
        for entry in reversed(log.decode(errors="replace").split("\x01")[1:]):
            header, *lines = entry.strip().split("\n")
            commit, *parents = header.split()
            changes = [(*line.split("\t")[0].split()[3:], line.split("\t")[1]) for line in lines if line]
            work = {path.rpartition("/")[2].encode() for _, _, path in changes if not _PLANNING.search(path)}
            for blob, status, path in changes:
                if status == "A" and _PLAN.fullmatch(path) and seen.isdisjoint((path, blob)):
                    text = repository.blob(blob) or b""
                    tree = parents[0] if parents and any(each in text for each in work) else commit
                    rows.append({"repo": name, "plan": path, "plan_commit": commit, "tree_commit": tree})
                seen.update((path, blob))
    return rows


def sweep_one(repos: Path, only: tuple[str, ...], row: dict) -> dict:
    started = time.process_time()
    try:
        report = assess_row(repos, row, only)
    except Exception:
        return {**row, "crash": traceback.format_exc(), "counts": {}, "rulings": []}
    rulings = distinct_rulings(report)
    return {
        **row,
        "seconds": round(time.process_time() - started, 3),
        "errors": [str(error) for error in report.errors],
        "counts": Counter(str(each.status) for each in rulings),
        "rulings": [ruling_json(each) for each in rulings if each.blocking or each.status == "violated"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--plans", type=int, help="only this many, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rule", action="append", default=[], help="run only rules whose id starts with this")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    labelled = {(row["repo"], row["plan"]) for row in read_rows(arguments.manifest)}
    rows = [row for name in sorted({name for name, _ in labelled}) for row in added_plans(arguments.repos, name)]
    rows = [row for row in rows if (row["repo"], row["plan"]) not in labelled]
    random.Random(arguments.seed).shuffle(rows)
    counts: Counter = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool, arguments.out.open("w", encoding="utf-8") as out:
        for result in pool.map(partial(sweep_one, arguments.repos, tuple(arguments.rule)), rows[: arguments.plans]):
            print(json.dumps(result), file=out, flush=True)
            blocked = any(each["blocking"] for each in result["rulings"])
            counts.update(result["counts"], plans=1, crashes=int("crash" in result), blocked=int(blocked))
    claims = counts["held"] + counts["violated"] + counts["unverifiable"]
    print(f"{counts['plans']} plans, {counts['crashes']} crashes, {counts['blocked']} with a blocking ruling")
    print(
        f"{claims} claims: "
        + ", ".join(f"{counts[each] / max(claims, 1):.1%} {each}" for each in ("held", "violated", "unverifiable"))
    )


if __name__ == "__main__":
    main()
