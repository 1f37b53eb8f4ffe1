"""`requires` names real packets."""

from collections.abc import Iterator

from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.core.ruling import Excerpt, Ruling, held, violated
from predispatch.rules.case import Case, Rule


def check(case: Case) -> Iterator[Ruling]:
    if case.reading.shared:
        return
    for required in case.packet.requires:
        claim = Claim(subject=required.name, line=required.line, quote=f"requires {required.name}")
        if other := case.neighbours.packet(required.key):
            yield held(claim, f"`{required.name}` is a packet.", Excerpt(other.source, other.line, other.title))
            continue
        others = [each for each in case.neighbours.family() if each is not case.packet]
        near = nearest(required.name, (each.id for each in others), cutoff=60)
        yield violated(
            claim,
            f"There is no packet `{required.name}`, so this one could never start.",
            *(Excerpt(each.source, each.line, f"{each.id}: {each.title}") for each in others if each.id in near),
            Excerpt(case.packet.source, required.line, claim.quote),
            fix=f"Write `{near[0]}`, if that is the one." if near else "Name a packet that exists, or drop it.",
        )


RULE = Rule("requires-exist", "`requires` names real packets.", check)
