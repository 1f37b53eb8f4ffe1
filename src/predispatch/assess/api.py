"""What the commands do, as functions."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.gate import Admission, admit
from predispatch.assess.parallel import rule_on_few, rule_on_many
from predispatch.assess.pin import read_pin, waive_in_pin, write_pin
from predispatch.assess.reuse import reusing
from predispatch.assess.targets import Chosen, Selection
from predispatch.assess.verdict import Assessment, Verdict, Waiver, settle
from predispatch.assess.waivers import pick_ruling, write_waivers
from predispatch.core.errors import InputError
from predispatch.ground.trail import leaving_trail
from predispatch.model.failure import ModelError
from predispatch.model.usage import Usage

Folder = str | os.PathLike[str]


@dataclass
class Report:
    assessments: list[Assessment] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # files that could not be read as packets
    skipped: list[str] = field(default_factory=list)  # markdown beside native packets
    warnings: list[str] = field(default_factory=list)
    finished: int = 0  # tasks left out because they are done
    pins: list[str] = field(default_factory=list)
    others: int | None = None  # left out as unchanged: plans when there is no target, or packets with `changed`
    failures: dict[str, ModelError] = field(default_factory=dict)  # by key: packets that a model did not finish
    usage: Usage | None = None

    @property
    def ready(self) -> bool:
        return not self.errors and not self.failures and all(each.verdict is Verdict.READY for each in self.assessments)


def assess_packets(
    *targets: Folder, repo: Folder = ".", options: Options | None = None, pin: bool = False, stdin: bytes | None = None
) -> Report:
    """Rule on each target: a file, a folder, `REV:path`, or `-` for `stdin`. Nothing is written unless `pin` is set."""
    with leaving_trail() as trail, Assessor.open(repo, options) as assessor:
        names, chooser = [os.fspath(each) for each in targets], assessor.targets
        if assessor.options.changed is not None:
            from predispatch.assess.changed import select_touched

            selection = select_touched(assessor, names, stdin)
        else:
            selection = chooser.select(names, stdin) if names else chooser.select_changed(assessor.settings.plans)
        with nullcontext() if pin else reusing(assessor, selection.chosen, trail):
            rule_on_few(assessor, list(filter(assessor.is_wanted, selection.chosen)))
            report = replace(assess_selection(assessor, selection), others=selection.others)
        if pin:
            pin_report(assessor, report)
        return report


def assess_selection(assessor: Assessor, selection: Selection) -> Report:
    wanted = [each for each in selection.chosen if assessor.is_wanted(each)]
    report = Report([], [*selection.errors], selection.skipped, selection.warnings, len(selection.chosen) - len(wanted))
    if assessor.options.wants_model:
        assessor.reader.read_ahead([(assessor.pipeline(each.shelf), each.packet) for each in wanted])
        report.usage = assessor.reader.hire.budget.spent
    rule_on_many(assessor, wanted)
    for done, chosen in enumerate(wanted):
        if assessor.options.progress and chosen.packet not in assessor.ruled:
            assessor.options.progress(done, len(wanted))
        try:
            report.assessments.append(assessor.assess(chosen))
        except InputError as error:
            report.errors.append(error)
        except ModelError as error:
            report.failures[chosen.packet.key] = error
    return report


def pin_report(assessor: Assessor, report: Report) -> None:
    sources: dict[str, str] = {}
    for assessment in report.assessments:
        packet = assessment.packet
        if sources.setdefault(packet.key, packet.source) != packet.source:
            message = f"not pinned: {sources[packet.key]} has the id `{packet.id}` too, and an id has one pin"
            report.errors.append(InputError(message, packet.source, packet.line + 1))
        else:
            report.pins.append(write_pin(assessor.repository.root, assessment, assessor.ground))


def select_all(assessor: Assessor, targets: Sequence[Folder], stdin: bytes | None = None) -> list[Chosen]:
    """The packets that the targets mean, for work that a bad file should stop."""
    selection = assessor.targets.select([os.fspath(each) for each in targets], stdin)
    if selection.errors:
        raise selection.errors[0]
    return [each for each in selection.chosen if assessor.is_wanted(each)]


def gate_packets(*targets: Folder, repo: Folder = ".", options: Options | None = None) -> list[Admission]:
    """Check each packet's pin against the commit `options.at`, by default HEAD."""
    options = options or Options()
    with Assessor.open(repo, replace(options, at=options.at or "HEAD")) as assessor:
        return [admit(assessor, each) for each in select_all(assessor, targets)]


def waive_ruling(
    target: Folder, ruling: str, *, reason: str, repo: Folder = ".", options: Options | None = None
) -> list[Assessment]:
    """Waive one ruling, named by its id, rule, subject or line. Gives the assessments that it is in."""
    with Assessor.open(repo, options) as assessor:
        assessments = [_with_pinned(assessor, assessor.assess(each)) for each in select_all(assessor, [target])]
        picked = pick_ruling((one for each in assessments for one in each.rulings), ruling)
        waiver = Waiver(picked.rule, picked.subject, picked.quote, str(picked.status), reason.strip())
        return [record_waiver(assessor, each, waiver) for each in assessments if any(map(waiver.covers, each.rulings))]


def _with_pinned(assessor: Assessor, assessment: Assessment) -> Assessment:
    """Adds what blocks in a current pin: a model's rulings, a command's, and those of `--strict`."""
    pin = read_pin(assessor.home, assessment.packet.key)
    if pin is None or pin.packet.sha256 != assessment.packet.sha256:
        return assessment
    rulings = {each.id: each for each in assessment.rulings}
    rulings.update(
        (each.id, each) for each in pin.rulings if each.blocking and (each.by != "rule" or each.id in rulings)
    )
    return replace(assessment, rulings=tuple(rulings.values()))


def record_waiver(assessor: Assessor, assessment: Assessment, waiver: Waiver) -> Assessment:
    """Store a waiver, and bring it into the packet's pin if that is current."""
    if not waiver.reason:
        raise InputError("a waiver needs a reason")
    packet, root = assessment.packet, assessor.repository.root
    waivers = (*(each for each in assessment.waivers if replace(each, reason=waiver.reason) != waiver), waiver)
    write_waivers(root, packet.key, waivers)
    waive_in_pin(assessor.home, root, packet, waivers)
    return replace(assessment, waivers=waivers, rulings=settle(assessment.rulings, assessment.policy, waivers))
