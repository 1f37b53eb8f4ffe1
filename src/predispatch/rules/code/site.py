"""A snippet as the rules on code see it."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Protocol, TypeVar

from predispatch.claims.embedded import embedded
from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Claim
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.core.secrets import mask
from predispatch.core.text import clip, split_lines
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground
from predispatch.resolve.resolver import Resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.values import Symbol, Unit
from predispatch.rules.case import Case
from predispatch.syntax.expressions import Member, last_name
from predispatch.syntax.languages import language_of


class Use(Protocol):
    @property
    def line(self) -> int: ...


U = TypeVar("U", bound=Use)


@frozen(eq=False)
class Site:
    case: Case
    code: Resolver
    unit: Unit
    snippet: Snippet

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.snippet.text)

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        """The packets whose work this snippet may count on."""
        neighbours = self.case.neighbours
        return (self.case.reading, *neighbours.earlier())

    @property
    def others(self) -> tuple[Reading, ...]:
        """The packets whose work it may not count on."""
        return self.case.once(_others)

    @property
    def other_changes(self) -> dict[str, list[Reading]]:
        """Those packets, by the paths that they change."""
        return self.case.once(_others_by_path)

    @cached_property
    def assigned(self) -> set[tuple[str, str]]:
        """Each member that the snippet assigns to, with the name of its owner."""
        uses = self.unit.facts.uses
        return {(each.name, last_name(each.owner)) for each in uses if isinstance(each, Member) and each.stored}

    def claim(self, subject: str, line: int) -> Claim:
        line = min(line, len(self.lines))
        return Claim(subject=subject, line=self.snippet.line + line - 1, quote=clip(mask(self.lines[line - 1][:2000])))

    def own_line(self, claim: Claim) -> int:
        """A claim's line, counted in the snippet."""
        return claim.line - self.snippet.line + 1

    def cite(self, symbol: Symbol) -> Excerpt:
        return cite_symbol(self.code.ground, symbol)

    def garbled(self, line: int) -> bool:
        return any(first <= line <= last for first, last in self.unit.facts.errors)

    def on(self, ground: Ground) -> "Site":
        """The same snippet, with more or less work laid over the tree."""
        return replace(self, code=Resolver(ground, self.code.companions))


def sites(case: Case) -> Iterator[Site]:
    """Each block of new code in a language that is parsed."""
    shown = [
        each for each in (*case.reading.snippets, *case.found(embedded)) if each.role is Role.NEW and each.text.strip()
    ]
    if not shown:
        return
    code = case.after.memo(("code", case.reading), lambda: Resolver(case.after, _companions(case)))
    for snippet in shown:
        if unit := code.snippet(snippet):
            yield Site(case, code, unit if unit.path else _in_likely_folder(case, unit, snippet), snippet)


def _in_likely_folder(case: Case, unit: Unit, snippet: Snippet) -> Unit:
    """Code with no file goes in one of those that the packet changes. They may all be in one folder."""
    paths = [each.path for each in case.reading.changes if language_of(each.path) == unit.facts.language]
    paths = [path for path in paths if is_test(path) == is_test_code(snippet.text)]
    if snippet not in case.reading.snippets or len({posixpath.dirname(path) for path in paths}) != 1:
        return unit
    return replace(unit, path=posixpath.join(posixpath.dirname(paths[0]), "*" + posixpath.splitext(paths[0])[1]))


def _others(case: Case) -> tuple[Reading, ...]:
    return (*case.neighbours.later(), *case.neighbours.unrelated())


def _others_by_path(case: Case) -> dict[str, list[Reading]]:
    found: dict[str, list[Reading]] = {}
    for reading in case.once(_others):
        for change in reading.changes:
            found.setdefault(change.path, []).append(reading)
    return found


def _companions(case: Case) -> tuple[Snippet, ...]:
    with unrecorded():
        source = case.packet.source
        same_plan = (each for each in case.neighbours.earlier() if each.packet.source == source)
        return tuple(snippet for each in (case.reading, *same_plan) for snippet in each.snippets)


def rule_on(
    case: Case, uses: Callable[[Unit], Iterator[U]], judge: Callable[[Site, U], Iterator[Ruling]]
) -> Iterator[Ruling]:
    """Rule on each use. A name that is used twice on a line is listed once."""
    for site in sites(case):
        seen: set[tuple[int, str, Status]] = set()
        for use in sorted(uses(site.unit), key=lambda each: each.line):
            for ruling in judge(site, use):
                if (key := (ruling.line, ruling.subject, ruling.status)) not in seen:
                    seen.add(key)
                    yield ruling
