"""From what the user typed to the packets that it means."""

import os
import posixpath
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from predispatch.assess.discover import changed_plans, find_plans
from predispatch.assess.files import CommitFiles, DiskFiles, MemoryFiles, SparseFiles
from predispatch.assess.shelf import PACKETS, STDIN, Shelf
from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_BYTES
from predispatch.core.records import frozen
from predispatch.core.text import clip, composed, spellings
from predispatch.ground.git import Repository
from predispatch.ground.tree import Kind, Tree
from predispatch.packet import task_headings, whole
from predispatch.packet.model import Packet
from predispatch.packet.places import in_usual_place
from predispatch.packet.units import SECTION, THROUGH, UNITS


@frozen
class Chosen:
    shelf: Shelf
    packet: Packet
    by_id: bool = False  # picked with `#ID`, so it is assessed even if it is finished


@dataclass
class Selection:
    chosen: list[Chosen] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # markdown beside native packets
    warnings: list[str] = field(default_factory=list)
    others: int | None = None  # with no target: how many plans were left out because they have not changed


class Targets:
    """Reads targets: a file, a folder, `-`, or `REV:path`, each perhaps with `#ID`."""

    def __init__(
        self, repository: Repository, disk: DiskFiles, at: str | None, unit: str, tree_at: Callable[[str], Tree]
    ) -> None:
        if unit not in UNITS:
            raise InputError(f"unknown unit `{unit}`. The units are {', '.join(UNITS)}.")
        self.repository = repository
        self.at = at
        self.unit = unit
        self.tree_at = tree_at
        self.disk = Shelf(disk, unit)
        self._commits: dict[str, Shelf] = {}

    def shelf_at(self, revision: str) -> Shelf:
        commit = revision if revision in self._commits else self.repository.commit(revision)
        if commit not in self._commits:
            self._commits[commit] = Shelf(CommitFiles(self.tree_at(commit)), self.unit)
        return self._commits[commit]

    def select(self, targets: list[str], stdin: bytes | None = None) -> Selection:
        """One bad file does not hide the others: its error is kept, and the rest are read."""
        selection = Selection()
        for target in targets:
            try:
                self._add(selection, target, stdin)
            except InputError as error:
                selection.errors.append(error)
        selection.chosen = list({each.packet: each for each in selection.chosen}.values())
        return selection

    def select_changed(self, more: Sequence[str] = ()) -> Selection:
        """The plans that are uncommitted or changed on this branch, in the usual places and in `more`."""
        plans = find_plans(self.repository, more)
        if not plans:
            raise InputError("there are no plans in the usual places. Name one, or list yours in the setting `plans`.")
        changed = changed_plans(self.repository, plans)
        selection = Selection(others=len(plans) - len(changed))
        shelf = self.disk if self.repository.root else self.shelf_at("HEAD")
        for path in changed:
            try:
                _add_found(selection, shelf, path)
            except InputError as error:
                selection.errors.append(error)
        selection.chosen = _unique(selection)
        return selection

    def _add(self, selection: Selection, target: str, stdin: bytes | None) -> None:
        name, task = target, None
        if "#" in target and not os.path.exists(target):
            name, _, task = target.rpartition("#")
        shelf, path = self.place(name, stdin)
        if task and THROUGH in task and shelf.unit != SECTION:
            shelf = Shelf(shelf.files, SECTION)
        if shelf.files.read(path) is not None:
            _add_file(selection, shelf, path, task)
        else:
            _add_folder(selection, shelf, path, task)

    def place(self, name: str, stdin: bytes | None) -> tuple[Shelf, str]:
        if name == "-":
            data = sys.stdin.buffer.read(PLAN_BYTES + 1) if stdin is None else stdin
            return Shelf(MemoryFiles({STDIN: data}, self.disk.files), self.unit), STDIN
        root = self.repository.root
        for spelling in spellings(name):
            for file in (Path(spelling), *([root / spelling] if root else [])):
                if os.path.exists(file):
                    return self.disk, self._source_name(file, name)
        revision, colon, path = name.partition(":")
        if not colon and (self.at or root is None):
            revision, path = self.at or "HEAD", name
        elif not colon:
            path = posixpath.normpath(composed(name).replace("\\", "/"))
            if isinstance(disk := self.disk.files, SparseFiles) and disk.left_out.tree.kind(path) is not Kind.MISSING:
                return self.disk, path
            raise InputError("no such file or folder", name)
        shelf, path = self.shelf_at(revision or "HEAD"), posixpath.normpath(composed(path).replace("\\", "/"))
        path = "" if path == "." else path
        if shelf.files.read(path) is None and not shelf.files.under(path):
            raise InputError(f"no such file or folder in {revision}", path)
        return shelf, path

    def _source_name(self, file: Path, typed: str) -> str:
        root, real = self.repository.root, file.resolve()
        if root and real.is_relative_to(root):
            return "" if real == root else real.relative_to(root).as_posix()
        # The user may name a plan that is kept elsewhere. The repository may not, by passing a link off as its own.
        if root and any(each.resolve().is_relative_to(root) for each in Path(os.path.abspath(file)).parents):
            raise InputError(f"this is a link that leads out of the repository. If you mean {real}, name that.", typed)
        return real.as_posix()


def _add_file(selection: Selection, shelf: Shelf, path: str, task: str | None) -> None:
    plan = shelf.plan(path)
    packets = [packet for packet in plan.packets if task is None or packet.id == task]
    if not packets and task is not None:
        packets = [packet for packet in plan.packets if _also_means(task, packet.id)]
        if len({each.id.rpartition("/")[0] for each in packets}) != 1:
            names = clip(", ".join(each.id for each in packets or plan.packets), 400)
            raise InputError(f"there is no task `{task}`. The tasks are {names}.", path)
    selection.warnings += plan.warnings
    selection.chosen += (Chosen(shelf, packet, task is not None) for packet in packets)


def _add_found(selection: Selection, shelf: Shelf, path: str) -> None:
    if path.startswith(f"{PACKETS}/") and shelf.plan(path).format == whole.FORMAT:
        selection.skipped.append(path)
    else:
        _add_file(selection, shelf, path, None)


def _also_means(typed: str, name: str) -> bool:
    """An id may be typed in any case and without its tag, and a parent's id means its subtasks."""
    spellings = (name.lower(), name.lower().rpartition("/")[2])
    return any(typed.lower() in (each, each.rpartition(".")[0]) for each in spellings) and bool(typed)


def _add_folder(selection: Selection, shelf: Shelf, folder: str, task: str | None) -> None:
    paths = shelf.candidates(folder)
    if not paths:
        raise InputError("there are no packets or plans in this folder", folder or ".")
    holds_packets = any(map(shelf.is_native, paths))
    # A tool keeps its specs, research and summaries beside its tasks, and nobody is handed those.
    holds_tasks = any(
        (plan := shelf.plan_if_sound(path)) and plan.format not in (whole.FORMAT, task_headings.FORMAT)
        for path in paths
    )
    found = Selection(errors=selection.errors, warnings=selection.warnings)
    for path in paths:
        try:
            beside_work = holds_packets or (holds_tasks and not in_usual_place(path))
            if beside_work and not shelf.is_native(path) and shelf.plan(path).format == whole.FORMAT:
                selection.skipped.append(path)
            else:
                _add_file(found, shelf, path, None)
        except InputError as error:
            selection.errors.append(error)
    chosen = [Chosen(shelf, each.packet, task is not None) for each in _unique(found) if task in (None, each.packet.id)]
    if task is not None and not chosen:
        raise InputError(f"there is no packet `{task}` in this folder", folder or ".")
    selection.chosen += chosen


def _unique(found: Selection) -> list[Chosen]:
    """Two packets of one folder cannot share an id, or `requires` could mean either."""
    first: dict[tuple[str, str], Chosen] = {}
    for each in found.chosen:
        packet = each.packet
        other = first.setdefault((posixpath.dirname(packet.source), packet.key), each).packet
        if other is not packet:
            found.errors.append(
                InputError(f"the id `{packet.id}` is already used by {other.source}", packet.source, packet.line + 1)
            )
    return list(first.values())
