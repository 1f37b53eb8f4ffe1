"""A constant has the value that the packet states."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.names.kinds import ConstantClaim
from predispatch.claims.names.mentions import names_in
from predispatch.claims.names.use import Use
from predispatch.claims.names.values import Value, stated_value
from predispatch.core.claim import Claim
from predispatch.core.records import frozen
from predispatch.core.ruling import Edit, Excerpt, Ruling, held, unverifiable, violated
from predispatch.core.secrets import MASK, mask
from predispatch.ground.evidence import cite
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.owners import membership, types_called
from predispatch.rules.names.stated import about_the_tree, claim_of, path_said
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


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(ConstantClaim):
        *holders, name = re.split(r"\.|::", claim.subject)
        found = actual_values(case, name, "".join(holders[-1:]), claim.path)
        yield _rule(case, claim, Value(claim.value, current=True), found) or unverifiable(
            claim, f"No plain value of `{claim.subject}` was found."
        )
    for named in about_the_tree(case):
        if value := stated_value(named):
            found = actual_values(case, named.name, named.holder or "", path_said(named))
            yield from filter(None, [_rule(case, claim_of(named), value, found)])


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


def _rule(case: Case, claim: Claim, value: Value, found: list[Actual]) -> Ruling | None:
    answers = [agrees(value, each.text) for each in found]
    if True in answers:
        actual = found[answers.index(True)]
        how = "" if language_of(actual.line.path) else ", by a plain text search"
        return held(claim, f"`{claim.subject}` has that value{how}.", actual.line)
    if not found:
        return None
    if None in answers:
        return unverifiable(claim, f"The value of `{claim.subject}` is not plain enough to compare.", found[0].line)
    actual, name = found[0], re.split(r"\.|::", claim.subject)[-1]
    # The excerpt has its secrets masked, so a value is shown only if the excerpt still has it.
    shown = actual.text if actual.text and actual.text in actual.line.excerpt else None
    how = "" if language_of(actual.line.path) else ", by a plain text search"
    reason = f"`{claim.subject}` is {f'`{shown}`' if shown else 'something else'}{how}, not `{mask(value.text)}`."
    if _may_change(case, name, actual.line.path, value):
        return unverifiable(claim, f"{reason} The plan may change it.", actual.line)
    once = shown and not value.unit and claim.quote.count(value.text) == 1 and value.text[0] in "-0123456789"
    edits = (Edit(claim.line, value.text, shown),) if once and shown else ()
    return violated(claim, reason, actual.line, fix="State the value that the code has.", edits=edits)


def _may_change(case: Case, name: str, path: str, value: Value) -> bool:
    if case.drift(path):
        return True
    if case.before.changes(path) and any(name in each.packet.text for each in case.neighbours.earlier()):
        return True
    if not (value.current or value.placed or case.packet.native) and (case.reading.changes or case.reading.shared):
        return True  # a plan lists the constants that it will write in just the same way
    if value.current or not (case.after.changes(path) or case.reading.shared):
        return False
    said = [each for each in names_in(case.reading) if each.name == name]
    shown = any(name in each.text for each in case.reading.snippets)
    return (
        not case.packet.native
        or shown
        or any(
            each.use is Use.CHANGED
            or re.search(r"\b(?:set|raise|lower|so|make|now)\b", f"{each.before} {each.after[:12]}")
            for each in said
        )
    )


RULE = Rule("constant-value", "A constant has the value that the prose states.", check, (ConstantClaim,))
