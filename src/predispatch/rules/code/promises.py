"""What a plan promises without showing it where the resolver can see: in prose, or in code that has no file."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.ruling import Excerpt
from predispatch.core.text import split_lines
from predispatch.packet.block import Shape
from predispatch.resolve.values import Unit
from predispatch.rules.code.places import is_guessed
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Member, last_name
from predispatch.syntax.facts import Sort

_MAKES = re.compile(
    r"\b(?:add(?:s|ed|ing)?|creat(?:e|es|ed|ing)|implement(?:s|ed|ing)?|defin(?:e|es|ed|ing)|introduc\w+|new|"
    r"extend\w*|export(?:s|ed|ing)?|re-?export\w*|expos\w+|renam\w+|mov(?:e|es|ed|ing)|extract\w*|declar\w+|gains?|"
    r"provid\w+|generat\w+|produces|make|write|replac\w+|convert\w*|split|port|promot\w+|stub)\b",
    re.I,
)
_MADE = re.compile(r"\b(?:new|added|created|implemented|defined|introduced|exported|renamed|generated)\b", re.I)
_USES = re.compile(r"\b(?:us(?:e|es|ing)|call(?:s|ing)?|via|through|existing)\b[^,;:]{0,40}$", re.I)
_RESHAPES = re.compile(
    r"\b(?:param(?:eter)?s?|arg(?:ument)?s?|kwargs?|signatures?|accepts?|accepting|takes?|optional|defaults?|"
    r"constructor|overload\w*|required|inject\w*)\b",
    re.I,
)
_ASKS = re.compile(r"^\W*(?:confirm|verify|check|read|see|look)\b(?!.*\b(?:add|creat|export it))", re.I | re.S)
_FIELDS = re.compile(r"\b(?:remov|drop|delet|renam|replac)\w+", re.I)


def word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")


def naming(reading: Reading, name: str) -> Iterator[Sentence]:
    """The sentences that name something. A name that is also a plain word counts only in backticks."""
    if name not in reading.packet.text and not reading.shared:
        return
    pattern, plain = word(name), name.isalpha() and name[1:].islower()
    for sentence in reading.sentences:
        texts = [span.text for span in sentence.spans] if plain else [sentence.text]
        if name in sentence.text and any(pattern.search(text) for text in texts):
            yield sentence


def said(reading: Reading, sentence: Sentence) -> Excerpt:
    return Excerpt(reading.packet.source, sentence.line, sentence.quote)


def touches(reading: Reading, paths: Iterable[str]) -> bool:
    """Whether a packet changes one of these files, or one in these folders."""
    wanted = set(paths)
    return any(each.path in wanted or posixpath.dirname(each.path) in wanted for each in reading.changes)


def promise_of(
    site: Site, readings: Iterable[Reading], name: str, paths: tuple[str, ...], owner: str
) -> Excerpt | None:
    """The line where a packet may be adding `name` to one of `paths`, or to the type or function `owner`."""
    files = [posixpath.basename(module_of(each)) for each in paths]
    for reading in readings:
        edits = touches(reading, paths)
        about = edits or not reading.changes or any(each and each in reading.packet.text for each in (owner, *files))
        for sentence in naming(reading, name) if about else ():
            if only_uses(sentence, name) or _ASKS.search(sentence.masked):
                continue
            if _makes(sentence, name, edits):
                return said(reading, sentence)
        for snippet in reading.snippets:
            if name in snippet.text and (line := _shown(site, reading, snippet, name, paths)):
                return Excerpt(snippet.source, snippet.line + line - 1, split_lines(snippet.text)[line - 1])
    return None


def only_uses(sentence: Sentence, name: str) -> bool:
    """ "Add the import: `import { name } from ...`" adds a use of the name, not the name."""
    holding = [span.text for span in sentence.spans if name in span.text]
    return bool(holding) and all(text.startswith(("import ", "from ", "use ")) for text in holding)


def _makes(sentence: Sentence, name: str, edits: bool) -> bool:
    at = sentence.text.find(name)
    before, after = sentence.masked[:at], sentence.masked[at:]
    # An item of a list or a table takes its verb from the line above.
    item = sentence.first and sentence.block.shape is not Shape.PARAGRAPH
    if item and (edits or any(_MAKES.search(each) for each in sentence.block.leads[:2])):
        return True
    if not edits and _USES.search(before):
        return False
    return bool(_MAKES.search(before) or _MADE.search(after))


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
    local = (scope.names.get(name, ()) for scope in unit.facts.scopes[1:] if scope.sort is not Sort.CLASS)
    broken = {line for first, last in unit.facts.errors for line in range(first, last + 1)}
    return (lines | {each.line for named in local for each in named}) - broken


def _mentioned(snippet: Snippet, name: str, explained: set[int]) -> int | None:
    declares = re.compile(rf"^\W*(?:[\w.]+\W+){{0,4}}?(?<![.\w]){re.escape(name)}\b\s*(?:[:?(=,<{{]|$|[\w*\[])")
    lines = enumerate(split_lines(snippet.text), 1)
    return next((i for i, line in lines if name in line and i not in explained and declares.match(line[:300])), None)


def garbled_definition(unit: Unit, name: str) -> int | None:
    """The line where a name is, in a part of a snippet that did not parse."""
    lines, pattern = split_lines(unit.snippet.text if unit.snippet else ""), word(name)
    broken = (line for first, last in unit.facts.errors for line in range(first, min(last, len(lines)) + 1))
    return next((line for line in broken if pattern.search(lines[line - 1])), None)


def unshown_change(readings: Iterable[Reading], paths: tuple[str, ...]) -> Excerpt | None:
    """Where a packet changes one of these files without showing how."""
    for reading in readings:
        shown = {each.path for each in reading.changes if each.snippets}
        for change in reading.changes:
            near = change.path in paths or (posixpath.dirname(change.path) in paths and change.path[-8:] != "_test.go")
            if near and change.path not in shown and change.action in (Action.CREATE, Action.EDIT, Action.WRITE):
                return Excerpt(change.source, change.line, change.quote)
    return None


def reshaping(readings: Iterable[Reading], names: Iterable[str], fields: Iterable[str], path: str) -> Excerpt | None:
    """The sentence in which a packet may be changing what a function takes, or dropping a required field."""
    for reading in readings:
        edits = touches(reading, (path,))
        for sentence in (each for name in names for each in naming(reading, name)):
            if _RESHAPES.search(sentence.masked) and (
                edits or re.search(r"\b(?:add|chang|updat|extend|mak|modif)", sentence.masked, re.I)
            ):
                return said(reading, sentence)
        for sentence in (each for name in fields for each in naming(reading, name)) if edits else ():
            if _FIELDS.search(sentence.masked) or _RESHAPES.search(sentence.masked):
                return said(reading, sentence)
    return None


def module_of(path: str) -> str:
    return re.sub(r"(?:/(?:index|__init__|mod))?(?:\.d)?\.(?:[cm]?[jt]sx?|py|rs)$", "", path)
