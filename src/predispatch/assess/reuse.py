"""Taking the rulings of an earlier run when nothing that it looked at has changed.

Only `assess` does so, and not for a pin. The gate and the queue always run the rules. Waivers and the verdict are
worked out afresh either way.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from predispatch.assess.assessor import Assessor
from predispatch.assess.files import CommitFiles, DiskFiles
from predispatch.assess.targets import Chosen
from predispatch.core.cache import Key, is_off, keep, recall
from predispatch.ground.trail import Trail


@contextmanager
def reusing(assessor: Assessor, chosen: Sequence[Chosen], trail: Trail) -> Iterator[None]:
    """Around the assessing of `chosen`. `trail` must go back to before the assessor was opened."""
    key = _key(assessor, chosen)
    earlier, kept = (recall(key) if key else None) or (None, ())
    if earlier and earlier.is_unchanged(lambda name: trail.commits.get(name) or assessor.repository.find_commit(name)):
        pairs = zip(chosen, kept, strict=True)
        assessor.ruled.update((each.packet, rulings) for each, rulings in pairs if rulings is not None)
        yield
        return
    yield
    if key and trail.sound:
        keep(key, (trail, [assessor.ruled.get(each.packet) for each in chosen]))


def _key(assessor: Assessor, chosen: Sequence[Chosen]) -> Key:
    """All that rulings depend on and a trail does not hold. Empty if they should not be kept."""
    options, packets = assessor.options, []
    if is_off() or options.run or options.wants_model or options.changed is not None:
        return ()
    for each in chosen:
        files = each.shelf.files
        if not isinstance(files, CommitFiles | DiskFiles):
            return ()
        home = files.tree.commit if isinstance(files, CommitFiles) else files.root
        packets.append((home, each.shelf.unit, each.packet.source, each.packet.key, assessor.is_wanted(each)))
    repository, tree = assessor.repository, assessor.ground.tree
    return (
        "rulings",
        repository.folder,
        options.at is None,
        assessor.settings.text,
        assessor.policy,
        tree.digest(),
        packets,
    )
