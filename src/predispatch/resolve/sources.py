"""The facts of files, and of the code that is planned for them."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from predispatch.core.cache import cached
from predispatch.core.change import Action, Role, Snippet
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import sha256, split_lines
from predispatch.ground.evidence import cite
from predispatch.ground.view import Ground
from predispatch.resolve.values import Symbol, Unit
from predispatch.syntax.facts import Facts
from predispatch.syntax.languages import DIALECTS, dialect_of, fence_dialect, language_of
from predispatch.syntax.parse import file_facts, file_tree, snippet_facts

if TYPE_CHECKING:
    from tree_sitter import Node

# At the top of a file, not inside a function.
_LEFT_OUT = lazy(
    r"^(?:\.\.\.|…|(?:#|//) ?(?:\.\.\.|…|.{0,80}\b(?:etc|and so on|the rest|same pattern)\b))", re.M | re.I
)


def facts_of(ground: Ground, path: str, bodies: bool = False) -> Facts:
    """A real file's facts. This is the only place where a file is parsed. Raises OutOfReach."""
    dialect, real = dialect_of(path), ground.origin(path)
    if dialect is None:
        raise OutOfReach(f"`{path}` is in a language that is not parsed")
    bodies = bodies and dialect != "python"
    return ground.base.memo(
        ("facts", real or path, dialect, bodies), lambda: _facts(ground.base, ground.text(path), dialect, bodies)
    )


def _facts(tree: Ground, text: str, dialect: str, bodies: bool) -> Facts:
    key = sha256(text), dialect

    def kept(text: str, dialect: str) -> "Node":
        """So that the bodies can be read later without parsing again."""
        return tree.memo(("syntax", key), lambda: file_tree(text, dialect))

    parse = file_tree if dialect == "python" else kept
    return cached(("file", *key, bodies), lambda: file_facts(text, dialect, bodies, parse))


def file_unit(ground: Ground, path: str, bodies: bool = False) -> Unit:
    facts = facts_of(ground, path, bodies)
    return ground.base.memo(("unit", path, facts), lambda: Unit(facts, path))


def snippet_unit(ground: Ground, snippet: Snippet, path: str | None = None) -> Unit | None:
    """None for a language that is not parsed."""
    path = path or snippet.path
    dialect = fence_dialect(snippet.language, path)
    if dialect is None:
        return None
    place = path if path and language_of(path) == DIALECTS[dialect].language else None
    return ground.base.memo(
        ("unit", place, snippet), lambda: Unit(snippet_facts(snippet.text, dialect), place, snippet)
    )


def layers(ground: Ground, path: str) -> tuple[Unit, ...]:
    """All that a file will hold: its planned code, newest first, and then the real file, if it can be read."""
    return ground.memo(("layers", path), lambda: _layers(ground, path))


def _layers(ground: Ground, path: str) -> tuple[Unit, ...]:
    changes = ground.changes(path)
    origins = [change.origin for change in changes if change.action is Action.MOVE and change.origin != path]
    changes = (*(each for origin in origins if origin for each in ground.changes(origin)), *changes)
    snippets = dict.fromkeys(each for change in changes for each in change.snippets if each.role is Role.NEW)
    planned = (snippet_unit(ground, each, path) for each in reversed(snippets))
    units = tuple(unit for unit in planned if unit is not None and unit.path)
    try:
        return (*units, file_unit(ground, path))
    except OutOfReach:
        return units


def unreadable(ground: Ground, path: str) -> str | None:
    """Why the layers of a file may not tell what is in it."""
    if ground.origin(path) is None:
        return None if shown_whole(ground, path) else f"`{path}` is planned, but not all its code is shown"
    try:
        facts_of(ground, path)
    except OutOfReach as error:
        return str(error)
    return None


def is_created(ground: Ground, path: str) -> bool:
    """A plan that only edits a missing file takes it to be there, with more in it than the plan shows."""
    return any(change.action is Action.CREATE for change in ground.changes(path))


def shown_whole(ground: Ground, path: str) -> bool:
    """Whether the code that a plan shows for a new file seems to be all of it."""
    units = layers(ground, path)
    texts = (unit.snippet.text for unit in units if unit.snippet)
    return (
        is_created(ground, path)
        and any(unit.facts.definitions or unit.facts.imports or unit.facts.package for unit in units)
        and not any(unit.facts.errors for unit in units)
        and not any(_LEFT_OUT.search(text) for text in texts)
    )


def mentions(ground: Ground, path: str, *words: str) -> bool:
    """Whether a file's text or its planned code has all these words, which is far cheaper to tell than parsing."""
    texts = [each.text for change in ground.changes(path) for each in change.snippets]
    try:
        texts += [ground.text(path)] if ground.origin(path) else []
    except OutOfReach:
        return True
    return all(any(word in text for text in texts) for word in words)


def texts_of(ground: Ground, path: str) -> list[str]:
    """A file's text, as far as it can be read, and then its planned code."""
    texts = [each.text for change in ground.changes(path) for each in change.snippets]
    with suppress(OutOfReach):
        texts.insert(0, ground.text(path))
    return texts


def text_of(ground: Ground, path: str) -> str:
    return "\n".join(texts_of(ground, path))


def cite_line(ground: Ground, unit: Unit, line: int) -> Excerpt:
    """A line of the real file, or of the plan that shows the code."""
    if unit.snippet is None:
        return cite(ground, unit.path or "", line)
    lines = split_lines(unit.snippet.text) or [""]
    line = min(line, len(lines))
    return Excerpt(unit.snippet.source, unit.snippet.line + line - 1, lines[line - 1])


def cite_symbol(ground: Ground, symbol: Symbol) -> Excerpt:
    return cite_line(ground, symbol.unit, symbol.definition.line)
