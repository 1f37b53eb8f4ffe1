"""From a packet to its rulings."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from predispatch.assess.around import Around
from predispatch.assess.real_lines import on_real_lines
from predispatch.assess.series import Series
from predispatch.assess.verdict import NOTHING_CHECKED, Policy
from predispatch.claims.declared import type_claim
from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Ruling, Status, unverifiable
from predispatch.core.settings import Settings
from predispatch.ground.footprint import recording
from predispatch.packet import whole
from predispatch.packet.block import Passage
from predispatch.packet.model import Packet
from predispatch.rules import GROUPS, claim_kinds, rules_for
from predispatch.rules.case import Case, Rule
from predispatch.rules.packets import already_landed
from predispatch.rules.packets.nothing_checked import any_checked, ruling_on


class Pipeline:
    """Rules on the packets of one series. What tasks share is ruled on once."""

    def __init__(self, series: Series, settings: Settings, policy: Policy) -> None:
        self.series = series
        self.settings = settings
        self.policy = policy
        self.ahead: dict[tuple[Reading, str], list[Ruling]] = {}  # by group of rules, from other processes
        self._landings: dict[Packet, list[Ruling]] = {}
        self._rulings: dict[int, list[Ruling]] = {}

    def case(self, packet: Packet) -> Case:
        series = self.series
        stated = tuple(type_claim(each, packet.source, claim_kinds()) for each in packet.declared)
        reading = series.reading(packet)
        return Case(
            reading,
            reading.ground,
            series.after(packet),
            Around(series, packet),
            self.settings,
            self.policy.run,
            stated,
        )

    def rule_on(self, packet: Packet) -> list[Ruling]:
        """A packet's rulings, before the policy and any waivers."""
        rulings = self.rulings(packet)
        if not any_checked(rulings):
            rulings = [*rulings, *self._nothing_checked(packet)]
        return on_real_lines(packet, (self._limited(packet, self._excused(packet, each)) for each in rulings))

    def rulings(self, packet: Packet) -> list[Ruling]:
        """What the rules say."""
        if id(packet) not in self._rulings:
            self._rulings[id(packet)] = self._on_packet(packet)
        return self._rulings[id(packet)]

    def cases(self, packets: Iterable[Packet]) -> Iterator[Callable[[], Case]]:
        """All that the rules are to be run on: the packets whose work has not landed, and what they share.

        Each is made when it is wanted, since a case comes to hold lists of all its neighbours.
        """
        shared: set[int] = set()
        for packet in packets:
            if not self._landed(self.case(packet)):
                yield partial(self.case, packet)
                for passage in (*packet.context, self._notes(packet)):
                    if passage and id(passage) not in shared:
                        shared.add(id(passage))
                        yield partial(self._shared_case, packet, passage)

    def by_group(self, case: Case, group: str) -> list[Ruling]:
        if (case.reading, group) in self.ahead:
            return self.ahead.pop((case.reading, group))
        # `_landed` has run that one already, and it found nothing.
        rules = (rule for rule in rules_for(case, group) if rule is not already_landed.RULE)
        return [self._eased(case, ruling) for ruling in self._apply(rules, case)]

    def _on_packet(self, packet: Packet) -> list[Ruling]:
        case = self.case(packet)
        if landed := self._landed(case):
            return landed  # every other ruling would only say so again
        own = self._run(case)
        shared = [ruling for passage in packet.context for ruling in self._on_passage(packet, passage)]
        # No worker gets the notes between and after tasks, so what is wrong in them is shown and does not block.
        notes = self._on_passage(packet, last) if (last := self._notes(packet)) else []
        return [*shared, *(replace(each, blocking=False) for each in notes if each.status is Status.VIOLATED), *own]

    def _excused(self, packet: Packet, ruling: Ruling) -> Ruling:
        # A native packet is an order: each of its lines is held to what it says.
        if packet.native or not ruling.blocking or ruling.status is not Status.VIOLATED:
            return ruling
        from predispatch.assess.excuses import excused

        return excused(self.series.shelf.plan(packet.source), ruling, self.rulings(packet))

    def _limited(self, packet: Packet, ruling: Ruling) -> Ruling:
        if packet.format != whole.FORMAT or ruling.status is not Status.VIOLATED:
            return ruling
        from predispatch.assess.firmness import limited

        return limited(self.series, packet, ruling)

    def _eased(self, case: Case, ruling: Ruling) -> Ruling:
        # A native packet states what it requires.
        if case.packet.native or not ruling.blocking or ruling.status is not Status.VIOLATED:
            return ruling
        from predispatch.assess.makers import makers_of

        return makers_of(self.series, case.packet.source).eased(case, ruling)

    def _landed(self, case: Case) -> list[Ruling]:
        if case.packet not in self._landings:
            self._landings[case.packet] = self._apply([already_landed.RULE], case)
        return self._landings[case.packet]

    def _notes(self, packet: Packet) -> Passage:
        plan = self.series.shelf.plan(packet.source)
        return plan.notes if packet is plan.packets[-1] else ()

    def _on_passage(self, packet: Packet, passage: Passage) -> list[Ruling]:
        if id(passage) not in self._rulings:
            self._rulings[id(passage)] = self._run(self._shared_case(packet, passage))
        return self._rulings[id(passage)]

    def _shared_case(self, packet: Packet, passage: Passage) -> Case:
        reading = self.series.shared(packet, passage)
        around = Around(self.series, reading.packet, whole_plan=True)
        return Case(reading, self.series.start(packet)[0], reading.ground, around, self.settings, self.policy.run)

    def _run(self, case: Case) -> list[Ruling]:
        rulings = [ruling for group in GROUPS for ruling in self.by_group(case, group)]
        return rulings if any_checked(rulings) else rulings + self._resorts(case)

    def _resorts(self, case: Case) -> list[Ruling]:
        from predispatch.rules.packets.last_resorts import LAST_RESORTS, LOOSE_RESORTS

        rulings = self._apply(LAST_RESORTS, case)
        return rulings if any_checked(rulings) else rulings + self._apply(LOOSE_RESORTS, case)

    def _apply(self, rules: Iterable[Rule], case: Case) -> list[Ruling]:
        return [ruling for rule in rules if rule.id not in self.policy.disabled for ruling in apply_rule(rule, case)]

    def _nothing_checked(self, packet: Packet) -> Iterator[Ruling]:
        packets = self.series.shelf.plan(packet.source).packets
        first = next((each for each in packets if not self.series.is_finished(each)), packets[0])
        wanted = packet is first and NOTHING_CHECKED not in self.policy.disabled
        if wanted and not any(any_checked(self.rulings(each)) for each in packets):
            yield from self._in_whole_file(packet) or [replace(ruling_on(packet), rule=NOTHING_CHECKED)]

    def _in_whole_file(self, packet: Packet) -> list[Ruling]:
        # A native packet is held to more, and a tracker's file has the text of other work too.
        if packet.native or packet.rendered_from:
            return []
        from predispatch.rules.packets.whole_file import RESORTS

        return self._apply(RESORTS, self.case(packet))


def apply_rule(rule: Rule, case: Case) -> list[Ruling]:
    """A rule's rulings, each stamped with the rule's id and with what was asked of the ground to make it."""
    rulings = []
    with recording() as asked:
        for ruling in _as_far_as_possible(rule, case):
            rulings.append(replace(ruling, rule=rule.id, footprint=ruling.footprint | asked))
            asked.clear()
    return rulings


def _as_far_as_possible(rule: Rule, case: Case) -> Iterator[Ruling]:
    """A rule that meets a file it cannot read says so. What a packet declares must not pass unchecked."""
    try:
        yield from rule.check(case)
    except OutOfReach as reason:
        claim = Claim(subject=case.packet.id, line=case.packet.line, quote=case.packet.title)
        declared = any(isinstance(each, rule.kinds) for each in case.stated)
        yield unverifiable(claim, f"This rule could not finish: {reason}.", blocking=declared)
