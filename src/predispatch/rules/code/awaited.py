"""What is awaited is asynchronous, and what Rust's `?` opens is a `Result` or an `Option`. A slip only warns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.claims.reading import Reading
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.resolve.kinds import FUTURE, OPTION, RECORD, RESULT, Typer
from predispatch.resolve.members import lineage, own
from predispatch.resolve.values import Foreign, Symbol, Type, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import reworking
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Literal, Member, Operation, last_name


def opened_calls(unit: Unit) -> Iterator[Call]:
    return (each for each in unit.facts.uses if isinstance(each, Call) and each.opened and last_name(each))


def judge(site: Site, call: Call) -> Iterator[Ruling]:
    if not (found := _fault(site, call)):
        return
    function, reason, fix = found
    name, receiver = last_name(call), last_name(call.callee.owner) if isinstance(call.callee, Member) else None
    finding = Finding(site.claim(name, call.line), reason, (site.cite(function),), fix, slight=True, receiver=receiver)

    def mended(other: Site) -> bool:
        return not _fault(other, call) and (
            other.unit is site.unit or bool(Typer(other.code).functions(other.unit, call))
        )

    ruling = decide(site, finding, partial(_reworking, site, function), mended)
    if ruling.status is Status.VIOLATED:
        yield replace(ruling, blocking=False)


def _fault(site: Site, call: Call) -> tuple[Symbol, str, str] | None:
    """The function, what is wrong, and the fix."""
    name, types = last_name(call), Typer(site.code)
    functions = types.functions(site.unit, call)
    kinds = types.gives(site.unit, call) if functions else ()
    names = {each.name for each in kinds}
    if not kinds and not (functions and all(_gives_nothing(each) for each in functions)):
        return None
    if call.opened is Operation.UNWRAP and names == {FUTURE}:
        return functions[0], f"`{name}` is asynchronous, and is not awaited.", "Write `.await` before the `?`."
    if FUTURE in names or not all(_is_plain(site, each.symbols) for each in kinds if each.name is RECORD):
        return None
    if call.opened is Operation.AWAIT:
        return functions[0], f"`{name}` is awaited, but is not asynchronous.", "Call it without `await`."
    if names.isdisjoint((OPTION, RESULT)):
        return functions[0], f"`{name}` gives no `Result` or `Option` for `?` to open.", "Leave the `?` out."
    return None


def _gives_nothing(function: Symbol) -> bool:
    definition = function.definition
    if definition.asynchronous or definition.marks - {"staticmethod", "classmethod"}:
        return False
    return isinstance(definition.type, Literal) and definition.type.text == "None"


def _is_plain(site: Site, symbols: tuple[Symbol, ...]) -> bool:
    """Whether a type of the project surely cannot be awaited."""
    line = lineage(site.code, symbols)
    known = all(isinstance(each, Type) or (isinstance(each, Foreign) and each.last == "BaseModel") for each in line)
    return known and not any(own(site.code, each.symbols, "__await__") for each in line if isinstance(each, Type))


def _reworking(site: Site, function: Symbol, readings: tuple[Reading, ...]) -> Excerpt | None:
    name, paths = function.definition.name, (function.unit.path or "",)
    return None if function.planned else reworking(site, paths, name, readings)
