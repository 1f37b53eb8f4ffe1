"""Where a name stands in a file, and how far that is from the lines that are cited."""

from predispatch.claims.names.places import Anchor
from predispatch.claims.path_tokens import Lines
from predispatch.core.records import frozen
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.lines import block_end, declares, is_comment

EXACT = 2  # a decorator, a blank line or a wrapped call


@frozen
class Stretch:
    """A definition, or one line that uses the name. `top` takes in the comments and decorators above."""

    top: int
    first: int
    last: int
    defines: bool


def stretches_of(case: Case, path: str, parts: list[str]) -> list[Stretch]:
    ground, name = case.before, parts[-1]
    used = lookup.lines_with(ground, path, name)
    if not used:
        return []
    lines, code = ground.lines(path), resolver(ground)
    exact = lookup.defined_in(code, path, ".".join(parts[-2:]))
    spans = [
        (each.definition.line, each.definition.end_line)
        for each in exact or lookup.defined_in(code, path, name)
        if not each.planned
    ]
    if len(parts) > 1 and parts[-2][0].islower() and not exact:
        spans = []  # a member of some value, which the file only uses
    elif not spans:  # another language, or something local
        spans = [(at, block_end(lines, at)) for at in used if declares(name, lines[at - 1])]
    defined = [Stretch(_top(lines, first), first, last, True) for first, last in spans]
    outside = (at for at in used if not any(each.top <= at <= each.last for each in defined))
    return defined + [Stretch(at, at, at, False) for at in outside if not (exact and len(parts) > 1)]


def _top(lines: list[str], first: int) -> int:
    while first > 1 and (is_comment(above := lines[first - 2]) or above.lstrip().startswith(("@", "#[", "*"))):
        first -= 1
    return first


def _distance(stretch: Stretch, first: int, last: int, anchor: Anchor) -> int:
    if stretch.defines and anchor is Anchor.END:
        return abs(last - stretch.last)
    if stretch.defines and anchor is Anchor.START:
        return max(stretch.top - first, first - stretch.first, 0)
    apart = max(stretch.top - last, first - stretch.last, 0)
    # A range as long as the definition, that starts early and ends early, has been shifted.
    alike = stretch.defines and abs((last - first) - (stretch.last - stretch.first)) <= EXACT < last - first
    return max(apart, min(stretch.top - first, stretch.last - last) if alike else 0)


def closest(stretches: list[Stretch], lines: Lines, anchor: Anchor) -> tuple[int, Stretch]:
    if anchor is not Anchor.ANY:
        stretches = [each for each in stretches if each.defines] or stretches
    every = ((_distance(each, first, last, anchor), each) for each in stretches for first, last in lines)
    return min(every, key=lambda pair: pair[0])
