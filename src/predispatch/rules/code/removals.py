"""Definitions that are in the tree, and that an earlier packet takes away: in a diff, or by renaming them."""

import re
from collections.abc import Iterator
from functools import partial

from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import has_word
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.find import in_file
from predispatch.resolve.sources import cite_line
from predispatch.resolve.values import Symbol
from predispatch.rules.code.prose import said
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Sort

_RENAMES = lazy(r"[^a-z¤]*+(?:step \w+\W+)?rename (?:[a-z]+ ){0,2}¤ (?:[a-z]+ )?(?:to|→|->) ¤")
_KEEPS = lazy(r"alias|compat|deprecat|\bshim", re.I)


def removal(site: Site, symbol: Symbol) -> Excerpt | None:
    name, path = symbol.definition.name, symbol.unit.path
    if symbol.planned or path is None or not site.case.before.changes(path):
        return None
    removed = site.case.after.memo(("removed", site.case.reading), lambda: _removed(site)).get((path, name))
    # Another definition of the name may be the one that goes, or a new one may come.
    return removed if removed and len(in_file(site.code, path, name)) == 1 else None


def _removed(site: Site) -> dict[tuple[str, str], Excerpt]:
    found = {}
    with unrecorded():
        for reading in site.readings[1:]:
            for name, excerpt in site.case.tree.memo(("taken away", reading), partial(_taken_away, site, reading)):
                if not any(has_word(name, each.text) for each in reading.snippets if each.role is Role.NEW):
                    found.update({(change.path, name): excerpt for change in reading.changes})
    return found


def _taken_away(site: Site, reading: Reading) -> list[tuple[str, Excerpt]]:
    found = [*_renamed(reading), *_cut(site, reading)]
    return [] if found and _KEEPS.search(reading.packet.text) else found


def _renamed(reading: Reading) -> Iterator[tuple[str, Excerpt]]:
    for sentence in reading.sentences:
        if len(sentence.spans) > 1 and _RENAMES.match(plain(sentence.masked)):
            yield re.split(r"\.|::", sentence.spans[0].text.partition("(")[0])[-1], said(reading, sentence)


def _cut(site: Site, reading: Reading) -> Iterator[tuple[str, Excerpt]]:
    """The two sides of a diff start on one line."""
    new = {each.line for each in reading.snippets if each.role is Role.NEW}
    for unit in filter(
        None, (site.code.snippet(each) for each in reading.snippets if each.role is Role.OLD and each.line in new)
    ):
        for each in (*(each for _, each in unit.facts.walk()), *unit.facts.loose):
            if each.sort is not Sort.VARIABLE and not each.assigned:
                yield each.name, cite_line(site.code.ground, unit, each.line)
