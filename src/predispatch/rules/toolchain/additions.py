"""Whether a packet, or one that comes before it, says that it adds a name to a manifest."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial

from predispatch.claims import cues
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, plain
from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.rules.toolchain.plan_text import remembered, text_of
from predispatch.syntax.languages import fence_dialect

_ADDS = lazy(
    r"\b(?:add|creat|defin|introduc|register|wir|expos|renam|declar|install|scaffold|includ|pin|set up|configur)"
    r"(?:e|es|s|ed|ing)?\b|\bnew (?:\S+ ){0,2}?(?:¤|dep|script|target|task|recipe|crate|package|feature|extra|group)"
)
_ALREADY = lazy(r"\b(?:already|existing|no new|nothing)\b")


@frozen
class Addition:
    """The signs that one name is being added."""

    name: str
    shown: str  # a pattern for a line of a manifest or a command that adds it
    nouns: str  # a pattern for what a sentence would call it, or its manifest
    manifests: tuple[str, ...] = ()
    only_there: bool = False  # adding it to any other manifest is of no use


def added_by(readings: Iterable[Reading], addition: Addition) -> tuple[Reading, Excerpt] | None:
    # The parts that are there however the name is spelled, and in whichever namespace.
    parts = re.split("[-_.]", addition.name.lower().rpartition(":")[2])
    for reading in readings:
        spoken_of = all(map(text_of(reading).__contains__, parts)) or reading.packet.supplied
        if spoken_of and (sign := remembered(reading, addition, partial(_first_sign, reading, addition))):
            return reading, sign
    return None


def spelled(name: str) -> str:
    """A pattern for a name, in which `-` and `_` are alike. A folder on the way to some file is not that name."""
    return (
        r"(?<![\w-])"
        + "[-_]".join(map(re.escape, re.split("[-_]", name)))
        + r"(?![\w-]|:\w|/(?!cargo\.toml|package\.json)\w)"
    )


def _first_sign(reading: Reading, addition: Addition) -> Excerpt | None:
    return next(_signs(reading, addition), None)


def _signs(reading: Reading, addition: Addition) -> Iterator[Excerpt]:
    shown, name = re.compile(addition.shown, re.I), re.compile(r"(?<!\w\.)" + spelled(addition.name), re.I)
    planted = (each for change in reading.changes for each in change.snippets if each.source != reading.packet.source)
    edits = any(change.path in addition.manifests for change in reading.changes)
    for snippet in (each for each in (*reading.snippets, *planted) if each.role is not Role.OLD):
        if fence_dialect(snippet.language, snippet.path) and snippet.path not in addition.manifests:
            continue  # code uses names, and does not declare them
        if addition.only_there and _is_for_another(reading, snippet, addition.manifests, edits):
            continue
        for at, line in enumerate(snippet.text.replace("\\\n", " \0").split("\n"), snippet.line):
            if shown.search(line[:1000]):
                yield Excerpt(snippet.source, at, line.replace("\0", ""))
    for sentence in reading.sentences:
        found = name.search(sentence.text)
        if found is None or _said_to_be_there(sentence, found):
            continue
        pieces = (sentence.text[:1000], *(each.text for each in sentence.spans if each.text != found[0]))
        if any(map(shown.search, pieces)) or _says_so(sentence, found, addition, edits):
            yield Excerpt(reading.packet.source, sentence.line_at(found.start()), sentence.quote)


def _is_for_another(reading: Reading, snippet: Snippet, manifests: tuple[str, ...], edits: bool) -> bool:
    """Whether a code block is surely meant for some other manifest than these."""
    whole = any(each.path in manifests and "[package]" in each.text for each in reading.snippets)
    if whole and "[workspace" in snippet.text and "[dependencies]" not in snippet.text:
        return True
    # "Add to Cargo.toml for tide-core" names a manifest by its package's folder.
    folders = {posixpath.basename(posixpath.dirname(each)) for each in manifests}
    named = not folders.isdisjoint(re.findall(r"[\w-]+", snippet.lead))
    return snippet.path not in (None, *manifests) and not named and (whole or not edits)


def _said_to_be_there(sentence: Sentence, found: re.Match[str]) -> bool:
    before, after = cues.around(sentence, found.start(), found.end())
    return _ALREADY.search(f"{before[-30:]} {after[:30]}") is not None and not _ADDS.search(before[-30:])


def _says_so(sentence: Sentence, found: re.Match[str], addition: Addition, edits: bool) -> bool:
    block, before = sentence.block, cues.around(sentence, found.start(), found.end())[0]
    if cues.negated(before[-30:]):
        return False
    above = " ".join((*block.leads[:2], *block.headings[:1], *block.header)).lower()[:1000]
    context = f"{sentence.text.lower()} {above}"
    named = re.search(addition.nouns, context) is not None
    adds = _ADDS.search(f"{plain(sentence.masked)} {above}") is not None
    return (adds and named) or (edits and (named or _ADDS.search(before[-60:]) is not None))
