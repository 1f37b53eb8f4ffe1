"""Finding what a name in prose means. Prose has no imports, so the packet's own files are asked first."""

import re
from collections.abc import Iterable
from contextlib import suppress

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Excerpt, Output
from predispatch.core.text import has_word
from predispatch.ground.view import Ground
from predispatch.resolve.evaluate import origin
from predispatch.resolve.find import FILES, in_file
from predispatch.resolve.resolver import Resolver, resolver
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Found, Symbol
from predispatch.rules.case import Case
from predispatch.rules.names.lines import declared, may_define
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of, pathspecs

# Documents show intent, and are never evidence of a fact.
NOT_CODE = tuple(f":!*.{suffix}" for suffix in ("md", "mdx", "txt", "rst", "jsonl", "log", "lock", "map", "min.js"))


def packet_files(reading: Reading) -> list[str]:
    named = dict.fromkeys(each.path for each in files_in(reading.mentions) if not each.stance.example)
    decided = (path for each in reading.packet.invariants for path in each.decided_by)
    return [path for path in dict.fromkeys((*named, *decided)) if is_source(path)][:FILES]


def lines_with(ground: Ground, path: str, name: str) -> list[int]:
    """The lines of a real file that hold a name. None, if it cannot be read."""
    with suppress(OutOfReach):
        if name in ground.text(path):
            return [at for at, line in enumerate(ground.lines(path), 1) if name in line and has_word(name, line)]
    return []


def sightings(case: Case, name: str) -> list[Excerpt]:
    """The lines of the tree that hold a name, outside documents. Those that look like its definition come first."""
    hits = (hit for hit in case.tree.search(name, *NOT_CODE, word=True) if hit.path != case.packet.source)
    return sorted(hits, key=lambda hit: (not is_source(hit.path), not may_define(name, hit.excerpt), is_test(hit.path)))


def is_sighted(case: Case, name: str) -> bool:
    """Whether there are any `sightings`. It stops at the first."""
    if case.packet.source.endswith(".md"):  # so its own words are left out
        return case.tree.has_word(name, *NOT_CODE)
    return bool(sightings(case, name))


def unsearched(ground: Ground) -> str | None:
    """Why a search of the whole tree that finds nothing is no proof."""
    if lacking := next(filter(is_source, ground.tree.unfetched), None):
        return f"this copy of the repository lacks the content of `{lacking}`"
    if closed := min(filter(is_source, ground.tree.unreadable), default=None):
        return f"`{closed}` cannot be read"
    absent = min(ground.tree.submodules, default=None)
    return absent and f"the files of the submodule `{absent}` are not here"


def not_found(name: str, path: str = "") -> Output:
    return Output(f"git grep -n -w {name} -- {path or repr(':!*.md')}", "")


def defined_in(code: Resolver, path: str, name: str) -> list[Symbol]:
    """The definitions of a name, which may be dotted, in one file. Planned ones come first."""
    if not language_of(path) or not mentions(code.ground, path, name.rpartition(".")[2]):
        return []
    return [each for each in in_file(code, path, name) if each.definition.sort is not Sort.IMPORT]


def definitions(case: Case, name: str, path: str | None = None, ground: Ground | None = None) -> list[Symbol]:
    """What a plain name may mean: in the file given, else as the packet's files know it, else anywhere."""
    code = resolver(ground or case.before)
    if path and (found := _known_in(code, [path], name)):
        return found
    return _known_in(code, case.found(packet_files), name) or everywhere(case, name, ground)


def everywhere(case: Case, name: str, ground: Ground | None = None) -> list[Symbol]:
    code = resolver(ground or case.before)
    real = (hit.path for hit in sightings(case, name) if language_of(hit.path) and may_define(name, hit.excerpt))
    planned = (
        path
        for path in code.ground.changed_paths()
        if any(name in each.text for change in code.ground.changes(path) for each in change.snippets)
    )
    paths = list(dict.fromkeys((*planned, *real)))[:FILES]
    found = [each for path in paths if not is_test(path) for each in defined_in(code, path, name)]
    return found or [each for path in paths for each in defined_in(code, path, name)]


def _known_in(code: Resolver, paths: Iterable[str], name: str) -> list[Symbol]:
    found: list[Symbol] = []
    for path in paths:
        if code.ground.is_file(path) and language_of(path) and mentions(code.ground, path, name):
            found += defined_in(code, path, name) or _imported(code, path, name)
    return list(dict.fromkeys([each for each in found if not is_test(each.unit.path or "")] or found))


def _imported(code: Resolver, path: str, name: str) -> list[Symbol]:
    for unit in code.layers(path)[-1:]:
        answer = code.language(unit.facts.language).top(unit, 0, name, False)
        if isinstance(answer, Found):
            origins = (origin(code, each, False) for each in answer.symbols)
            return [each for each in origins if each.definition.sort is not Sort.IMPORT]
    return []


def names_like(case: Case, name: str) -> dict[str, Excerpt]:
    """What the tree defines that starts or ends as this name does."""
    found: dict[str, Excerpt] = {}
    for piece in (name[:6], name[-6:]) if len(name) > 6 else ():
        for hit in case.tree.search(piece, *pathspecs()):
            alike = (each for each in re.findall(r"\w++", hit.excerpt) if piece in each and each not in found)
            found |= {each: hit for each in alike if may_define(each, hit.excerpt)}
    return found


def names_of(code: Resolver, paths: Iterable[str]) -> dict[str, Excerpt]:
    """What some files define, to look among for the name that was meant."""
    found: dict[str, Excerpt] = {}
    for path in paths:
        with suppress(OutOfReach):
            lines = code.ground.lines(path)
            if language_of(path):
                named = [(each.name, each.line) for _, each in code.file(path).facts.walk()]
            else:
                named = [(name, at) for at, line in enumerate(lines, 1) for name in declared(line[:200])]
            for name, line in named:
                if name not in found:
                    found[name] = Excerpt(code.ground.origin(path) or path, line, lines[min(line, len(lines)) - 1])
    return found
