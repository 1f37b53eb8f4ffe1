"""Which signature a call must fit, when a plan changes the function: in code, or only in words."""

import re
from collections.abc import Iterator
from itertools import takewhile

from predispatch.claims.reading import Reading
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import has_word, split_lines
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import misfit
from predispatch.resolve.sources import cite_line
from predispatch.resolve.values import Symbol, Unit
from predispatch.rules.code.promises import hints_at, promise_of, touches, unshown_change
from predispatch.rules.code.prose import may_change, naming, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, last_name
from predispatch.syntax.facts import Sort
from predispatch.syntax.reader import ELISION

_RESHAPES = lazy(
    r"\b(?:param(?:eter)?s?|arg(?:ument)?s?|kwargs?|signatures?|accepts?|accepting|takes?|optional|defaults?|"
    r"constructor|overload\w*|required|inject\w*)\b",
    re.I,
)
_CHANGES = lazy(r"\b(?:add|chang|updat|extend|mak|modif|giv)", re.I)
_DROPS = lazy(r"\b(?:remov|drop|delet|renam|replac)", re.I)


def current(site: Site, every: list[Signature]) -> list[Signature]:
    """Leave out the versions that the plan has replaced by the time that this snippet is written."""
    kept, newest = [], dict[str | None, Unit]()
    for each in every:
        unit = each.symbol.unit
        if newest.get(unit.path, unit) is unit:
            kept.append(each)
            if unit.path and _replaces(site, unit) and not _abridged(each, every):
                newest[unit.path] = unit
    return kept


def _abridged(signature: Signature, every: list[Signature]) -> bool:
    """Whether a planned version may leave parameters out only for short, as it does with its body."""
    fewer = any(len(each.parameters) > len(signature.parameters) for each in every)
    return signature.open or (fewer and is_sketched(signature))


def is_sketched(signature: Signature) -> bool:
    """Whether a comment stands for a part of a planned version."""
    unit, definition = signature.symbol.unit, signature.symbol.definition
    lines = split_lines(unit.snippet.text if unit.snippet else "")[definition.line - 1 : definition.end_line]
    return any(ELISION.search(line) for line in lines if line.lstrip().startswith(("#", "//", "...", "/*")))


def _replaces(site: Site, unit: Unit) -> bool:
    """An older plan of the series may have been carried out and built upon, so its code replaces nothing."""
    if unit.snippet is None:
        return False
    if unit.snippet.source == site.snippet.source:
        return unit.snippet.line <= site.snippet.line
    return site.case.packet.native


def reshaping(
    site: Site, call: Call, signature: Signature, readings: tuple[Reading, ...], *, wary: bool = False
) -> Excerpt | None:
    """Where one of these packets may be changing the callee so that the call fits. With `wary`, it must name it."""
    name, wrong, paths = last_name(call), misfit(call, signature), (signature.symbol.unit.path or "",)
    unknown = () if signature.record else wrong.unknown
    added = (promise_of(site, readings, each.name or "", paths, name) for each in unknown)
    # The words of the packet that shows this version describe it, and those of earlier ones are out of date.
    since = list(
        takewhile(lambda each: signature.symbol.unit.snippet not in each.snippets, (*readings[:1], *readings[:0:-1]))
    )
    # A record's version keeps the old fields that it does not show, so only words can take one away.
    dropped = (each for reading in readings if signature.record for each in _dropping(reading, wrong.missing, paths))
    return (
        next(filter(None, added), None)
        or next(dropped, None)
        or next((each for reading in since for each in _in_words(reading, name, wrong.missing, paths)), None)
        or next((each for reading in since if wrong.results for each in _returning(reading, name, paths)), None)
        or next((each for reading in readings for each in _in_code(site, reading, call, signature.symbol)), None)
        or (unshown_change(site, since, paths, name) if readings is site.readings and not wary else None)
    )


def is_spoken_of(site: Site, call: Call, signature: Signature) -> bool:
    """Whether a sentence hints at the callee or at an argument that does not fit, or the plan itself drafts it."""
    wrong = misfit(call, signature)
    names = (last_name(call), *(each.name or "" for each in wrong.unknown), *wrong.missing)
    readings = (*site.readings, *site.case.neighbours.shared())
    return signature.symbol.planned or any(hints_at(each, name) for each in readings for name in names)


def _in_words(reading: Reading, name: str, missing: tuple[str, ...], paths: tuple[str, ...]) -> Iterator[Excerpt]:
    edits = touches(reading, paths)
    for sentence in naming(reading, name):
        if _RESHAPES.search(sentence.masked) and (
            edits or (_CHANGES.search(sentence.masked) and may_change(reading, paths))
        ):
            yield said(reading, sentence)
    for sentence in (each for parameter in missing if edits for each in naming(reading, parameter)):
        if _DROPS.search(sentence.masked) or _RESHAPES.search(sentence.masked):
            yield said(reading, sentence)


def _dropping(reading: Reading, fields: tuple[str, ...], paths: tuple[str, ...]) -> Iterator[Excerpt]:
    sentences = (each for name in fields if touches(reading, paths) for each in naming(reading, name))
    return (said(reading, each) for each in sentences if _DROPS.search(each.masked))


def _returning(reading: Reading, name: str, paths: tuple[str, ...]) -> Iterator[Excerpt]:
    sentences = naming(reading, name) if touches(reading, paths) else ()
    return (said(reading, each) for each in sentences if "return" in each.masked.lower())


def _in_code(site: Site, reading: Reading, call: Call, callee: Symbol) -> Iterator[Excerpt]:
    """Another definition, which fits, in a block whose file is not told or was told wrongly, or that did not parse."""
    name, path = callee.definition.name, callee.unit.path
    edits = touches(reading, (path or "",))
    shown = (each for each in reading.snippets if each.role is not Role.OLD and (edits or each.path is None))
    for unit in (site.code.snippet(each) for each in shown if name in each.text):
        if unit is None or unit.facts is callee.unit.facts or unit.facts.language != site.unit.facts.language:
            continue
        for definition in (*(each for _, each in unit.facts.walk()), *unit.facts.loose):
            other = Signature(
                Symbol(unit, definition), definition.parameters[definition.receiver :], open=definition.open
            )
            fits = definition.sort is not Sort.FUNCTION or not misfit(call, other)
            if definition.name in (name, last_name(call)) and unit.path != path and fits:
                yield site.cite(other.symbol)
        if unit.path in (None, path) and (line := _garbled(unit, name)):
            yield cite_line(site.code.ground, unit, line)


def _garbled(unit: Unit, name: str) -> int | None:
    """The line where a name is, in a part of a snippet that did not parse."""
    lines = split_lines(unit.snippet.text if unit.snippet else "")
    broken = (line for first, last in unit.facts.errors for line in range(first, min(last, len(lines)) + 1))
    return next((line for line in broken if has_word(name, lines[line - 1])), None)
