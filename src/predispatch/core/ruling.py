"""The answer to one claim, which cannot be built without its grounds."""

from dataclasses import dataclass
from enum import StrEnum

from predispatch.core.claim import Claim, Intent
from predispatch.core.secrets import mask, mask_line
from predispatch.core.text import clip, sha256

# Something asked of the ground: its kind and its argument, such as ("read", "src/app.py").
Question = tuple[str, str]


class Status(StrEnum):
    HELD = "held"
    VIOLATED = "violated"
    UNVERIFIABLE = "unverifiable"


@dataclass(frozen=True)
class Excerpt:
    path: str
    line: int
    excerpt: str

    def __post_init__(self) -> None:
        if not self.path or self.line < 1:
            raise ValueError(f"evidence needs a path and a line from 1, not {self.path}:{self.line}")
        # Evidence is printed and committed, so secrets are taken out as it is made.
        object.__setattr__(self, "excerpt", clip(mask_line(self.path, self.excerpt[:2000])))


@dataclass(frozen=True)
class Output:
    """A command and what it answers: the evidence for something that has no line, such as a missing file."""

    command: str
    output: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "command", mask(self.command))
        object.__setattr__(self, "output", mask(self.output))


Evidence = Excerpt | Output


@dataclass(frozen=True)
class Edit:
    """A repair to the packet's source file: on `line`, `old` becomes `new`. With no `old`, `new` goes in above it."""

    line: int
    old: str
    new: str


@dataclass(frozen=True, kw_only=True)
class Ruling:
    status: Status
    line: int
    subject: str
    quote: str
    reason: str
    evidence: tuple[Evidence, ...] = ()
    blocking: bool = False
    fix: str | None = None
    # The fix as edits, only where there is one clear answer.
    edits: tuple[Edit, ...] = ()
    # The pipeline fills in the rest.
    rule: str = ""
    footprint: frozenset[Question] = frozenset()
    waived: str | None = None  # the waiver's reason
    by: str = "rule"  # or "model" or "command": rulings that the gate cannot re-run

    def __post_init__(self) -> None:
        if not self.reason:
            raise ValueError("a ruling needs a reason")
        if self.status is not Status.UNVERIFIABLE and not self.evidence:
            raise ValueError(f"a {self.status} ruling needs evidence")
        if self.status is Status.HELD and self.blocking:
            raise ValueError("a held ruling cannot block")
        for name in ("subject", "quote", "reason", "fix"):
            if text := getattr(self, name):
                object.__setattr__(self, name, mask(text))

    @property
    def id(self) -> str:
        """What a waiver binds to. It leaves out the line, so that it survives edits elsewhere in the packet."""
        return sha256("\0".join((self.rule, self.subject, self.quote, self.status)))[:8]


def held(claim: Claim, reason: str, *evidence: Evidence) -> Ruling:
    return Ruling(
        status=Status.HELD, line=claim.line, subject=claim.subject, quote=claim.quote, reason=reason, evidence=evidence
    )


def violated(
    claim: Claim,
    reason: str,
    *evidence: Evidence,
    fix: str | None = None,
    edits: tuple[Edit, ...] = (),
    blocking: bool = True,
) -> Ruling:
    """Pass `blocking=False` for a slip that changes nothing in what the worker builds."""
    return Ruling(
        status=Status.VIOLATED,
        line=claim.line,
        subject=claim.subject,
        quote=claim.quote,
        reason=reason,
        evidence=evidence,
        blocking=claim.declared or (blocking and claim.intent is not Intent.HEDGED),
        fix=fix,
        edits=edits,
    )


def unverifiable(
    claim: Claim, reason: str, *evidence: Evidence, fix: str | None = None, blocking: bool = False
) -> Ruling:
    return Ruling(
        status=Status.UNVERIFIABLE,
        line=claim.line,
        subject=claim.subject,
        quote=claim.quote,
        reason=reason,
        evidence=evidence,
        blocking=blocking or claim.declared,
        fix=fix,
    )
