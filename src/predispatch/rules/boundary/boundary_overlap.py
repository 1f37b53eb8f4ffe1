"""No two packets edit one file with no order between them."""

from collections.abc import Iterator
from functools import cache

from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Change
from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.rules.case import Case, Rule
from predispatch.rules.order import needs_first


def check(case: Case) -> Iterator[Ruling]:
    own = {} if case.reading.shared else _touched(case.reading)
    touched = cache(_touched)
    for path, change in own.items():
        others = case.neighbours.unrelated_changing(path)
        sharing = [(each.packet, touched(each)[path]) for each in others if path in touched(each)]
        # Of two tasks in one plan, the later one is told. A native packet may be assessed alone, so both are.
        sharing = [pair for pair in sharing if case.packet.native or pair[0].line < case.packet.line]
        if sharing:
            names = ", ".join(f"`{packet.id}`" for packet, _ in sharing[:5])
            yield violated(
                Claim(subject=path, line=change.line, quote=change.quote),
                f"`{path}` is also changed by {names}, with no order between them, so the work may conflict.",
                *(Excerpt(other.source, other.line, other.quote) for _, other in sharing[:5]),
                fix=needs_first(case, sharing[-1][0].key)[0] + " The other way round will do as well.",
                blocking=False,
            )


def _touched(reading: Reading) -> dict[str, Change]:
    changes = (each for each in reading.changes if not each.folder and each.source == reading.packet.source)
    sure = (
        each for each in changes if each.certain or (each.action is Action.WRITE and reading.ground.is_file(each.path))
    )
    return {each.path: each for each in reversed(list(sure)) if reading.boundary.allows(each.path)}


RULE = Rule("boundary-overlap", "No two packets edit one file with no order between them.", check)
