"""What the assessor would have said of one commit's change to one plan."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from predispatch.assess.assessor import Assessor
from predispatch.assess.shelf import PACKETS
from predispatch.assess.verdict import NOTHING_CHECKED, Assessment, Verdict
from predispatch.backtest.history import Revision
from predispatch.backtest.past import Finding, Past, finding
from predispatch.backtest.repairs import compare
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Status
from predispatch.packet import whole
from predispatch.rules.packets import already_landed


@frozen
class Repair:
    packet: str
    source: str
    commit: str
    message: str
    tree: str  # that both versions were ruled on
    before: str
    after: str
    same_defect: bool
    named: tuple[Finding, ...]  # what was found before the repair, and not after


@frozen
class SentBack:
    """A packet that was never mended, though it would not have passed."""

    packet: str
    source: str
    commit: str
    tree: str
    verdict: str
    rulings: tuple[Finding, ...]


@dataclass
class Outcome:
    repairs: list[Repair] = field(default_factory=list)
    # For each packet that the commit wrote, by its id: why it would be sent back, if it would.
    written: dict[str, SentBack | None] = field(default_factory=dict)
    # The id that each of the plan's other packets had before. None if the plan could not be read.
    kept: dict[str, str] | None = None
    error: str | None = None


def replay_revision(folder: Path, past: Past, revision: Revision) -> Outcome:
    try:
        with past.at(folder, revision.parent or revision.commit) as assessor:
            return _outcome(past, assessor, revision)
    except InputError as error:
        return Outcome(error=f"{revision.commit[:10]}: {error}")


def _outcome(past: Past, assessor: Assessor, revision: Revision) -> Outcome:
    tree = str(assessor.ground.commit)
    old_shelf, new_shelf = assessor.targets.shelf_at(tree), assessor.targets.shelf_at(revision.commit)
    plan = new_shelf.plan(revision.path)
    if plan.format == whole.FORMAT and revision.path.startswith(f"{PACKETS}/"):
        return Outcome()
    edited = compare(old_shelf.plan_if_sound(revision.old_path) if revision.old_path else None, plan)
    outcome = Outcome(kept={after.id: before.id for before, after in edited.kept})
    pairs = [*edited.repaired, *edited.dropped]
    # A repair to the preamble, or to an earlier task, may also have mended tasks that it did not touch.
    wanted = dict.fromkeys(
        [*(after for _, after in pairs), *(each for each in plan.packets if pairs and not each.done)]
    )
    now = {each.packet: each for each in past.assess(assessor, new_shelf, [*wanted])}
    outcome.written.update((packet.id, None) for packet, each in now.items() if each.verdict is Verdict.READY)
    reworded = []
    for pair, before in zip(pairs, past.assess(assessor, old_shelf, [old for old, _ in pairs]), strict=True):
        after, dropped = now[pair[1]], pair in edited.dropped
        if _has_landed(before if dropped else after):
            continue  # tidying up after the work says nothing of the packet that was handed out
        # What a dropped task got wrong may only have moved to another.
        named = _mended(before, [*now.values()] if dropped else [after])
        if after.packet.done and not dropped and not named:
            continue  # reworded as it was ticked, to say what was built
        key, verdicts = (before if dropped else after).packet.key, (str(before.verdict), str(after.verdict))
        outcome.repairs.append(
            Repair(key, plan.source, revision.commit, revision.subject, tree, *verdicts, bool(named), named)
        )
        reworded += [] if dropped else [after]
    added = past.assess(assessor, new_shelf, [each for each in edited.added if revision.with_work or not each.done])
    written = _confirmed(past, assessor.repository.folder, revision, [*reworded, *added])
    outcome.written.update((each.packet.id, _sent_back(each, revision)) for each in written)
    return outcome


def _confirmed(past: Past, folder: Path, revision: Revision, on_parent: list[Assessment]) -> list[Assessment]:
    """What a packet presumes may have come in its own commit, such as a spec, a scaffold or a squashed branch."""
    doubted = {each.packet.id for each in on_parent if each.verdict is not Verdict.READY}
    if not doubted or not revision.parent:
        return on_parent
    with past.at(folder, revision.commit) as assessor:
        if revision.with_work:
            # Its own work may have come too, and no other rule runs on a task that has landed.
            assessor.policy = replace(assessor.policy, disabled=(*assessor.policy.disabled, already_landed.RULE.id))
        shelf = assessor.targets.shelf_at(revision.commit)
        packets = [each for each in shelf.plan(revision.path).packets if each.id in doubted]
        later = {each.packet.id: each for each in past.assess(assessor, shelf, packets)}
    if not revision.with_work:
        return [later.get(each.packet.id, each) for each in on_parent]
    return [_blocked_on_both(each, later.get(each.packet.id, each)) for each in on_parent]


def _blocked_on_both(first: Assessment, second: Assessment) -> Assessment:
    again = {(each.rule, each.subject) for each in second.rulings if each.blocking}
    return replace(first, rulings=tuple(each for each in first.rulings if (each.rule, each.subject) in again))


def _mended(before: Assessment, afters: list[Assessment]) -> tuple[Finding, ...]:
    """The tree is the same, so a finding that is gone was ended by the repair."""
    if any(map(_has_landed, afters)):
        return ()  # no other rule ran
    remaining = {(each.rule, each.subject, each.status) for after in afters for each in after.rulings}
    found = (each for each in before.rulings if each.status is Status.VIOLATED or each.blocking)
    return tuple(
        finding(each)
        for each in found
        if each.rule != NOTHING_CHECKED and (each.rule, each.subject, each.status) not in remaining
    )


def _has_landed(assessment: Assessment) -> bool:
    return any(each.rule == already_landed.RULE.id for each in assessment.rulings)


def _sent_back(assessment: Assessment, revision: Revision) -> SentBack | None:
    packet, blocking = assessment.packet, tuple(finding(each) for each in assessment.rulings if each.blocking)
    verdict = str(assessment.verdict)
    return (
        SentBack(packet.key, packet.source, revision.commit, str(assessment.commit), verdict, blocking)
        if blocking
        else None
    )
