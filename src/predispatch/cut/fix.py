"""Repairing packets: apply each clear fix in memory, rule again, and go on until none is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from predispatch.assess.api import Folder, select_all
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment, Verdict
from predispatch.core.errors import InputError
from predispatch.core.ruling import Ruling
from predispatch.cut.repair import Repair, propose_repair, reread, write_repair
from predispatch.model.failure import ModelError
from predispatch.model.usage import Usage

# One repair can uncover the next, and two at one place take a pass each.
_PASSES = 12


@dataclass
class Fixes:
    repairs: list[Repair] = field(default_factory=list)
    assessments: list[Assessment] = field(default_factory=list)  # of the packets as they are after the repairs
    written: bool = False
    failures: dict[str, ModelError] = field(default_factory=dict)
    usage: Usage | None = None

    @property
    def ready(self) -> bool:
        return not self.failures and all(each.verdict is Verdict.READY for each in self.assessments)


def fix_packets(
    *targets: Folder,
    repo: Folder = ".",
    options: Options | None = None,
    write: bool = False,
    attempts: Sequence[str] = (),
    queued: Mapping[str, Sequence[str]] | None = None,
    stdin: bytes | None = None,
) -> Fixes:
    """Propose a repair for each file that has a clear one. Nothing is written unless `write` is set.

    With a model, what is left is re-cut. `attempts` are the outputs of failed attempts at the one packet that is named.
    `queued` has those of any packets, by their hash.
    """
    with Assessor.open(repo, options) as assessor:
        fixes = Fixes(written=write)
        shelves: dict[Shelf, list[Chosen]] = {}
        for each in select_all(assessor, targets, stdin):
            shelves.setdefault(each.shelf, []).append(each)
        if (attempts or queued is not None) and not assessor.options.wants_model:
            raise InputError("only a model can learn from failed attempts. Add --model.")
        if attempts and sum(map(len, shelves.values())) != 1:
            raise InputError("--attempt needs a target that is one packet")
        for chosen in shelves.values():
            failed = [[*(queued or {}).get(each.packet.sha256, ()), *attempts] for each in chosen]
            repairs, mended = _mend(assessor, chosen)
            if assessor.options.wants_model:
                _recut_all(assessor, mended, failed, repairs, fixes)
            else:
                fixes.assessments += map(assessor.assess, mended)
            fixes.repairs += repairs.values()
        for repair in fixes.repairs if write else ():
            write_repair(assessor.repository.root, repair)
        return fixes


def _recut_all(
    assessor: Assessor, chosen: list[Chosen], failed: list[list[str]], repairs: dict[str, Repair], fixes: Fixes
) -> None:
    """One at a time, since each repair moves the lines and the promises of those after it."""
    from predispatch.cut.recut import recut

    for at in range(len(chosen)):
        try:
            repair, assessment = recut(assessor, chosen[at], failed[at])
        except ModelError as error:
            fixes.failures[chosen[at].packet.key] = error
            continue
        fixes.assessments.append(assessment)
        if repair:
            repairs[repair.source] = _joined(repairs.get(repair.source), repair)
            chosen = reread(chosen, {repair.source: repair.after})
    fixes.usage = assessor.reader.hire.budget.spent


def _mend(assessor: Assessor, chosen: Sequence[Chosen]) -> tuple[dict[str, Repair], list[Chosen]]:
    """For packets of one shelf: the repair to each file, and the packets as they would then be."""
    repairs: dict[str, Repair] = {}
    for _ in range(_PASSES):
        rulings: dict[str, list[Ruling]] = {}
        for each in chosen:
            rulings.setdefault(each.packet.source, []).extend(assessor.by_rules(each).rulings)
        files = chosen[0].shelf.files
        steps = (propose_repair(files, source, found) for source, found in rulings.items())
        fresh = {step.source: step for step in steps if step and _sound(step, chosen) and _is_new(step, repairs)}
        if not fresh:
            break
        repairs.update({source: _joined(repairs.get(source), step) for source, step in fresh.items()})
        chosen = reread(chosen, {source: step.after for source, step in fresh.items()})
    return repairs, list(chosen)


def _joined(first: Repair | None, second: Repair) -> Repair:
    if first is None:
        return second
    summary = f"{first.summary} {second.summary}".strip()
    return Repair(first.source, first.before, second.after, (*first.rulings, *second.rulings), summary)


def _sound(step: Repair, chosen: Sequence[Chosen]) -> bool:
    """A repair that would leave the file unreadable, or take a task out of it, is not offered."""
    try:
        reread([each for each in chosen if each.packet.source == step.source], {step.source: step.after})
    except InputError:
        return False
    return True


def _is_new(step: Repair, repairs: Mapping[str, Repair]) -> bool:
    """A fix that does not cure its ruling would otherwise be applied again on every pass."""
    tried = {(each.id, each.edits) for each in repairs[step.source].rulings} if step.source in repairs else set()
    return not any((each.id, each.edits) in tried for each in step.rulings)
