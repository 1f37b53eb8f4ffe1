"""The packets that a diff matters to: those that it edits, and those whose footprint it touches."""

import os
import posixpath
from dataclasses import replace
from functools import cache

from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.discover import find_plans
from predispatch.assess.pin import read_pin, supplied_digests
from predispatch.assess.shelf import STDIN
from predispatch.assess.targets import Chosen, Selection
from predispatch.assess.waivers import read_waivers
from predispatch.core.errors import InputError
from predispatch.core.ruling import Question, Ruling
from predispatch.ground.answers import answer_digest
from predispatch.packet.model import Packet

# A diff that brings these on is doing the packet's work, not breaking the packet.
_CARRIED_OUT = ("already-landed", "path-is-new")
_LISTINGS = {"files", "children"}


def select_paths(assessor: Assessor, paths: list[str]) -> Selection:
    """Plans that are named from the repository's root, wherever the command was started."""
    root = assessor.repository.root
    return assessor.targets.select([os.fspath(root / path) if root else path for path in paths])


def select_touched(assessor: Assessor, targets: list[str], stdin: bytes | None = None) -> Selection:
    """Of the targets, or else of all the repository's plans, what `options.changed` asks for."""
    options = assessor.options
    diff = Diff(assessor, options.changed or "HEAD")
    selection = (
        assessor.targets.select(targets, stdin)
        if targets
        else select_paths(assessor, find_plans(assessor.repository, assessor.settings.plans))
    )
    wanted, kept = [each for each in selection.chosen if assessor.is_wanted(each)], []
    for done, each in enumerate(wanted):
        if options.progress:
            options.progress(done, len(wanted))
        try:
            kept += [each] if (diff.breaks(each) if options.only_new else diff.touches(each)) else []
        except InputError:
            kept.append(each)  # assessing it reports the error
    errors = [each for each in selection.errors if each.source is None or not diff.is_same_file(each.source)]
    return replace(selection, chosen=kept, errors=errors, others=len(wanted) - len(kept))


class Diff:
    """From where the assessor's ground left `revision`, to that ground. It compares answers and runs no git filter."""

    def __init__(self, assessor: Assessor, revision: str) -> None:
        repository, options = assessor.repository, assessor.options
        base, tip = repository.commit(revision), assessor.ground.commit
        # A shallow clone may not reach the merge base.
        base = repository.git("merge-base", base, tip or base, check=False).decode().strip() or base
        # Choosing takes the rules alone, so that no model is paid and no command is run for what is left out.
        plain = Options(at=options.at, strict=options.strict, unit=options.unit)
        self.now = Assessor(repository, plain) if options.run else assessor
        self.then = Assessor(repository, replace(plain, at=base))
        self.shelf = self.then.targets.shelf_at(base)
        self._moved = cache(self._answer_moved)
        self._families: dict[str, bool] = {}

    def touches(self, chosen: Chosen) -> bool:
        if self._edits(chosen.packet):
            return True
        rulings = self.now.by_rules(chosen).rulings
        pin = read_pin(self.now.home, chosen.packet.key)
        pinned = [each for each in pin.rulings if each.by != "rule"] if pin else []
        moved = {kind for each in rulings for kind, path in each.footprint if self._moved((kind, path))}
        if moved - _LISTINGS or any(self._moved(question) for each in pinned for question in each.footprint):
            return True
        # Any new file changes its folder's listing, and an edit to another packet may or may not take away what this
        # one was promised. These count only if they change a ruling.
        return bool(moved or self._family_moved(chosen)) and _gist(rulings) != _gist(self._before(chosen))

    def breaks(self, chosen: Chosen) -> bool:
        """Whether the diff edits the packet or makes something block it, short of carrying it out."""
        if self._edits(chosen.packet):
            return not self.carries_out(chosen)
        fresh = self._fresh(chosen, self._before(chosen)) if self._blocked(chosen) and self.touches(chosen) else []
        return bool(fresh) and not any(each.rule in _CARRIED_OUT for each in fresh)

    def carries_out(self, chosen: Chosen) -> bool:
        """Whether the diff brings the packet's own work, as when a plan is committed along with it."""
        if not any(each.rule in _CARRIED_OUT for each in self._blocked(chosen)):
            return False
        return any(each.rule in _CARRIED_OUT for each in self._fresh(chosen, self.then.by_rules(chosen).rulings))

    def is_same_file(self, path: str) -> bool:
        try:
            before = None if os.path.isabs(path) else self.shelf.files.read(path)
            return before is not None and before == self.now.home.read(path)
        except InputError:
            return False

    def _blocked(self, chosen: Chosen) -> list[Ruling]:
        return [each for each in self.now.by_rules(chosen).rulings if each.blocking]

    def _fresh(self, chosen: Chosen, before: tuple[Ruling, ...]) -> list[Ruling]:
        known = {each.id for each in before if each.blocking}
        return [each for each in self._blocked(chosen) if each.id not in known]

    def _old(self, packet: Packet) -> Packet | None:
        outside = packet.source == STDIN or os.path.isabs(packet.source)
        plan = None if outside else self.shelf.plan_if_sound(packet.source)
        return next((each for each in plan.packets if each.key == packet.key), None) if plan else None

    def _before(self, chosen: Chosen) -> tuple[Ruling, ...]:
        old = self._old(chosen.packet)
        return self.then.by_rules(Chosen(self.shelf, old)).rulings if old else ()

    def _edits(self, packet: Packet) -> bool:
        old = self._old(packet)
        return (
            old is None
            or (old.sha256, supplied_digests(old)) != (packet.sha256, supplied_digests(packet))
            or (old.done and not packet.done)
            or read_waivers(self.shelf.files, packet.key) != read_waivers(self.now.home, packet.key)
        )

    def _answer_moved(self, question: Question) -> bool:
        kind, path = question
        before, after = self.then.ground, self.now.ground
        # A packet that only names a file is touched by an edit to that file, too.
        asked = [question, *([("read", path)] if kind == "kind" and after.is_file(path) else [])]
        return any(answer_digest(before, each) != answer_digest(after, each) for each in asked)

    def _family_moved(self, chosen: Chosen) -> bool:
        packet = chosen.packet
        home = posixpath.dirname(packet.source) + "/" if packet.native else packet.source
        if home not in self._families:
            old = self._old(packet)
            sides = (self.shelf.family(old) if old else [], chosen.shelf.family(packet))
            then, now = ({(each.key, each.sha256, each.done) for each in side} for side in sides)
            self._families[home] = then != now
        return self._families[home] or bool(packet.requires)


def _gist(rulings: tuple[Ruling, ...]) -> set[tuple[str, bool]]:
    return {(each.id, each.blocking) for each in rulings}
