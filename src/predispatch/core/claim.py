"""What a packet says about the repository."""

from enum import StrEnum
from typing import ClassVar

from predispatch.core.records import frozen


class Intent(StrEnum):
    PRESUMED = "presumed"
    CREATED = "created"
    ABSENT = "absent"
    # Presumed, but the packet allows that it may be wrong. Such a claim is shown and never blocks.
    HEDGED = "hedged"
    MENTIONED = "mentioned"


@frozen(kw_only=True)
class Claim:
    """A checkable statement. Each kind is a subclass, whose fields are also the keys of its `[[claims]]` table."""

    kind: ClassVar[str] = "statement"

    subject: str
    line: int
    quote: str
    intent: Intent = Intent.PRESUMED
    # Stated outright in a `[[claims]]` table, so failing to check it blocks.
    declared: bool = False
