"""Drafts held in memory where they will be written, so that they can be assessed as they will be."""

import posixpath

from predispatch.assess.assessor import Assessor
from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment
from predispatch.cut.draft import Draft
from predispatch.ground.view import Ground


class Bench:
    def __init__(self, assessor: Assessor, folder: str) -> None:
        self.assessor = assessor
        self.folder = folder
        self.drafts: dict[str, Draft] = {}
        self._contents: dict[str, bytes] = {}
        self._shelf = assessor.targets.disk

    def source(self, draft: Draft) -> str:
        return posixpath.join(self.folder, f"{draft.id}.md")

    def chosen(self, draft: Draft) -> Chosen:
        """Puts the draft on the bench, as it is now."""
        self.drafts[draft.id] = draft
        contents = {self.source(each): each.text.encode() for each in self.drafts.values()}
        if contents != self._contents:
            self.assessor.forget(self._shelf)
            self._contents, self._shelf = contents, Shelf(MemoryFiles(contents, self.assessor.targets.disk.files))
        return Chosen(self._shelf, self._shelf.plan(self.source(draft)).packets[0])

    def by_rules(self, draft: Draft) -> Assessment:
        return self.assessor.by_rules(self.chosen(draft), ())

    def before(self, draft: Draft) -> Ground:
        chosen = self.chosen(draft)
        return self.assessor.pipeline(chosen.shelf).series.reading(chosen.packet).ground

    def keep_apart(self, draft: Draft) -> None:
        """Two drafts that change one file must not run at once, so the later one waits."""
        for other in reversed([each for each in self.drafts.values() if each.id != draft.id]):
            if not set(other.files).isdisjoint(draft.files) and other.id not in self._waits_for(draft):
                draft.requires.append(other.id)
        before = self.before(draft)
        made = [each for each in draft.create if before.is_file(each) and not before.base.exists(each)]
        draft.create, draft.edit = [each for each in draft.create if each not in made], draft.edit + made

    def _waits_for(self, draft: Draft) -> set[str]:
        found = set(draft.requires)
        for other in reversed(self.drafts.values()):  # each comes after all that it requires
            found |= set(other.requires) if other.id in found else set()
        return found
