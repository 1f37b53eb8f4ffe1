"""Planned changes, added up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from predispatch.core.change import Action, Change
from predispatch.ground.tree import parents


@dataclass
class Overlay:
    # Each file that a plan brings into being, with the real file that it was moved from, if any.
    added: dict[str, str | None] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    folders: set[str] = field(default_factory=set)
    changes: dict[str, tuple[Change, ...]] = field(default_factory=dict)

    def copy(self) -> "Overlay":
        return Overlay(dict(self.added), set(self.removed), set(self.folders), dict(self.changes))

    def apply(self, change: Change, files_at: Callable[[str], Iterable[str]]) -> None:
        """`files_at` gives the files that are at or under a path, with the changes so far."""
        self._note(change.path, change)
        if change.action is Action.DELETE:
            for path in files_at(change.path):
                self._remove(path, change)
            self.folders.discard(change.path)
        elif change.action is Action.MOVE and change.origin and (moved := list(files_at(change.origin))):
            for path in moved:
                real = self.added.get(path, path)
                self._remove(path, change)
                self._add(change.path + path[len(change.origin) :], real, change)
            self._note(change.origin, change)
        elif change.action is Action.EDIT:
            return
        elif change.folder:
            self.folders.update((change.path, *parents(change.path)))
        elif not any(files_at(change.path)):
            self._add(change.path, None, change)

    def _note(self, path: str, change: Change) -> None:
        earlier = self.changes.get(path, ())
        if not earlier or earlier[-1] is not change:
            self.changes[path] = (*earlier, change)

    def _add(self, path: str, real: str | None, change: Change) -> None:
        self.added[path] = real
        self.removed.discard(path)
        self.folders.update(parents(path))
        self._note(path, change)

    def _remove(self, path: str, change: Change) -> None:
        self.added.pop(path, None)
        self.removed.add(path)
        self._note(path, change)
