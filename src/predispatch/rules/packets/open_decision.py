"""The packet leaves no decision to be made first."""

from collections.abc import Iterator
from typing import ClassVar

from predispatch.core.claim import Claim
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling, unverifiable
from predispatch.rules.case import Case, Rule


@frozen(kw_only=True)
class DecisionClaim(Claim):
    """A person must answer `question`, about `subject`, before the work can start. It never holds."""

    kind: ClassVar[str] = "decision"

    question: str


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(DecisionClaim):
        fix = "Write the answer into the packet, and delete this `[[claims]]` table."
        yield unverifiable(claim, f"A decision is needed. {claim.question}", fix=fix)


RULE = Rule("open-decision", "The packet leaves no decision to be made first.", check, (DecisionClaim,))
