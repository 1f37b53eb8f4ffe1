"""What the benchmarks on real plans share: the labelled set, and a folder of clones of its repositories."""

import json
from dataclasses import replace
from pathlib import Path

from predispatch.assess.api import Report, assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.rules import RULES


def read_rows(manifest: Path) -> list[dict]:
    return [json.loads(line) for line in manifest.read_text(encoding="utf-8").splitlines() if line.strip()]


def clone_of(repos: Path, name: str) -> Path:
    """`owner/name` may be kept as `owner/name`, `owner+name`, `owner__name` or `name`, with or without `.git`."""
    spellings = (name, name.replace("/", "+"), name.replace("/", "__"), name.partition("/")[2])
    for folder in (repos / f"{spelling}{ending}" for spelling in spellings for ending in ("", ".git")):
        if folder.is_dir():
            return folder
    raise SystemExit(f"{repos} holds no clone of {name}")


def assess_row(repos: Path, row: dict, only: tuple[str, ...] = ()) -> Report:
    """Every task of a row's plan, against the row's tree. `only` keeps the rules whose ids start with one of these."""
    options = Options(at=row["tree_commit"], include_finished=True)
    with Assessor.open(clone_of(repos, row["repo"]), options) as assessor:
        if only:
            others = (rule.id for rule in RULES if not rule.id.startswith((*only, "already-landed")))
            assessor.policy = replace(assessor.policy, disabled=(*others, "nothing-checked"))
        return assess_selection(assessor, assessor.targets.select([f"{row['plan_commit']}:{row['plan']}"]))


def distinct_rulings(report: Report) -> list:
    """A ruling on a preamble is in every task's assessment, and counts once."""
    return list({(each.line, each.id): each for one in report.assessments for each in one.rulings}.values())
