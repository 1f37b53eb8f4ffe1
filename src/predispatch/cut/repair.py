"""A repair to one file: proposed first, shown as a diff, and written only when asked."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from predispatch.assess.files import DiskFiles, MemoryFiles
from predispatch.assess.shelf import STDIN, Shelf
from predispatch.assess.targets import Chosen
from predispatch.core.errors import InputError
from predispatch.core.files import write_atomically
from predispatch.core.ruling import Edit, Ruling, Status
from predispatch.core.text import decode, split_lines
from predispatch.cut.edits import Saved
from predispatch.packet.model import Files


@dataclass(frozen=True)
class Repair:
    source: str
    before: bytes
    after: bytes
    rulings: tuple[Ruling, ...]  # those that it mends
    summary: str = ""  # a model's account of its part

    @property
    def diff(self) -> str:
        old, new = (split_lines(decode(each, self.source)) for each in (self.before, self.after))
        name = self.source.lstrip("/")
        return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", lineterm=""))


def is_markdown(source: str) -> bool:
    """A tracker's JSON belongs to the tracker, and is not repaired."""
    return not source.lower().endswith((".json", ".jsonl"))


def propose_repair(files: Files, source: str, rulings: Iterable[Ruling]) -> Repair | None:
    """The clear fixes of some rulings on one file. None if there are none, or if they no longer fit it.

    A ruling's edits are taken all or not at all. Of two rulings whose edits clash, the second is left for a later pass.
    """
    fixable = [each for each in rulings if each.edits and each.status is not Status.HELD and not each.waived]
    data = files.read(source) if fixable and is_markdown(source) else None
    if data is None:
        return None
    saved = Saved.of(data, source)
    taken: dict[int, list[Edit]] = {}
    mended = []
    for ruling in {(each.id, each.line): each for each in fixable}.values():
        if all(
            saved.fits(edit) and not any(saved.clash(edit, other) for other in taken.get(edit.line, ()))
            for edit in ruling.edits
        ):
            mended.append(ruling)
            for edit in ruling.edits:
                taken.setdefault(edit.line, []).append(edit)
    after = saved.edited(edit for edits in taken.values() for edit in edits)
    return Repair(source, data, after, tuple(mended)) if after != data else None


def write_repair(root: Path | None, repair: Repair) -> None:
    """Refuses if the file is not, byte for byte, the one that the repair was made for."""
    if repair.source == STDIN:
        raise InputError("standard input cannot be written to. Leave out --write.")
    if root is None and not Path(repair.source).is_absolute():
        raise InputError("a bare repository has no work tree to write the repair to", repair.source)
    folder = root or Path()
    if DiskFiles(folder).read(repair.source) != repair.before:
        raise InputError("the file on disk is not the one that was assessed, so it was left alone", repair.source)
    write_atomically((folder / repair.source).resolve(), repair.after)


def reread(chosen: Sequence[Chosen], contents: Mapping[str, bytes]) -> list[Chosen]:
    """The same packets, once some files hold other bytes."""
    shelf = Shelf(MemoryFiles(contents, chosen[0].shelf.files), chosen[0].shelf.unit)
    found = []
    for each in chosen:
        packet = next((one for one in shelf.plan(each.packet.source).packets if one.key == each.packet.key), None)
        if packet is None:
            raise InputError(f"the repair would lose `{each.packet.id}`", each.packet.source)
        found.append(Chosen(shelf, packet, each.by_id))
    return found
