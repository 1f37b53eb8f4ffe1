"""What a plan promises without showing it where the resolver can see: in prose, or in code that has no file."""

import posixpath
import re
from collections.abc import Iterable

from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.ruling import Excerpt
from predispatch.core.text import split_lines
from predispatch.resolve.literals import keys
from predispatch.resolve.values import Unit
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.prose import makes, may_change, naming, only_removes, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Member, last_name
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import fence_dialect


def touches(reading: Reading, paths: Iterable[str]) -> bool:
    """Whether a packet changes one of these files, or one in these folders."""
    wanted = set(paths)
    return any(path in wanted or path.rpartition("/")[0] in wanted for path in reading.changed_paths)


def promise_of(
    site: Site, readings: Iterable[Reading], name: str, paths: tuple[str, ...], owner: str, *, wary: bool = False
) -> Excerpt | None:
    """The line where a packet may be adding `name` to one of `paths`, or to the type or function `owner`.

    With `wary`, code that goes in some other file does not count.
    """
    for reading in readings:
        edits = touches(reading, paths)
        for sentence in naming(reading, name):
            about = edits or (owner and owner in " ".join((sentence.text, *sentence.block.leads[:2])))
            if makes(sentence, name, edits) and (about or may_change(reading, paths)):
                return said(reading, sentence)
        for snippet in reading.snippets:
            if wary and snippet != site.snippet and _goes_elsewhere(snippet, paths, edits):
                continue
            if name in snippet.text and (line := _shown(site, reading, snippet, name, paths)):
                return Excerpt(snippet.source, snippet.line + line - 1, split_lines(snippet.text)[line - 1])
    return None


def _goes_elsewhere(snippet: Snippet, paths: tuple[str, ...], edits: bool) -> bool:
    path = snippet.path
    if path in paths or posixpath.dirname(path or "") in paths or not fence_dialect(snippet.language):
        return False
    if path and path.endswith(".rs") and posixpath.dirname(path) in map(posixpath.dirname, paths):
        return False  # an `impl` may be in any file of its crate
    return not is_guessed(snippet) or (path is not None and not edits)


def _shown(site: Site, reading: Reading, snippet: Snippet, name: str, paths: tuple[str, ...]) -> int | None:
    """The line of a snippet that may define a name, although the resolver did not take it so."""
    unit, edits = site.code.snippet(snippet), touches(reading, paths)
    here = snippet.path is None or snippet.path in paths or posixpath.dirname(snippet.path) in paths
    if snippet.role is Role.OLD:
        return None
    if unit is None:  # a schema that code is generated from, or a block with no language
        schema = snippet.language in ("proto", "protobuf", "prisma", "graphql") or (here and not snippet.language)
        return _mentioned(snippet, name, set()) if schema else None
    misplaced = is_guessed(snippet) and any(each.path in paths for each in reading.mentions)
    classless = any(each.name == name and not each.assigned for each in unit.facts.loose)
    if unit.facts.language != site.unit.facts.language or not (here or edits or misplaced or classless):
        return None
    named = (*(each for _, each in unit.facts.walk()), *unit.facts.loose, *unit.facts.exports.get(name, ()))
    if line := next((each.line for each in named if each.name == name), None):
        return min(line, len(split_lines(snippet.text)))
    fragment = here and (snippet.path is not None or edits or bool(unit.facts.errors))
    return _mentioned(snippet, name, _explained(unit, name)) if fragment else None


def _explained(unit: Unit, name: str) -> set[int]:
    """The lines where a name is only used."""
    lines = {each.line for each in unit.facts.imports if each.name == name}
    for use in unit.facts.uses:
        if (use.name if isinstance(use, Member) else last_name(use)) == name:
            lines.add(use.line)
        if isinstance(use, Call):
            lines |= {each.line for each in use.arguments if each.name == name}
    if unit.facts.language == "typescript" and unit.snippet and is_test_code(unit.snippet.text):
        lines |= {each.line for each in keys(unit) if each.name == name}  # a test's data gives a type no field
    local = (scope.names.get(name, ()) for scope in unit.facts.scopes[1:] if scope.sort is not Sort.CLASS)
    broken = {line for first, last in unit.facts.errors for line in range(first, last + 1)}
    functions = (each for _, each in unit.facts.walk() if each.sort is Sort.FUNCTION)
    lines |= {line for each in functions for line in range(each.line + 1, each.end_line)}
    return (lines | {each.line for named in local for each in named}) - broken


def _mentioned(snippet: Snippet, name: str, explained: set[int]) -> int | None:
    declares = re.compile(rf"^\W*(?:[\w.]+\W+){{0,4}}?(?<![.\w]){re.escape(name)}\b\s*(?:[:?(=,<{{]|$|[\w*\[])")
    lines = enumerate(split_lines(snippet.text), 1)
    # What a comment says after some code describes that code.
    code = ((i, re.sub(r"(?<=[\w)]) +(?:#|//) .*", "", line[:300])) for i, line in lines if name in line)
    return next((i for i, line in code if i not in explained and declares.match(line)), None)


def reworking(site: Site, paths: tuple[str, ...], name: str, readings: tuple[Reading, ...]) -> Excerpt | None:
    """Where one of these packets works on a definition's file, and speaks of it or does not show what it changes."""
    words = (said(each, one) for each in readings if touches(each, paths) for one in naming(each, name))
    return next(words, None) or unshown_change(site, readings, paths, name)


def unshown_change(site: Site, readings: Iterable[Reading], paths: tuple[str, ...], name: str) -> Excerpt | None:
    """Where a packet changes one of these files without showing how, and so may change `name`."""
    for reading in (each for each in readings if each is site.case.reading or _may_concern(each, name)):
        shown = {each.path for each in reading.changes if each.snippets}
        for change in (each for each in reading.changes if each.action not in (Action.DELETE, Action.MOVE)):
            in_package = posixpath.dirname(change.path) in paths and not change.path.endswith("_test.go")
            if (
                (change.path in paths or in_package)
                and change.path not in shown
                and not only_removes(reading, change.path)
            ):
                return Excerpt(change.source, change.line, change.quote)
    return None


def _may_concern(reading: Reading, name: str) -> bool:
    """The worker of a task that spells out its code will hardly come up with a name that the task never hints at."""
    spells_out = any(each.role is Role.NEW and fence_dialect(each.language) for each in reading.snippets)
    if reading.packet.native or not spells_out or name in reading.packet.text:
        return True
    return hints_at(reading, name)


def hints_at(reading: Reading, name: str) -> bool:
    """Whether one sentence has all the words of a name."""
    if any(naming(reading, name)):
        return True
    parts = [each.lower()[:5] for each in re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}", name)]
    return any(all(part in each.masked.lower() for part in parts) for each in reading.sentences)
