"""The verdict, which is always derived from the rulings and never stored as a fact."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.packet.model import Packet

NOTHING_CHECKED = "nothing-checked"
# With these no rewording helps: the task itself is wrong.
_REJECTING = ("requires-cycle", "already-landed")


class Verdict(StrEnum):
    READY = "ready"
    RECUT = "recut"
    REJECT = "reject"


def derive_verdict(rulings: Iterable[Ruling]) -> Verdict:
    blocking = [ruling for ruling in rulings if ruling.blocking]
    if any(ruling.rule in _REJECTING for ruling in blocking):
        return Verdict.REJECT
    return Verdict.RECUT if blocking else Verdict.READY


@dataclass(frozen=True)
class Policy:
    """What an assessment was asked to do. The gate refuses a pin that needed a weaker one than today's."""

    strict: bool = False
    disabled: tuple[str, ...] = ()
    run: bool = False


@dataclass(frozen=True)
class Waiver:
    """A person's decision that one ruling should not block. It lapses when any of the first four fields changes."""

    rule: str
    subject: str
    quote: str
    status: str
    reason: str

    def covers(self, ruling: Ruling) -> bool:
        return (self.rule, self.subject, self.quote, self.status) == (
            ruling.rule,
            ruling.subject,
            ruling.quote,
            ruling.status,
        )


def settle(rulings: Iterable[Ruling], policy: Policy, waivers: Sequence[Waiver]) -> tuple[Ruling, ...]:
    """The rulings in the packet's order, with the policy and the waivers applied."""
    settled = []
    for ruling in rulings:
        if ruling.status is not Status.HELD:
            waiver = next((each for each in waivers if each.covers(ruling)), None)
            ruling = replace(
                ruling,
                blocking=(ruling.blocking or policy.strict) and not waiver,
                waived=waiver.reason if waiver else None,
            )
        settled.append(ruling)
    return tuple(sorted(settled, key=lambda ruling: ruling.line))


@dataclass(frozen=True)
class Finding:
    """A bug that a model noticed in code that the packet will call. It has no part in the verdict."""

    subject: str
    summary: str
    evidence: tuple[Excerpt, ...]


@dataclass(frozen=True)
class Assessment:
    packet: Packet
    rulings: tuple[Ruling, ...]
    commit: str | None  # for a work tree, its HEAD
    policy: Policy = Policy()
    waivers: tuple[Waiver, ...] = ()
    model: str | None = None  # the model that read the prose, if one did
    prompts: Mapping[str, str] = field(default_factory=dict)  # the digest of each prompt that it was given
    findings: tuple[Finding, ...] = ()

    @property
    def verdict(self) -> Verdict:
        return derive_verdict(self.rulings)

    @property
    def counts(self) -> dict[Status, int]:
        counted = Counter(ruling.status for ruling in self.rulings)
        return {status: counted[status] for status in Status}

    @property
    def unused_waivers(self) -> list[Waiver]:
        return [waiver for waiver in self.waivers if not any(map(waiver.covers, self.rulings))]
