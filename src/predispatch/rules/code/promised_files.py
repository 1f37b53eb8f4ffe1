"""Modules that a plan may make although none of its changes has that path."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.ground.tree import Kind
from predispatch.rules.code.prose import naming, only_uses, said
from predispatch.syntax.languages import fence_dialect

_CREATES = lazy(r"\b(?:creat|new (?:\S+ )?(?:module|file|package)|generat|extract)", re.I)
_BUILDS = lazy(r"\b(?:build|write|add) (?:an? (?:(?!(?:for|of|to|in|from|that)\b)[\w-]++ ){1,4}(?:\(|at |as ))?$", re.I)


def promised_file(readings: Iterable[Reading], expected: str, edited: bool) -> Excerpt | None:
    """With `edited`, a file that is to be edited although it is not there counts too: that is the path's fault."""
    wanted = "/" + _module_of(expected)
    name = posixpath.basename(wanted)
    for reading in readings:
        for found in (
            _from_another_folder(reading, wanted, edited),
            _in_prose(reading, name),
            _in_block(reading, name),
        ):
            if excerpt := next(found, None):
                return excerpt
    return None


def _from_another_folder(reading: Reading, wanted: str, edited: bool) -> Iterator[Excerpt]:
    for change in reading.changes:
        made = "/" + _module_of(change.path)
        alike = wanted.endswith(made) or made.endswith(wanted) or made.startswith(wanted + "/")
        makes = change.action is not Action.DELETE and (edited or change.action is not Action.EDIT)
        if alike and makes and not reading.ground.base.exists(change.path):
            yield Excerpt(change.source, change.line, change.quote)


def _in_prose(reading: Reading, name: str) -> Iterator[Excerpt]:
    for sentence in naming(reading, name):
        elsewhere = any(each.place.kind is Kind.FILE and name in each.path for each in reading.mentions_in(sentence))
        creates = _CREATES.search(sentence.masked) or _builds(sentence, name)
        if creates and not only_uses(sentence, name) and not elsewhere:
            yield said(reading, sentence)


def _builds(sentence: Sentence, name: str) -> bool:
    """As in "Build a fixture (`name.ts`)". One also writes tests for a module, so the file must follow at once."""
    files = (each for each in sentence.spans if posixpath.basename(each.text).startswith(f"{name}."))
    return any(_BUILDS.search(sentence.masked[: each.start][-90:]) for each in files)


def _in_block(reading: Reading, name: str) -> Iterator[Excerpt]:
    """A drawing of the folders to come, or a command that generates code."""
    word = re.escape(name)
    drawn = rf"[├└]── {word}(?:/|\.(?!test|spec))"
    shows = re.compile(
        rf"{drawn}|\b(?:npx|dlx|bunx) .{{0,200}} {word}(?: |$)|(?: -o|--out[\w-]*)[ =]\S{{0,200}}\b{word}\."
    )
    for snippet in reading.snippets:
        if name in snippet.text and fence_dialect(snippet.language) is None:
            lines = enumerate(snippet.text.split("\n"), snippet.line)
            yield from (Excerpt(snippet.source, line, text) for line, text in lines if shows.search(text[:400]))


def _module_of(path: str) -> str:
    return re.sub(r"(?:/(?:index|__init__|mod))?(?:\.d)?\.(?:[cm]?[jt]sx?|py|rs)$", "", path)
