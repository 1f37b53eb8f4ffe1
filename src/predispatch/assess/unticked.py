"""Earlier tasks that have landed though nobody ticked them. Without a queue, only the tree can say."""

from collections.abc import Iterable

from predispatch.assess.series import Series
from predispatch.core.change import Action, Change
from predispatch.ground.view import Ground
from predispatch.packet.model import Packet


def landed_prerequisites(series: Series, packet: Packet) -> set[Packet]:
    """The longest run of its open prerequisites, from the first, whose promises the tree has kept."""
    earlier = [each for each in series.prerequisites(packet) if not series.is_finished(each)]
    expected: dict[str, bool] = {}
    landed = 0
    for count, each in enumerate(earlier, 1):
        _expect(expected, series.reading(each).changes)
        landed = count if _is_so(series.ground, expected) else landed
    return set(earlier[:landed])


def _expect(expected: dict[str, bool], changes: Iterable[Change]) -> None:
    """Whether each path should exist by now. A later task may undo what an earlier one did."""
    for change in changes:
        if change.certain and not change.folder and change.action is not Action.EDIT:
            if change.origin:
                expected[change.origin] = False
            expected[change.path] = change.action is not Action.DELETE


def _is_so(ground: Ground, expected: dict[str, bool]) -> bool:
    return all(ground.exists(path) == exists for path, exists in expected.items())
