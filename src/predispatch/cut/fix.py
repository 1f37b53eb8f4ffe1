"""Repairing packets: apply each clear fix in memory, rule again, and go on until none is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from predispatch.assess.api import Folder, select_all
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment, Verdict
from predispatch.core.errors import InputError
from predispatch.core.ruling import Ruling
from predispatch.cut.repair import Repair, propose_repair, write_repair

# One repair can uncover the next, and two at one place take a pass each.
_PASSES = 12


@dataclass
class Fixes:
    repairs: list[Repair] = field(default_factory=list)
    assessments: list[Assessment] = field(default_factory=list)  # of the packets as they are after the repairs
    written: bool = False

    @property
    def ready(self) -> bool:
        return all(each.verdict is Verdict.READY for each in self.assessments)


def fix_packets(
    *targets: Folder,
    repo: Folder = ".",
    options: Options | None = None,
    write: bool = False,
    stdin: bytes | None = None,
) -> Fixes:
    """Propose a repair for each file that has a clear one. Nothing is written unless `write` is set."""
    with Assessor.open(repo, options) as assessor:
        fixes = Fixes(written=write)
        shelves: dict[Shelf, list[Chosen]] = {}
        for each in select_all(assessor, targets, stdin):
            shelves.setdefault(each.shelf, []).append(each)
        for chosen in shelves.values():
            repairs, chosen = mend(assessor, chosen)
            fixes.repairs += repairs.values()
            fixes.assessments += map(assessor.assess, chosen)
        for repair in fixes.repairs if write else ():
            write_repair(assessor.repository.root, repair)
        return fixes


def mend(assessor: Assessor, chosen: Sequence[Chosen]) -> tuple[dict[str, Repair], list[Chosen]]:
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
        repairs.update({source: joined(repairs.get(source), step) for source, step in fresh.items()})
        chosen = reread(chosen, {source: step.after for source, step in fresh.items()})
    return repairs, list(chosen)


def joined(first: Repair | None, second: Repair) -> Repair:
    return replace(second, before=first.before, rulings=(*first.rulings, *second.rulings)) if first else second


def reread(chosen: Sequence[Chosen], contents: Mapping[str, bytes]) -> list[Chosen]:
    """The same packets, once some files hold other bytes."""
    shelf = Shelf(MemoryFiles(contents, chosen[0].shelf.files), chosen[0].shelf.unit)
    found = []
    for each in chosen:
        packet = next((one for one in shelf.plan(each.packet.source).packets if one.key == each.packet.key), None)
        if packet is None:
            raise InputError(f"the repair would lose `{each.packet.id}`", each.packet.source)
        found.append(Chosen(shelf, packet, each.by_id))
    return found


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
