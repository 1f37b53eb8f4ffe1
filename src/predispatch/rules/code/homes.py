"""The file that a snippet goes in, told from its code, where the plan does not say."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Snippet
from predispatch.resolve.find import files_with
from predispatch.resolve.habits import SEVERAL_WORDS, files_named_for
from predispatch.resolve.holders import own_members, shared, words_about
from predispatch.resolve.resolver import Resolver
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Unit
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of

_TRIES = 3


def is_guessed(snippet: Snippet) -> bool:
    """Whether neither the line above a block nor its first line names its file."""
    name = posixpath.basename(snippet.path or "")
    return not name or name not in snippet.lead + snippet.text.lstrip().partition("\n")[0]


def at_home(code: Resolver, reading: Reading, unit: Unit, snippet: Snippet) -> Unit:
    if not is_guessed(snippet) or snippet not in reading.snippets:
        return unit
    if unit.facts.language == "go":
        path = _holding_its_receiver(code, unit)
    else:
        # A step often names its test last, and then shows the code that is tested.
        astray = is_test(unit.path or "") and not is_test_code(snippet.text)
        path = _holding_its_type(code, replace(unit, path=None) if astray else unit, _heading(reading, snippet))
    path = path or unit.path or _likely_folder(reading, unit, snippet)
    return unit if path == unit.path else replace(unit, path=path)


def _heading(reading: Reading, snippet: Snippet) -> str:
    over = (each.headings for each in reading.blocks if each.line <= snippet.line <= each.end)
    return " ".join(next(over, ())[:2])


def _holding_its_receiver(code: Resolver, unit: Unit) -> str | None:
    """A Go method is in the package of its type."""
    names = {each.name for each in unit.facts.definitions if each.sort is Sort.EXTENSION}
    if len(names) != 1 or unit.facts.package or (unit.path and not code.ground.base.exists(unit.path)):
        return None
    (name,) = names
    if code.language("go").top(unit, 0, name, True) or any(f"type {name} " in each.text for each in code.companions):
        return None
    paths = [each.path for each in code.ground.search(f"type {name} struct", "*.go") if not is_test(each.path)]
    near = [path for path in paths if posixpath.dirname(path) in map(posixpath.dirname, code.context)]
    return paths[0] if len(paths := near or paths) == 1 else None


def _holding_its_type(code: Resolver, unit: Unit, heading: str) -> str | None:
    """The one file with a type that has more of the members that a fragment defines and uses than any other."""
    members, language = own_members(unit), unit.facts.language
    if not members:
        return None
    named = {word for word in (*words_about(unit), *re.findall(r"\w+", heading)) if word[0].isupper()}
    if unit.path and (not code.ground.base.exists(unit.path) or _likeness(code, unit.path, members, named)):
        return None
    paths = (*code.context, *(path for word in sorted(named) for path in files_named_for(code.ground, word, language)))
    return _most_alike(code, unit, paths, named) or (
        None if unit.path else _most_alike(code, unit, _defining(code, unit, named), named)
    )


def _defining(code: Resolver, unit: Unit, named: set[str]) -> Iterator[str]:
    """The files that may define a type or a member with a telling name, though the plan names none of them."""
    telling = sorted(filter(SEVERAL_WORDS.search, (*named, *own_members(unit))), key=lambda each: (-len(each), each))
    for name in telling[:_TRIES]:
        yield from islice((each for each in files_with(code, name, unit.facts.language) if not is_test(each)), _TRIES)


def _most_alike(code: Resolver, unit: Unit, paths: Iterable[str], named: set[str]) -> str | None:
    members, language = own_members(unit), unit.facts.language
    same = (path for path in dict.fromkeys(paths) if language_of(path) == language)
    scores = {path: _likeness(code, path, members, named) for path in same}
    best = [path for path, score in scores.items() if score == max(scores.values()) > 1]
    return best[0] if len(best) == 1 else None


def _likeness(code: Resolver, path: str, members: set[str], named: set[str]) -> int:
    """A point for each member that a type of the real file has, and one if the plan names that type."""
    if not any(mentions(code.ground.base, path, name) for name in (*members, *named)):
        return 0
    real = (each for layer in code.layers(path) if not layer.snippet for each in layer.facts.definitions)
    types = (each for each in real if each.sort in (Sort.CLASS, Sort.EXTENSION))
    return max((shared(each, members) + (each.name in named) for each in types), default=0)


def _likely_folder(reading: Reading, unit: Unit, snippet: Snippet) -> str | None:
    """Code with no file goes in one of those that the packet changes. They may all be in one folder."""
    paths = [each.path for each in reading.changes if language_of(each.path) == unit.facts.language]
    paths = [path for path in paths if is_test(path) == is_test_code(snippet.text)]
    if len({posixpath.dirname(path) for path in paths}) != 1:
        return None
    return posixpath.join(posixpath.dirname(paths[0]), "*" + posixpath.splitext(paths[0])[1])
