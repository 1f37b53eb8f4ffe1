"""Definitions found from a name alone, for prose and for people. Code is resolved through its imports instead."""

import re
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.resolve.values import Found, Symbol, Type, options_of
from predispatch.syntax.facts import TYPES
from predispatch.syntax.languages import language_of, pathspecs

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

# A name in more files than this is too common for the rest of them to be worth parsing.
FILES = 60
_KEYWORD = lazy(r"\b(?:def|class|fn|func|function|struct|type|enum|interface|trait|const)\b")


def files_with(code: "Resolver", word: str, language: str | None = None) -> list[str]:
    """The files of code, real or planned, that hold a word. Those where it looks defined come first."""
    ground = code.ground
    hits = sorted(ground.search(word, *pathspecs(language), word=True), key=lambda hit: not _defines(hit.excerpt, word))
    planned = (
        path
        for path in ground.changed_paths()
        if language_of(path) and language in (None, language_of(path))
        if any(word in each.text for change in ground.changes(path) for each in change.snippets)
    )
    return [path for path in dict.fromkeys((*planned, *(hit.path for hit in hits))) if ground.is_file(path)]


def _defines(line: str, word: str) -> bool:
    before = line.partition(word)[0]
    return not before.strip() or ("=" not in before and _KEYWORD.search(before) is not None)


def in_file(code: "Resolver", path: str, name: str) -> list[Symbol]:
    """The definitions in one file whose dotted name is `name` or ends in it. Planned ones come first."""
    name = name.replace("::", ".")
    found = []
    for unit in code.layers(path):
        named = (*unit.facts.walk(), *((each.name, each) for each in unit.facts.loose if unit.snippet))
        found += [Symbol(unit, each) for dotted, each in named if f".{dotted}".endswith(f".{name}")]
    return list(dict.fromkeys(found))


def by_name(code: "Resolver", name: str, language: str | None = None) -> list[Symbol]:
    """The definitions that a name may mean: `load`, `Store.load`, `tides.store.Store.load` or `store::Store`.

    An empty list is no proof of absence: look at the owner's members, or search the text, for that.
    """
    *qualifiers, last = re.split(r"\.|::", name)
    found = []
    for path in files_with(code, last, language)[:FILES]:
        for unit in code.layers(path):
            place = [*re.split(r"[/.]", path.replace("-", "_"))[:-1], unit.facts.package]
            for dotted, definition in unit.facts.walk():
                if definition.name == last and _qualifies(qualifiers, dotted.split(".")[:-1], place):
                    found.append(Symbol(unit, definition))
    return found or (_inherited(code, ".".join(qualifiers), last, language) if qualifiers else [])


def _qualifies(qualifiers: list[str], owners: list[str], place: list[str]) -> bool:
    shared = min(len(qualifiers), len(owners))
    if qualifiers[len(qualifiers) - shared :] != owners[len(owners) - shared :]:
        return False
    return all(each in (*place, "crate") for each in qualifiers[: len(qualifiers) - shared])


def _inherited(code: "Resolver", owner: str, name: str, language: str | None) -> list[Symbol]:
    types = (type_of(code, each) for each in by_name(code, owner, language) if each.definition.sort in TYPES)
    answers = (code.member(each, name) for each in types)
    return list(dict.fromkeys(symbol for each in answers if isinstance(each, Found) for symbol in each.symbols))


def type_of(code: "Resolver", symbol: Symbol) -> Type:
    """A type with all its versions, the real one and the planned ones, from any one of them."""
    language = code.language(symbol.unit.facts.language)
    found = language.top(symbol.unit, 0, symbol.definition.name, typed=True)
    options = options_of(code.settle(found, typed=True)) if found else ()
    return next((each for each in options if isinstance(each, Type) and symbol in each.symbols), Type((symbol,)))
