"""A snippet as the rules on code see it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Protocol, TypeVar

from predispatch.claims.embedded import embedded
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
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
from predispatch.rules.code.homes import at_home
from predispatch.syntax.expressions import Member, last_name
from predispatch.syntax.languages import language_of


class Use(Protocol):
    @property
    def line(self) -> int: ...


U = TypeVar("U", bound=Use)
# How many of the files that a plan names are asked what a name means, the nearest first.
_CONTEXT = 30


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

    def garbled(self, line: int, name: str = "") -> bool:
        """Whether a syntax error may have changed how a name on this line was read."""
        facts = self.unit.facts
        return (line, name) not in facts.intact and any(first <= line <= last for first, last in facts.errors)

    def on(self, ground: Ground) -> "Site":
        """The same snippet, with more or less work laid over the tree."""
        return replace(self, code=Resolver(ground, self.code.companions, self.code.context))


def sites(case: Case) -> Iterator[Site]:
    """Each block of new code in a language that is parsed."""
    shown = [
        each for each in (*case.reading.snippets, *case.found(embedded)) if each.role is Role.NEW and each.text.strip()
    ]
    return sites_of(case, shown)


def sites_of(case: Case, shown: Sequence[Snippet]) -> Iterator[Site]:
    if not shown:
        return
    code = case.after.memo(("code", case.reading), lambda: _resolver(case))
    for snippet in shown:
        if unit := code.snippet(snippet):
            placed = partial(at_home, code, case.reading, unit, snippet)
            yield Site(case, code, case.after.memo(("home", code, snippet), placed), snippet)


def _others(case: Case) -> tuple[Reading, ...]:
    return (*case.neighbours.later(), *case.neighbours.unrelated())


def _others_by_path(case: Case) -> dict[str, list[Reading]]:
    found: dict[str, list[Reading]] = {}
    for reading in case.once(_others):
        for change in reading.changes:
            found.setdefault(change.path, []).append(reading)
    return found


def _resolver(case: Case) -> Resolver:
    with unrecorded():
        source = case.packet.source
        readings = [case.reading, *(each for each in case.neighbours.earlier() if each.packet.source == source)]
        companions = tuple(snippet for each in readings for snippet in each.snippets)
        named = (mention.path for each in (*readings[:1], *readings[:0:-1]) for mention in files_in(each.mentions))
        context = (path for path in dict.fromkeys(named) if language_of(path) and case.after.is_file(path))
        return Resolver(case.after, companions, tuple(islice(context, _CONTEXT)))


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
