"""What may block in a document that is no plan. The rest only warns, since no worker acts on it as it stands."""

import posixpath
import re
from dataclasses import replace
from functools import cached_property

from predispatch.assess.making import listed_to_write, makes_name
from predispatch.assess.series import Series
from predispatch.assess.sorts import Sort, is_order, sort_of
from predispatch.claims.file_names import has_file_name, is_source
from predispatch.core.errors import InputError
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.ground.footprint import recording, unrecorded
from predispatch.packet.model import Packet

_WHY = {
    Sort.DESIGN: "this is a design, with no tasks",
    Sort.COMPANION: "the work is in the `tasks.md` beside this file",
    Sort.BACKGROUND: "this is background reading, with no tasks",
    Sort.GUIDANCE: "these are standing instructions, with no tasks",
}
_OF_NEW_FILES = ("already-landed", "path-is-new")
_OF_CODE = ("import", "mock-target", "call", "member")
_POINTERS = ("path-exists", "command-", "import")
_OF_FILES = ("path-exists", "command-file")


def limited(series: Series, packet: Packet, ruling: Ruling) -> Ruling:
    """For a violated ruling on a file that is read whole."""
    with unrecorded():
        document = series.ground.memo((_Document, series, packet.source), lambda: _Document(series, packet))
    if document.sort is Sort.PLAN:
        return ruling
    if supply := document.supply(ruling):
        reason = f"{ruling.reason} But `{supply.path}:{supply.line}` has it as still to be written."
        return replace(
            ruling, status=Status.UNVERIFIABLE, blocking=False, reason=reason, evidence=(supply,), fix=None, edits=()
        )
    with recording() as asked:
        if not ruling.blocking or document.is_firm(ruling):
            return replace(ruling, footprint=ruling.footprint | asked)
    title = next((each.line for each in packet.blocks if each.text == packet.title), 1)
    return replace(
        ruling,
        blocking=False,
        reason=f"{ruling.reason} It only warns, since {_WHY[document.sort]}.",
        evidence=(*ruling.evidence, Excerpt(packet.source, title, packet.title)),
    )


class _Document:
    def __init__(self, series: Series, packet: Packet) -> None:
        self._series = series
        self._packet = packet
        self._plan = series.shelf.plan(packet.source)
        self._tasks_path = posixpath.join(posixpath.dirname(packet.source), "tasks.md")
        self.sort = sort_of(self._plan, beside_tasks=bool(self._tasks))

    def supply(self, ruling: Ruling) -> Excerpt | None:
        """Where the document, or the tasks beside it, provide for what is missing."""
        if ruling.rule in _OF_FILES:
            # A folder's last part is only a word.
            name = posixpath.basename(ruling.subject) if has_file_name(ruling.subject) else ruling.subject
        elif ruling.rule in ("command-test", "member", "name-exists", "name-member"):
            name = re.split(r"::|[ .]", ruling.subject)[-1]
        else:
            return None
        own, tasks = self._plan.text.split("\n"), self._tasks.split("\n")
        if ruling.rule in (*_OF_FILES, "command-test") and (line := listed_to_write(own, name)):
            return Excerpt(self._plan.source, line, own[line - 1])
        line = next((at for each in (ruling.subject, name) if each for at in makes_name(tasks, each)), None)
        return Excerpt(self._tasks_path, line, tasks[line - 1]) if line else None

    def is_firm(self, ruling: Ruling) -> bool:
        if self.sort is Sort.GUIDANCE:
            return ruling.rule.startswith(_POINTERS) and self._has_code()
        if ruling.rule == "path-exists":
            return self._is_surely_missing(ruling)
        if self.sort is Sort.BACKGROUND:
            return False
        misspelt = any(each.old.lstrip("_") != each.new.lstrip("_") for each in ruling.edits)
        return ruling.rule in _OF_NEW_FILES or (self.sort is Sort.DESIGN and ruling.rule in _OF_CODE and misspelt)

    def _is_surely_missing(self, ruling: Ruling) -> bool:
        """Such documents also name the files of libraries, of other projects and of the finished program."""
        folder, name = posixpath.split(ruling.subject.rstrip("/"))
        if name in self._tasks:
            return False
        mentions = self._series.reading(self._packet).mentions
        changes = [each for each in mentions if each.line == ruling.line and each.stance.action]
        ground = self._series.ground
        ordered = any(is_order(each.sentence.masked) for each in changes)
        if not folder:
            return ordered and self.sort is Sort.DESIGN and is_source(name)
        if self.sort is Sort.BACKGROUND:
            return ordered and ground.is_folder(folder)
        return ground.is_folder(folder) or (bool(changes) and ground.is_folder(folder.partition("/")[0]))

    def _has_code(self) -> bool:
        return any(is_source(each) and not each.startswith("docs/") for each in self._series.ground.glob("**/*"))

    @cached_property
    def _tasks(self) -> str:
        """Of a feature's own folder. One among many plans, or at the root, is no more than a neighbour."""
        folder = posixpath.dirname(self._tasks_path)
        if not folder or folder.endswith("plans") or self._tasks_path == self._packet.source:
            return ""
        try:
            return self._series.shelf.source(self._tasks_path).text
        except InputError:
            return ""
