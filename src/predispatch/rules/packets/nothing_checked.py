"""Something in a file could be checked."""

from collections.abc import Iterable

from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, Status, unverifiable
from predispatch.packet.model import Packet


def any_checked(rulings: Iterable[Ruling]) -> bool:
    return any(ruling.status is not Status.UNVERIFIABLE or ruling.blocking for ruling in rulings)


def ruling_on(packet: Packet) -> Ruling:
    """For the first unfinished task of such a file."""
    return unverifiable(
        Claim(subject=packet.source, line=packet.line, quote=packet.title),
        "Nothing in this file could be checked against the repository, so a pass would mean nothing.",
        fix="Name the files that the task reads, edits and creates.",
        blocking=True,
    )
