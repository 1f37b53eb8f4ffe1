"""One row of the review: a packet with its assessment and its pin, or a file that could not be read."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from predispatch.assess.assessor import Assessor
from predispatch.assess.pin import Pin, read_pin, supplied_digests
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment, Verdict, settle
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling, Status
from predispatch.ground.answers import answer_digest


class PinState(StrEnum):
    NONE = "none"
    CURRENT = "current"
    EDITED = "edited"  # the packet has changed
    STALE = "stale"  # the packet is the same, and its rulings are not
    DAMAGED = "damaged"


@frozen(eq=False)
class Item:
    source: str
    chosen: Chosen | None = None
    assessment: Assessment | None = None  # None until its turn comes
    error: InputError | None = None
    pin: Pin | None = None
    pin_state: PinState = PinState.NONE

    @property
    def key(self) -> str:
        return self.chosen.packet.key if self.chosen else self.source

    @property
    def identity(self) -> tuple[str, str]:
        return self.source, self.key

    @property
    def pending(self) -> bool:
        return self.assessment is None and self.error is None

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return self.assessment.rulings if self.assessment else ()

    @cached_property
    def ready(self) -> bool:
        return self.assessment is not None and self.assessment.verdict is Verdict.READY

    @cached_property
    def words(self) -> str:
        """What a search looks through."""
        said = (f"{each.rule} {each.reason}" for each in self.rulings if each.status is not Status.HELD)
        packet = (self.chosen.packet.title, self.chosen.packet.text) if self.chosen else ()
        return "\n".join((*self.identity, *packet, *said)).casefold()


def assess_item(assessor: Assessor, chosen: Chosen) -> Item:
    source = chosen.packet.source
    try:
        assessment = assessor.by_rules(chosen)
    except InputError as error:
        return Item(source, chosen, error=error)
    try:
        pin = read_pin(assessor.home, chosen.packet.key)
    except InputError:
        return Item(source, chosen, assessment, pin_state=PinState.DAMAGED)
    if pin is None:
        return Item(source, chosen, assessment)
    if (pin.packet.sha256, pin.packet.supplied) != (chosen.packet.sha256, supplied_digests(chosen.packet)):
        return Item(source, chosen, assessment, pin=pin, pin_state=PinState.EDITED)
    assessment = _with_paid_rulings(assessment, pin)
    state = PinState.CURRENT if _stands(assessor, assessment, pin) else PinState.STALE
    return Item(source, chosen, assessment, pin=pin, pin_state=state)


def paid_rulings(pin: Pin) -> list[Ruling]:
    """A model's and a command's, which the review cannot make again."""
    return [each for each in pin.rulings if each.by != "rule"]


def _with_paid_rulings(assessment: Assessment, pin: Pin) -> Assessment:
    paid = paid_rulings(pin)
    settled = {(each.line, each.subject) for each in paid}
    own = (
        each
        for each in assessment.rulings
        if each.status is not Status.UNVERIFIABLE or (each.line, each.subject) not in settled
    )
    rulings = settle((*own, *paid), assessment.policy, assessment.waivers)
    return replace(assessment, rulings=rulings, model=pin.model) if paid or pin.model else assessment


def _stands(assessor: Assessor, assessment: Assessment, pin: Pin) -> bool:
    def telling(rulings: tuple[Ruling, ...]) -> set[tuple[str, bool]]:
        return {(each.id, each.blocking) for each in rulings if each.blocking or each.status is Status.VIOLATED}

    asked = {question for each in paid_rulings(pin) for question in each.footprint}
    return telling(assessment.rulings) == telling(pin.rulings) and all(
        pin.answers.get(" ".join(each)) == answer_digest(assessor.ground, each) for each in asked
    )
