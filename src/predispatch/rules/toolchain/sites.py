"""The commands of a packet as the rules see them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from predispatch.claims.commands.kinds import RunnableClaim
from predispatch.claims.commands.purpose import Purpose
from predispatch.claims.commands.scripts import Script
from predispatch.claims.commands.steps import Call, Step, find_steps, steps_of
from predispatch.core.claim import Claim, Intent
from predispatch.core.records import frozen
from predispatch.core.ruling import Edit, Ruling
from predispatch.ground.footprint import unrecorded
from predispatch.packet.block import Block, Shape
from predispatch.rules.case import Case


@frozen(eq=False)
class Site:
    """One program that the packet runs."""

    case: Case
    step: Step
    call: Call
    stated: RunnableClaim | None = None

    def claim(self, subject: str) -> Claim:
        if self.stated:
            return replace(self.stated, subject=subject)
        purpose = self.step.purpose
        unsure = purpose.hedged or self.call.folder.guessed or (purpose.offered and not self.case.packet.native)
        intent = Intent.HEDGED if unsure else Intent.PRESUMED
        return Claim(subject=subject, line=self._line_of(subject), quote=self.step.quote, intent=intent)

    def _line_of(self, word: str) -> int:
        """A command may go on over several lines."""
        text = self.call.command.text
        return self.call.line + text.count("\n", 0, max(text.find(word), 0))

    def respelled(self, old: str, new: str) -> tuple[Edit, ...]:
        once = self.step.statement.text.count(old) == 1 and not self.stated
        return (Edit(self._line_of(old), old, new),) if once else ()

    @property
    def placed(self) -> bool:
        """Whether its folder is beyond doubt. A plan often leaves out a `cd` that its reader is meant to supply."""
        own_cd = self.call.folder.entered and self.step.enters
        return own_cd or self.stated is not None or (self.case.packet.native and self.step.purpose.ordered)

    @property
    def directed(self) -> bool:
        """Whether its sentence says where to run it. Its author may have meant that loosely."""
        return bool(self.step.script.folder) and self.call.folder.entered


def sites(case: Case) -> Iterator[Site]:
    for claim in case.declared(RunnableClaim):
        yield from stated_sites(case, claim)
    for step in case.found(find_steps):
        if not step.script.shown:
            yield from (Site(case, step, call) for call in step.calls)


def stated_sites(case: Case, claim: RunnableClaim) -> list[Site]:
    script = Script(claim.subject, claim.line, Block(Shape.FENCE, claim.line, claim.line, claim.subject), "")
    with unrecorded():
        steps = list(steps_of(script, case.after, case.reading.bearings))
    ordered = (replace(step, purpose=Purpose(verifies=True, ordered=True)) for step in steps)
    return [Site(case, step, call, claim) for step in ordered for call in step.calls]


def rule_on(case: Case, judge: Callable[[Site], Iterable[Ruling | None]]) -> Iterator[Ruling]:
    """A packet often runs one command several times, and is told of each finding once."""
    seen: set[tuple[object, ...]] = set()
    for site in sites(case):
        for ruling in filter(None, judge(site)):
            key = (ruling.subject, ruling.reason, ruling.blocking, ruling.edits, site.stated)
            if key not in seen:
                seen.add(key)
                yield ruling
