"""From text to facts. Every function is pure, and nothing that they read is ever run."""

import re
import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.syntax.damage import errors
from predispatch.syntax.facts import Facts
from predispatch.syntax.languages import DIALECTS, load

if TYPE_CHECKING:
    from tree_sitter import Node

# "..." where a plan leaves code out: alone on a line or as words between dots, or last inside brackets.
_DOTS_LINE = lazy(r"^([ \t]*)(?:\.\.\.|…)(?: [^\n]*|[,;]?)$", re.M)
_DOTS_INSIDE = lazy(r"(?<=[({\[,]) ?(?:\.\.\.|…) ?(?:,|(?=[)}\]]))")


def file_tree(text: str, dialect: str) -> "Node":
    return _parse(load(dialect)[1].prepare(text), dialect)


def file_facts(text: str, dialect: str, bodies: bool = False, parse: Callable[[str, str], "Node"] = file_tree) -> Facts:
    """A whole file. Without `bodies`, those that tell nothing of its interface are skipped, except in Python."""
    return _read(parse(text, dialect), dialect, bodies=bodies, snippet=False)


@lru_cache(maxsize=4096)
def snippet_facts(text: str, dialect: str) -> Facts:
    """A code block, which may be indented, leave parts out, or be only the inside of something."""
    return _read(snippet_tree(text, dialect), dialect, bodies=True, snippet=True)


@lru_cache(maxsize=256)
def snippet_tree(text: str, dialect: str) -> "Node":
    reader = load(dialect)[1]
    text = reader.prepare(textwrap.dedent(text)) + "\n"
    root = _parse(text, dialect)
    if root.has_error:
        if dialect != "python":
            text = _DOTS_INSIDE.sub("/*...*/", _DOTS_LINE.sub(r"\1/*...*/", text))
        dialects = [dialect, "tsx"] if dialect == "typescript" else [dialect]
        tries = dict.fromkeys((text, *(a + text + b for a, b in reader.wrappers), reader.regroup(text)))
        root = _least_damaged(_parse(each, grammar) for each in tries for grammar in dialects)
    return root


def _parse(text: str, dialect: str) -> "Node":
    from tree_sitter import Parser

    return Parser(load(dialect)[0]).parse(text.encode(errors="replace")).root_node


def _least_damaged(roots: "Iterable[Node]") -> "Node":
    damaged = []
    for root in roots:
        if not _damage(root):
            return root
        damaged.append(root)
    return min(damaged, key=_damage)


def _damage(root: "Node") -> int:
    return sum(node.end_byte - node.start_byte + 1 for node in errors(root))


def _read(root: "Node", dialect: str, *, bodies: bool, snippet: bool) -> Facts:
    try:
        return load(dialect)[1](bodies=bodies, snippet=snippet).read(root)
    except RecursionError:
        return Facts(DIALECTS[dialect].language, open={0: ("nesting",)}, errors=((1, root.end_point[0] + 1),))
