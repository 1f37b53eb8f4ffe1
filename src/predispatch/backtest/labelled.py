"""The backtest on a manifest: recall by kind, and false alarms on clean plans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from predispatch.assess.api import Report, assess_selection
from predispatch.assess.assessor import Options
from predispatch.assess.pipeline import NOTHING_CHECKED
from predispatch.assess.verdict import derive_verdict
from predispatch.backtest.credit import catches, is_about
from predispatch.backtest.manifest import Defect, Row, clone_of
from predispatch.backtest.past import Finding, assessor_at, distinct_rulings, finding
from predispatch.backtest.workers import Progress, run_jobs
from predispatch.core.errors import InputError
from predispatch.core.ruling import Ruling, Status
from predispatch.rules import RULES
from predispatch.rules.packets import already_landed


@dataclass(frozen=True)
class Scored:
    defect: Defect
    caught: bool
    blocked: bool
    rulings: tuple[Finding, ...]  # the violated ones about its token, whether or not their rule fits


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Recall:
    defects: int
    caught: int
    blocked: int


def score_manifest(
    rows: Sequence[Row],
    repos: Path,
    *,
    options: Options | None = None,
    only: tuple[str, ...] = (),
    processes: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    for row in rows:
        clone_of(repos, row.repo)  # say so at once if one is missing
    return run_jobs(partial(_score, repos, options or Options(), only), rows, processes, progress)


def assess_row(repos: Path, row: Row, options: Options, only: tuple[str, ...] = ()) -> Report:
    """Every task of a row's plan, against the row's tree. `only` keeps the rules whose ids start with one of these."""
    with assessor_at(clone_of(repos, row.repo), row.tree_commit, options) as assessor:
        if only:
            others = (rule.id for rule in RULES if not rule.id.startswith((*only, already_landed.RULE.id)))
            assessor.policy = replace(assessor.policy, disabled=(*others, NOTHING_CHECKED))
        return assess_selection(assessor, assessor.targets.select([f"{row.plan_commit}:{row.plan}"]))


def recall(results: Sequence[Result], *, mechanical: bool = True) -> dict[str, Recall]:
    """By kind, and last for `all`."""
    scored = [each for result in results for each in result.defects if each.defect.mechanical == mechanical]
    kinds = sorted({each.defect.kind for each in scored})
    groups = {kind: [each for each in scored if each.defect.kind == kind] for kind in kinds} | {"all": scored}
    return {
        kind: Recall(len(group), sum(each.caught for each in group), sum(each.blocked for each in group))
        for kind, group in groups.items()
    }


def _score(repos: Path, options: Options, only: tuple[str, ...], row: Row) -> Result:
    try:
        rulings = _rulings(assess_row(repos, row, options, only))
    except InputError as error:
        return Result(row, defects=tuple(_scored(each, []) for each in row.defects), error=str(error))
    repaired = row.repair_commit and assess_row(repos, replace(row, plan_commit=row.repair_commit), options, only)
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
