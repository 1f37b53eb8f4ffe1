"""The files that a packet may create, edit or delete."""

from collections.abc import Sequence
from functools import cached_property

from predispatch.claims.mentions import Mention
from predispatch.core.change import Change
from predispatch.core.records import frozen
from predispatch.ground.globs import covers, is_glob
from predispatch.ground.tree import parents
from predispatch.packet.model import Packet


@frozen
class Boundary:
    """Each entry is a file, a folder or a glob."""

    paths: tuple[str, ...]
    forbidden: tuple[str, ...]
    closed: bool  # declared as a limit, rather than inferred. Only a closed boundary blocks.
    listed: bool  # taken from a list of files, rather than from whatever the steps touch

    def forbids(self, path: str) -> bool:
        return any(covers(pattern, path) for pattern in self.forbidden)

    def allows(self, path: str) -> bool:
        names, globs = self._entries
        named = not names.isdisjoint((path, *parents(path)))
        return not self.forbids(path) and (named or any(covers(pattern, path) for pattern in globs))

    @cached_property
    def _entries(self) -> tuple[set[str], list[str]]:
        """Plain names are looked up, so that a long list costs no more for each path than a short one."""
        globs = [each for each in self.paths if is_glob(each) or "{" in each]
        return {each.rstrip("/") for each in set(self.paths).difference(globs)} - {""}, globs


def find_boundary(packet: Packet, mentions: Sequence[Mention], changes: Sequence[Change]) -> Boundary:
    entries = [each for each in mentions if each.stance.action and each.stance.listed]
    limits = [each for each in entries if each.stance.limit]
    closed = bool(limits) or any(block.text.lower().startswith("files you may") for block in packet.blocks)
    paths = [each.path for each in (limits if closed else entries)]
    if not closed and not paths:
        paths = [path for change in changes for path in (change.path, change.origin) if path]
    said = (each.path for each in mentions if each.stance.forbidden and each.path not in paths)
    return Boundary(
        tuple(dict.fromkeys((*paths, *packet.deletable_paths))),
        tuple(dict.fromkeys((*packet.forbidden_paths, *packet.supplied, *said))),
        closed,
        closed or bool(entries),
    )
