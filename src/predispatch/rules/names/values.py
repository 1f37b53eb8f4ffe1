"""The value that a constant has in the code, and whether a stated one agrees with it."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.names.values import Value
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.core.secrets import MASK
from predispatch.ground.evidence import cite
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.owners import membership, types_called
from predispatch.syntax.languages import language_of

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Mult: operator.mul,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
}
# "30 seconds" may be kept as 30000, and "5%" as 0.05.
_SCALES = (1, 60, 100, 1000, 1024, 3600, 60_000, 86_400, 10**6, 2**20, 3_600_000, 86_400_000, 10**9, 2**30)


@frozen
class Actual:
    line: Excerpt
    text: str | None  # None if it is not a plain value


def actual_values(case: Case, name: str, holder: str, path: str | None) -> list[Actual]:
    ground = case.before
    if holder and (owners := types_called(case, holder, path)):
        symbols = [found for each in owners if (found := membership(case, [each], name).found)]
    else:
        symbols = lookup.defined_in(resolver(ground), path, name) if path else []
        symbols = symbols or (lookup.definitions(case, name) if name.isupper() else [])
    lines = [cite_symbol(ground, each) for each in symbols]
    if not lines and name.isupper():
        lines = [cite(ground, path, at) for at in lookup.lines_with(ground, path, name)] if path else []
        lines = lines or [hit for hit in lookup.sightings(case, name) if not is_test(hit.path)]
        lines = [
            each
            for each in lines
            if is_source(each.path) and not language_of(each.path) and _assigned(name, each.excerpt)
        ]
    literals = [each.definition.literal for each in symbols] or [None] * len(lines)
    return [
        Actual(line, literal.text if literal else _assigned(name, line.excerpt))
        for line, literal in zip(lines, literals, strict=True)
    ]


def _assigned(name: str, line: str) -> str | None:
    found = re.search(
        rf"\b{re.escape(name)}\b[^=(]{{0,80}}=(?!=)\s*+(?:\w*[Ff]ield\((?:default=)?([^,()]++))?(.*)", line
    )
    text = found and (found[1] or re.split(r"\s(?:#|//)", found[2])[0].strip(" ;,").removesuffix(" as const"))
    return text if text and MASK not in text and _plain(text) is not None else None


def _plain(text: str) -> float | str | None:
    """A number, a string or a truth value. Nothing is executed."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)_?[uif](?:8|16|32|64|size)$", "", text.strip())
    if text.lower() in ("true", "false"):
        return text.lower()
    with suppress(SyntaxError, ValueError, OverflowError):
        return _evaluated(ast.parse(text.replace("\\", "\\\\"), mode="eval").body) if len(text) < 200 else None
    return None


def _evaluated(node: ast.expr) -> float | str | None:
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
        left, right = _evaluated(node.left), _evaluated(node.right)
        return _OPERATORS[type(node.op)](left, right) if isinstance(left, float) and isinstance(right, float) else None
    value = ast.literal_eval(node) if isinstance(node, ast.Constant | ast.UnaryOp) else None
    return value if isinstance(value, str) else float(value) if isinstance(value, int | float) else None


def agrees(stated: Value, actual: str | None) -> bool | None:
    """None if the two cannot be compared."""
    said, real = _plain(stated.text), _plain(actual or "")
    if isinstance(real, str) and (stated.text == real or (said is None and re.fullmatch(r"[\w./:-]+", stated.text))):
        return stated.text == real or (None if stated.text.isupper() or "." in stated.text else False)
    if said is None or real is None or type(said) is not type(real):
        return None
    if isinstance(said, float) and isinstance(real, float):
        scales = _SCALES if stated.unit else (1,)
        return any(math.isclose(said * each, real) or math.isclose(said, real * each) for each in scales)
    return said == real
