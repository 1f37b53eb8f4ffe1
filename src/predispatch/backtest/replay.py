"""The backtest with no labels: a repository's own repairs show what was wrong."""

import os
from dataclasses import dataclass, field
from functools import partial

from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.discover import is_plan
from predispatch.backtest.history import plan_revisions
from predispatch.backtest.past import Past
from predispatch.backtest.revision import Repair, SentBack, replay_revision
from predispatch.backtest.workers import Progress, run_jobs


@dataclass
class Replay:
    cases: list[Repair] = field(default_factory=list)
    sent_back: list[SentBack] = field(default_factory=list)
    packets: int = 0  # assessed in the form in which they were left
    errors: list[str] = field(default_factory=list)  # versions that could not be read
    warnings: list[str] = field(default_factory=list)


def replay_history(
    repo: str | os.PathLike[str] = ".",
    revisions: str = "HEAD",
    *,
    past: Past | None = None,
    processes: int | None = None,
    progress: Progress | None = None,
) -> Replay:
    with Assessor.open(repo, Options(at=revisions.rpartition("..")[2] or "HEAD")) as assessor:
        repository = assessor.repository
        found = plan_revisions(repository, revisions, partial(is_plan, more=assessor.settings.plans))
    # Where a shallow clone starts, every plan looks new, and would be ruled on a tree that it was not written for.
    jobs = [each for each in found if each.parent or not repository.shallow]
    past = past or Past()
    outcomes = run_jobs(partial(replay_revision, repository.folder, past), jobs, past.processes(processes), progress)
    replay = Replay([repair for each in outcomes for repair in each.repairs])
    replay.errors = [each.error for each in outcomes if each.error]
    standing: dict[str, dict[str, SentBack | None]] = {}
    for revision, outcome in zip(jobs, outcomes, strict=True):
        if outcome.kept is not None:
            earlier = standing.get(revision.origin, {})
            kept = {name: earlier[old] for name, old in outcome.kept.items() if old in earlier}
            standing[revision.origin] = kept | outcome.written
    last = [each for plan in standing.values() for each in plan.values()]
    replay.packets, replay.sent_back = len(last), [each for each in last if each]
    if repository.shallow:
        replay.warnings.append("The clone is shallow, so older plans are left out. Run `git fetch --unshallow`.")
    if not found:
        replay.warnings.append("No commit has a plan in the usual places. List yours in the setting `plans`.")
    return replay
