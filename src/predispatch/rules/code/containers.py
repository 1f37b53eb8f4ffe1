"""Members that are read from a tuple, a list, an `Option` or their like, as if from what it holds."""

from collections import OrderedDict, deque
from collections.abc import AsyncGenerator, Generator
from functools import cache, partial

from predispatch.claims.reading import Reading
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.core.text import words
from predispatch.resolve.evaluate import origin
from predispatch.resolve.values import Foreign, Found, Symbol, Unit, options_of
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.misuse import is_retyped
from predispatch.rules.code.promises import promise_of, unshown_change
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Expression, Member, Name, Operation, Step, last_name

_OBJECT = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toString toLocaleString valueOf "
_SEQUENCE = _OBJECT + "length at concat includes indexOf lastIndexOf slice "
# Sets and generators count as lists.
_LIST = _SEQUENCE + (
    "copyWithin entries every fill filter find findIndex findLast findLastIndex flat flatMap forEach join keys map pop "
    "push reduce reduceRight reverse shift some sort splice toReversed toSorted toSpliced unshift values with "
    "add clear delete has size union intersection difference symmetricDifference isSubsetOf isSupersetOf "
    "isDisjointFrom next return throw take drop toArray"
)
_STRING = _SEQUENCE + (
    "charAt charCodeAt codePointAt endsWith isWellFormed localeCompare match matchAll normalize padEnd padStart repeat "
    "replace replaceAll search split startsWith substr substring toLocaleLowerCase toLocaleUpperCase toLowerCase "
    "toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart"
)
_TYPESCRIPT = {
    "list": _LIST,
    "tuple": _LIST,
    "string": _STRING,
    "number": _OBJECT + "toExponential toFixed toPrecision",
    "boolean": _OBJECT,
}
_PYTHON: dict[str, tuple[type, ...]] = {
    "list": (list, set, deque, Generator, AsyncGenerator),
    "dict": (OrderedDict,),
    "tuple": (tuple,),
    "str": (str,),
    "bool": (int,),
    "int": (int, float),
    "float": (int, float),
}
_SPELLED = {"list": "a collection", "dict": "a dictionary", "str": "a string", "bool": "a boolean", "int": "an integer"}
_WRAPPERS = {"Option": "an `Option`", "Result": "a `Result`"}
# An asynchronous generator is declared much as a coroutine is.
_OF_A_GENERATOR = words(_OBJECT + "aclose asend athrow close send throw next return")
# What a double has, and what only some dictionaries and newer versions do.
_ANYWHERE = ("_", "assert_", "call", "mock", "await_", "return_value", "side_effect", "default_factory", "is_integer")


@cache
def _members(language: str, kind: str) -> frozenset[str]:
    if language == "python":
        return frozenset(name for each in _PYTHON.get(kind, ()) for name in dir(each))
    return words(_TYPESCRIPT.get(kind, "") if language == "typescript" else "")


def rule_container(site: Site, member: Member, owner: Foreign) -> Ruling | None:
    """It only warns, since nothing holds a value to its annotation when the code runs."""
    fault = None if member.name.startswith(_ANYWHERE) else _fault(site, member, owner)
    source = fault and _declaration(site, site.unit, member.owner)
    if not fault or not source:
        return None
    name, paths = source.definition.name, tuple(filter(None, (source.unit.path,)))
    kind, fix = fault
    reason = f"`{name}` is declared to give {kind}, which has no `{member.name}`."
    finding = Finding(
        site.claim(member.name, member.line),
        reason,
        (site.cite(source),),
        fix,
        slight=True,
        receiver=last_name(member.owner),
    )

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        if source.planned:
            return None
        return promise_of(site, readings, name, paths, "") or unshown_change(site, readings, paths, name)

    return decide(site, finding, promise, partial(is_retyped, site, member))


def _fault(site: Site, member: Member, owner: Foreign) -> tuple[str, str] | None:
    """What the value is, and the fix."""
    language = site.unit.facts.language
    if language == "rust":
        wrapped = owner.name in _WRAPPERS and not member.called and not member.static
        return (_WRAPPERS[owner.name], "Take the value out of it first.") if wrapped else None
    if owner.name == "Future":
        inner = (each.name for result in owner.arguments for each in options_of(result) if isinstance(each, Foreign))
        early = member.name not in _OF_A_GENERATOR and any(member.name in _members(language, each) for each in inner)
        return ("a result to await", "Put `await` before the call.") if early else None
    known, kind = _members(language, owner.name), _SPELLED.get(owner.name, f"a {owner.name}")
    if not known or member.name in known:
        return None
    return kind, f'Write `["{member.name}"]`.' if owner.name == "dict" else f"Use it as {kind}."


def _declaration(site: Site, unit: Unit, value: Expression) -> Symbol | None:
    """The annotated definition that a value comes straight from."""
    for _ in range(8):
        if isinstance(value, Step) and value.operation in (Operation.AWAIT, Operation.INSTANCE):
            value = value.operand if value.operation is Operation.AWAIT else None
        value = value.callee if isinstance(value, Call) else value
        found = site.code.lookup(unit, value) if isinstance(value, Name | Member) else None
        if not isinstance(found, Found):
            return None
        symbols = [origin(site.code, each, typed=False) for each in found.symbols]
        if all(each.definition.annotated for each in symbols):
            return symbols[0]
        if len(symbols) > 1:
            return None
        unit, value = symbols[0].unit, symbols[0].definition.value
    return None
