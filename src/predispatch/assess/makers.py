"""Another plan may make what a ruling finds missing. Unless it is plainly later or is over, that only warns."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from predispatch.assess.making import (
    draws_folder,
    is_same_file,
    lists_as_created,
    makes_file,
    makes_name,
    may_name,
    owning_text,
    ticks_folder,
)
from predispatch.assess.nearby import Paper, papers_near
from predispatch.assess.series import Series
from predispatch.assess.siblings import has_landed, open_tasks
from predispatch.claims.changes import stated_changes
from predispatch.claims.file_names import extension, is_source
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Change
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.ground.evidence import absent_path
from predispatch.ground.footprint import recording, unrecorded
from predispatch.ground.history import is_older, removal
from predispatch.rules.case import Case

_OF_FILES = ("path-exists", "command-file")
_OF_SHAPES = ("call", "name-signature")
_OF_MEMBERS = ("member", "import", "mock-target", "name-member", *_OF_SHAPES)
_OF_NAMES = (*_OF_MEMBERS, "name-exists", "command-target", "command-test", "data-keys")
_OF_TEXT = ("citation-lines", "quoted-text", "name-line")
# Plans are seldom thrown away, and an old one that differs from the code was mostly carried out in another way.
_FRESH_DAYS = 7
_QUOTED = lazy(r"`([^`]++)`")
_FILE = lazy(r"(?<![\w./-])[\w./-]++")

Making = tuple[Paper, int, str]  # where, and what it does there


def makers_of(series: Series, source: str) -> "Makers":
    with unrecorded():
        return series.ground.memo((Makers, series, source), lambda: Makers(series, source))


def _missing_path(ruling: Ruling) -> str | None:
    return next(filter(None, map(absent_path, ruling.evidence)), ruling.subject if ruling.rule in _OF_FILES else None)


class Makers:
    """The plans that may come before one."""

    def __init__(self, series: Series, source: str) -> None:
        self._series = series
        self._ground = series.ground
        self._source = source
        self._tasks: dict[str, list[Reading]] = {}

    def eased(self, case: Case, ruling: Ruling) -> Ruling:
        # The evidence for a missing file may be of the nearest one instead.
        about = posixpath.basename(ruling.subject) if ruling.rule in _OF_FILES else ""
        cited = [each.path for each in ruling.evidence if isinstance(each, Excerpt) and about in each.excerpt]
        # The order of the plan's own tasks, and the code that it shows, are not for another plan to mend.
        if ruling.rule not in (*_OF_FILES, *_OF_NAMES, *_OF_TEXT) or self._source in cited:
            return ruling
        with recording() as asked:
            makings = self._makings(case, ruling, cited)
            found = next((each for each in makings if each[0].plan not in cited and self._is_open(case, each[0])), None)
            found = found or self._in_bare_tree(ruling)
        if found is None:
            return ruling
        paper, line, what = found
        return replace(
            ruling,
            blocking=False,
            reason=f"{ruling.reason} But `{paper.path}:{line}` {what}, and may be meant to come first.",
            evidence=(*ruling.evidence, Excerpt(paper.path, line, paper.text.split("\n")[line - 1])),
            fix=f"Carry out `{paper.plan}` first.",
            edits=(),
            footprint=ruling.footprint | asked,
        )

    def _makings(self, case: Case, ruling: Ruling, cited: list[str]) -> Iterator[Making]:
        if absent := _missing_path(ruling):
            yield from self._of_file(absent, "creates it")
            yield from self._of_folder(absent)
            return
        name = re.split(r"\.|::", ruling.subject)[-1] if ruling.rule.startswith(("name", "mock")) else ruling.subject
        name = name.rpartition(" ")[2].removesuffix("()")
        if ruling.rule in _OF_NAMES and name:
            yield from self._of_name(ruling, name, cited)
        # The nearest script may be in another manifest than the one that lacks it.
        homes = cited if ruling.rule == "command-target" else cited[:1]
        if ruling.rule == "name-exists":
            homes = [each.path for each in case.reading.mentions if each.stance.action or each.line == ruling.line]
            for path in homes or self._files_like(name):
                yield from self._of_file(path, f"creates `{path}`, where it may be")
        for paper in (each for each in self._fresh if each.parent):
            for path in homes:
                if line := self._reworks(paper, path):
                    yield paper, line, f"changes `{path}` without showing how"

    def _of_file(self, path: str, what: str) -> Iterator[Making]:
        ground, name = self._ground, posixpath.basename(path)
        if not name or ground.exists(path) or removal(ground, path):
            return
        # Boxes are often left open, so a file of that name elsewhere shows that a loosely worded task is done.
        loose = "." in name and not ground.named(name)
        for paper in self._papers:
            if paper.is_record:
                line = lists_as_created(paper.text, path)
            else:
                made = self._new_files(paper, path, loose=loose)
                line = next((each.line for each in made if is_same_file(each.path, path)), None)
                line = line or (makes_file(paper.text, path) if loose else None)
            if line:
                yield paper, line, what

    def _of_folder(self, path: str) -> Iterator[Making]:
        """What a folder will hold is not known until the plan that starts it is carried out."""
        folder = posixpath.dirname(path)
        stem = posixpath.join(folder, posixpath.basename(path).partition(".")[0])
        if not folder or self._ground.exists(folder) or removal(self._ground, path):
            return
        for paper in (each for each in self._papers if f"{posixpath.basename(folder)}/" in each.text):
            made = (each for each in self._new_files(paper, folder) if posixpath.dirname(each.path) == folder)
            # Of a plan that is not named as a parent, only what goes with one of its files: a test, or a style sheet.
            line = next((each.line for each in made if paper.parent or each.path.startswith(f"{stem}.")), None)
            if line := line or (draws_folder(paper.text, folder) if paper.parent else None):
                yield paper, line, "creates its folder"

    def _in_bare_tree(self, ruling: Ruling) -> Making | None:
        """A tree with no code of a language lacks the work of the plan that starts it, whatever its boxes say."""
        ground, path = self._ground, _missing_path(ruling) or ""
        top, _, rest = path.partition("/")
        if not rest or not is_source(path) or ground.exists(top) or ground.glob(f"**/*.{extension(path)}"):
            return None
        lines = ((each, ticks_folder(each.text, top)) for each in self._papers)
        found = next(((paper, line, f"starts `{top}/`") for paper, line in lines if line), None)
        return None if found and removal(ground, path) else found

    def _of_name(self, ruling: Ruling, name: str, cited: list[str]) -> Iterator[Making]:
        # Another type or module may have a member of the same name.
        owners = {*cited[:1], *_QUOTED.findall(ruling.reason)[:1]} - {name} if ruling.rule in _OF_MEMBERS else set()
        now = self._ground.text(cited[0]) if cited and self._ground.is_file(cited[0]) else ""
        papers = self._papers if ruling.rule == "name-exists" else self._fresh
        for paper in (each for each in papers if name in each.text):
            lines = paper.text.split("\n")
            numbers = makes_name(lines, name)
            if paper.is_record:
                numbers = (at for at, line in enumerate(lines, 1) if re.search(rf"`[\w.]*?\b{re.escape(name)}\b", line))
            for at in numbers:
                if lines[at - 1].strip() in now or (
                    owners and not any(each in owning_text(lines, at) for each in owners)
                ):
                    continue
                if self._is_fresh(paper.path) or self._has_landed(paper) is False:
                    yield paper, at, "changes it" if ruling.rule in _OF_SHAPES else "adds it"
                break

    def _files_like(self, name: str) -> list[str]:
        """The files that the plan speaks of and that begin as a name does: `tide_tables.py` for `tide_at`."""
        first = name.lstrip("_").partition("_")[0]
        words = dict.fromkeys(word.rstrip(".") for word in _FILE.findall(self._series.shelf.source(self._source).text))
        return [
            each for each in words if "." in each and posixpath.basename(each).startswith((f"{first}_", f"{first}."))
        ]

    def _reworks(self, paper: Paper, path: str) -> int | None:
        """Where a plan speaks of a file, or of it as a module, if it shows no code for it."""
        tail = "/".join(path.split("/")[-2:])
        module = posixpath.splitext(tail)[0].replace("/", ".") if "/" in tail else tail
        lines = enumerate(paper.text.split("\n"), 1)
        line = next((at for at, text in lines if f"{tail}`" in text or f"{module}`" in text), None)
        changes = (change for each in self._open_tasks(paper.plan) for change in each.changes) if line else ()
        shown = any(each.path == path and each.snippets for each in changes)
        return None if shown or paper.path != paper.plan else line

    def _is_open(self, case: Case, paper: Paper) -> bool:
        # A record that the tree lacks tells of work that the tree lacks too.
        if paper.is_record and not self._ground.is_file(paper.path):
            return True
        if (landed := self._has_landed(paper)) is not None:
            return not landed
        # It leaves no trace to go by. Among earlier plans, those that came after it can still show that it is over.
        series = self._series
        laid = {each.packet.source for each in series.start(case.packet)[1]}
        return paper.plan in laid or paper.plan not in series.shelf.earlier(series.shelf.plan(self._source))

    def _is_fresh(self, path: str) -> bool:
        with unrecorded():
            return not is_older(self._ground, path, _FRESH_DAYS)

    def _has_landed(self, paper: Paper) -> bool | None:
        return has_landed(self._open_tasks(paper.plan), self._ground)

    def _new_files(self, paper: Paper, path: str, *, loose: bool = False) -> Iterator[Change]:
        """Of the tasks that may speak of a path. Reading one is costly, so its text is searched first."""
        tasks = self._open_tasks(paper.path) if may_name(paper.text, path) else []
        for each in (change for task in tasks if may_name(task.packet.text, path) for change in stated_changes(task)):
            written = loose and each.action is Action.WRITE and each.certain
            if (written or each.action in (Action.CREATE, Action.MOVE)) and not self._ground.exists(each.path):
                yield each

    def _open_tasks(self, path: str) -> list[Reading]:
        if path not in self._tasks:
            self._tasks[path] = open_tasks(self._series.shelf, path, self._ground, self._series.is_finished)
        return self._tasks[path]

    @cached_property
    def _papers(self) -> list[Paper]:
        return papers_near(self._series.shelf, self._source)

    @cached_property
    def _fresh(self) -> list[Paper]:
        return papers_near(self._series.shelf, self._source, self._is_fresh)
