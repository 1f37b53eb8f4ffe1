"""The backtest on a manifest: recall by kind, and false alarms on clean plans."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from predispatch.assess.api import Report
from predispatch.assess.verdict import derive_verdict
from predispatch.backtest.credit import catches, is_about
from predispatch.backtest.manifest import Defect, Row, clone_of
from predispatch.backtest.past import Finding, Past, distinct_rulings, finding
from predispatch.backtest.workers import Progress, run_jobs
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling, Status


@frozen
class Scored:
    defect: Defect
    caught: bool
    blocked: bool
    rulings: tuple[Finding, ...]  # the violated ones about its token, whether or not their rule fits


@frozen
class Result:
    row: Row
    before: str | None = None  # the verdict on the plan as a whole. None if it could not be assessed.
    after: str | None = None  # on the plan as its `repair_commit` left it, against the same tree
    defects: tuple[Scored, ...] = ()
    unlabelled: tuple[Finding, ...] = ()  # violated rulings that no label covers
    claims: int = 0
    unverifiable: int = 0
    error: str | None = None

    @property
    def false_alarm(self) -> bool:
        return self.row.clean and any(each.blocking for each in self.unlabelled)


@frozen
class Recall:
    defects: int
    caught: int
    blocked: int


def score_manifest(
    rows: Sequence[Row],
    repos: Path,
    *,
    past: Past | None = None,
    processes: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    for row in rows:
        clone_of(repos, row.repo)  # say so at once if one is missing
    past = past or Past()
    return run_jobs(partial(_score, repos, past), rows, past.processes(processes), progress)


def assess_row(repos: Path, row: Row, past: Past) -> Report:
    """Every task of a row's plan, against the row's tree."""
    with past.at(clone_of(repos, row.repo), row.tree_commit) as assessor:
        return past.report(assessor, assessor.targets.select([f"{row.plan_commit}:{row.plan}"]))


def recall(results: Sequence[Result], *, mechanical: bool = True) -> dict[str, Recall]:
    """By kind, and last for `all`."""
    scored = [each for result in results for each in result.defects if each.defect.mechanical == mechanical]
    kinds = sorted({each.defect.kind for each in scored})
    groups = {kind: [each for each in scored if each.defect.kind == kind] for kind in kinds} | {"all": scored}
    return {
        kind: Recall(len(group), sum(each.caught for each in group), sum(each.blocked for each in group))
        for kind, group in groups.items()
    }


def _score(repos: Path, past: Past, row: Row) -> Result:
    try:
        rulings = _rulings(assess_row(repos, row, past))
    except InputError as error:
        return Result(row, defects=tuple(_scored(each, []) for each in row.defects), error=str(error))
    repaired = row.repair_commit and assess_row(repos, replace(row, plan_commit=row.repair_commit), past)
    violated = [each for each in rulings if each.status is Status.VIOLATED]
    return Result(
        row,
        str(derive_verdict(rulings)),
        str(derive_verdict(_rulings(repaired))) if repaired and not repaired.errors else None,
        tuple(_scored(each, violated) for each in row.defects),
        tuple(finding(each) for each in violated if not any(is_about(each, defect) for defect in row.defects)),
        len(rulings),
        sum(each.status is Status.UNVERIFIABLE for each in rulings),
    )


def _rulings(report: Report) -> list[Ruling]:
    if report.errors:
        raise report.errors[0]
    return distinct_rulings(report.assessments)


def _scored(defect: Defect, rulings: list[Ruling]) -> Scored:
    fitting = [each for each in rulings if catches(each, defect)]
    about = tuple(finding(each) for each in rulings if is_about(each, defect))
    return Scored(defect, bool(fitting), any(each.blocking for each in fitting), about)
