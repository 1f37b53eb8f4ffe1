"""The file that a snippet goes in, told from its code, where the plan does not say."""

import posixpath
from dataclasses import replace

from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Snippet
from predispatch.resolve.borrowed import files_named_for
from predispatch.resolve.holders import own_members, shared, words_about
from predispatch.resolve.resolver import Resolver
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Unit
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of


def is_guessed(snippet: Snippet) -> bool:
    """Whether neither the line above a block nor its first line names its file."""
    name = posixpath.basename(snippet.path or "")
    return not name or name not in snippet.lead + snippet.text.lstrip().partition("\n")[0]


def at_home(code: Resolver, reading: Reading, unit: Unit, snippet: Snippet) -> Unit:
    if not is_guessed(snippet) or snippet not in reading.snippets:
        return unit
    path = _holding_its_type(code, unit) or unit.path or _likely_folder(reading, unit, snippet)
    return unit if path == unit.path else replace(unit, path=path)


def _holding_its_type(code: Resolver, unit: Unit) -> str | None:
    """The one file with a type that has more of the members that a fragment defines and uses than any other."""
    members, language = own_members(unit), unit.facts.language
    if not members or language == "go":
        return None
    named = {word for word in words_about(unit) if word[0].isupper()}
    if unit.path and (not code.ground.base.exists(unit.path) or _likeness(code, unit.path, members, named)):
        return None
    paths = (*code.context, *(path for word in sorted(named) for path in files_named_for(code.ground, word, language)))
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
