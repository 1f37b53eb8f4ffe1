"""A snippet's file is often a guess. A finding stands only if it holds in the other files that it may be meant for."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import replace

from predispatch.claims.mentions import files_in
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.site import Site
from predispatch.syntax.languages import language_of

_TRIES = 12


def better_place(site: Site, mended: Callable[[Site], bool]) -> str | None:
    paths = (path for path in dict.fromkeys(_candidates(site)) if path != site.unit.path)
    same = [path for path in paths if language_of(path) == site.unit.facts.language][:_TRIES]
    return next((path for path in same if mended(replace(site, unit=replace(site.unit, path=path)))), None)


def _candidates(site: Site) -> Iterator[str]:
    path, reading, tree = site.unit.path, site.case.reading, site.case.tree
    if path is None:
        return
    folder, name = posixpath.split(path)
    if folder and not tree.is_folder(folder):  # it may be written from a package's root
        yield from (posixpath.join(each, name) for each in tree.named(folder))
    if is_guessed(site.snippet):
        yield from (each.path for each in reading.changes if not each.snippets)
        yield from (each.path for each in files_in(reading.mentions) if abs(each.line - site.snippet.line) < 15)
