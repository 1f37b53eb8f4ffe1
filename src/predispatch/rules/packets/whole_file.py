"""Anything in a file's text that the tree can answer for. It is the last thing tried before `nothing-checked`."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from predispatch.claims.file_names import has_file_name, is_source
from predispatch.claims.scraps import Scrap, find_scraps
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, held
from predispatch.ground.evidence import absence, presence
from predispatch.ground.toolchain.project import project_names
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup, name_exists
from predispatch.rules.names.lines import declares, is_comment
from predispatch.rules.paths import path_exists, path_is_new

_MOST = 30  # words to search the whole tree for
_SHOWN = 5
_LABEL = lazy(r"[A-Z]{2,}+-\d++")


def _paths(case: Case) -> Iterator[Ruling]:
    found = ((each, _path_of(case, each.word)) for each in _scraps(case) if each.is_path)
    for scrap, path in islice(((scrap, path) for scrap, path in found if path), _SHOWN):
        yield held(_claim(scrap, path), f"`{path}` exists.", presence(case.tree, path))


def _new_paths(case: Case) -> Iterator[Ruling]:
    new = (each for each in _scraps(case) if each.is_path and each.new and not _candidates(case, each.word))
    for scrap in islice(new, _SHOWN):
        yield held(_claim(scrap, scrap.word), f"`{scrap.word}` does not exist yet.", absence(scrap.word))


def _names(case: Case) -> Iterator[Ruling]:
    own = project_names(case.tree)
    names = [each for each in _scraps(case) if not each.is_path and each.word.lower() not in own]
    found = ((each, _sighting(case, each)) for each in sorted(names, key=lambda each: not each.quoted)[:_MOST])
    for scrap, hit in islice(((scrap, hit) for scrap, hit in found if hit), _SHOWN):
        yield held(_claim(scrap, scrap.word), f"`{hit.path}` has `{scrap.word}`.", hit)


def _scraps(case: Case) -> tuple[Scrap, ...]:
    return find_scraps(case.reading.bearings.text)


def _claim(scrap: Scrap, subject: str) -> Claim:
    return Claim(subject=subject, line=scrap.line, quote=scrap.quote)


def _path_of(case: Case, word: str) -> str | None:
    """The file itself, and the folders that it is in, are there whatever it says."""
    others = (each for each in _candidates(case, word) if not f"{case.packet.source}/".startswith(f"{each}/"))
    return min(others, key=len, default=None)


def _candidates(case: Case, word: str) -> list[str]:
    tail = word.removeprefix("./").strip("/")
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(case.packet.source), tail))
    if not beside.startswith(("/", "..")) and case.tree.exists(beside):
        return [beside]
    # A site's link leaves out the extension.
    return case.tree.named(tail) or ([] if has_file_name(tail) or "/" not in tail else case.tree.named(f"{tail}.md"))


def _sighting(case: Case, scrap: Scrap) -> Excerpt | None:
    word = scrap.word
    if _LABEL.fullmatch(word):  # of a requirement, which another document defines
        hits = case.tree.search(word, "*.md", word=True)
        defined = (each for each in hits if each.excerpt.lstrip("-*#|[]x ").startswith(word))
        return next((each for each in defined if each.path != case.packet.source), None)
    hits = [each for each in lookup.sightings(case, word) if not is_comment(each.excerpt)]
    if not word.isalnum():
        return next(iter(hits), None)
    # Code has every plain word, and the name of every product, somewhere in its strings.
    forms = (f"{word}(", f"{word}.", f'"{word}"', f"'{word}'") if scrap.quoted else (f"{word}(",)
    code = (each for each in hits if is_source(each.path))
    return next((each for each in code if declares(word, each.excerpt) or any(map(each.excerpt.count, forms))), None)


# These only ever hold.
RESORTS: tuple[Rule, ...] = (
    replace(path_exists.RULE, check=_paths),
    replace(path_is_new.RULE, check=_new_paths),
    replace(name_exists.RULE, check=_names),
)
