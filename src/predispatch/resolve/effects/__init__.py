"""What a Python function writes, found by following its calls. Nothing is run."""

import re
from collections import deque
from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.core.text import split_lines
from predispatch.resolve.effects import library
from predispatch.resolve.effects.guards import CONSTANTS, Flags, can_run, defaults
from predispatch.resolve.effects.library import Medium
from predispatch.resolve.evaluate import callee
from predispatch.resolve.resolver import Resolver
from predispatch.resolve.sources import cite_line
from predispatch.resolve.values import Foreign, Found, Function, Instance, Symbol, Type, Unit, Value, options_of
from predispatch.syntax.expressions import Call, Expression, Literal, Member, Name, dotted, last_name
from predispatch.syntax.facts import Sort

# Functions followed from one start. Past this the answer is that the chain could not be followed.
FUNCTIONS = 300
_PLAIN_DECORATORS = lazy(r"staticmethod|classmethod|\w*property|\w*cache|override|final|wraps|\w*contextmanager")


@frozen
class Hop:
    """One call, and the function that makes it."""

    caller: Symbol
    line: int
    callee: str


@frozen
class Chain:
    """Calls from a function down to a write or, with no `medium`, to a call that cannot be followed."""

    hops: tuple[Hop, ...]
    medium: Medium | None = None

    def evidence(self, code: Resolver) -> list[Excerpt]:
        return [cite_line(code.ground, each.caller.unit, each.line) for each in self.hops]

    def __str__(self) -> str:
        names = (*(each.caller.definition.name for each in self.hops), self.hops[-1].callee)
        return " → ".join(f"`{name}`" for name in names)


@frozen
class Effects:
    """The shortest chains come first. With neither writes nor gaps, the function is proven not to write."""

    writes: tuple[Chain, ...]
    gaps: tuple[Chain, ...]
    followed: int  # how many functions were read


def effects_of(code: Resolver, function: Symbol, arguments: Flags | None = None) -> Effects:
    """`arguments` are those known to be "True", "False" or "None". Others of that sort keep their defaults."""
    chains: list[Chain] = []
    first = {**defaults(_lines(code, function.unit), function.definition), **(arguments or {})}
    pending = deque([(function, first, tuple[Hop, ...]())])
    seen = {(function, frozenset(first.items()))}
    while pending:
        caller, flags, above = pending.popleft()
        lines = _lines(code, caller.unit)
        chains += (Chain((*above, hop)) for hop in _unseen(lines, caller))
        calls = (*caller.definition.calls, *_properties(code, caller))
        for call in (each for each in calls if can_run(lines, caller.definition, each.line, flags)):
            hops = (*above, Hop(caller, call.line, dotted(call.callee) or "a call"))
            for outcome in _outcomes(code, caller.unit, call):
                if not isinstance(outcome, Symbol) or len(seen) >= FUNCTIONS:
                    chains.append(Chain(hops, outcome if isinstance(outcome, Medium) else None))
                elif (key := (outcome, frozenset((passed := _passed(code, call, outcome, flags)).items()))) not in seen:
                    seen.add(key)
                    pending.append((outcome, passed, hops))
    # Making the folder is only the way to the write that matters.
    writes = sorted((each for each in chains if each.medium), key=is_preparation)
    return Effects(tuple(writes), tuple(each for each in chains if not each.medium), len(seen))


def is_preparation(chain: Chain) -> bool:
    return chain.hops[-1].callee.endswith(("mkdir", "makedirs"))


def _lines(code: Resolver, unit: Unit) -> list[str]:
    return split_lines(unit.snippet.text) if unit.snippet else code.ground.lines(unit.path or "")


def _properties(code: Resolver, function: Symbol) -> Iterator[Call]:
    """Reading a property is a call too."""
    unit, definition = function.unit, function.definition
    for use in unit.facts.uses:
        if isinstance(use, Member) and not use.called and definition.line <= use.line <= definition.end_line:
            found = code.lookup(unit, use)
            getter = found.symbols[0].definition if isinstance(found, Found) else None
            if getter and any(last_name(each).endswith("property") for each in getter.decorators):
                yield Call(use, (), use.line)


def _unseen(lines: list[str], function: Symbol) -> Iterator[Hop]:
    """What may run although the body shows no call of it: a decorator's code, or the body behind a stub."""
    definition = function.definition
    for each in definition.decorators:
        if not _PLAIN_DECORATORS.fullmatch(last_name(each)):
            yield Hop(function, definition.line, f"@{dotted(each)}")
    last = lines[min(definition.end_line, len(lines)) - 1].strip()
    if last.endswith("...") or last.startswith("raise NotImplementedError"):
        yield Hop(function, definition.end_line, "a body that is not shown")


def _outcomes(code: Resolver, unit: Unit, call: Call) -> Iterator[Symbol | Medium | None]:
    """For each thing that a call may run: a function to follow, a write, or None if it cannot be told."""
    if isinstance(call.callee, Member) and not call.callee.called:
        found = code.lookup(unit, call.callee)
        yield from found.symbols[:1] if isinstance(found, Found) else ()
        return
    for option in options_of(callee(code, unit, call)) or (None,):
        if isinstance(option, Function):
            yield option.symbols[0] if option.symbols[0].planned else option.symbols[-1]
        elif isinstance(option, Type | Instance):
            names = (
                ("__init__", "__post_init__", "__enter__", "__exit__") if isinstance(option, Type) else ("__call__",)
            )
            answers = (code.member(Instance(option.symbols), name) for name in names)
            yield from (
                each.symbols[0]
                for each in answers
                if isinstance(each, Found) and each.symbols[0].definition.sort is Sort.FUNCTION
            )
        else:
            yield from _in_library(code, unit, call, option)
    # A function that is handed to `map` or a pool is run. What else does with one cannot be told.
    given = (code.value(unit, each.value) for each in call.arguments if isinstance(each.value, Name | Member))
    runs = last_name(call.callee) in library.RUNNERS
    yield from (each.symbols[0] if runs else None for each in given if isinstance(each, Function))


def _in_library(code: Resolver, unit: Unit, call: Call, option: Value | None) -> Iterator[Medium | None]:
    known = isinstance(option, Foreign)
    method = call.callee.name if isinstance(call.callee, Member) else ""
    name = option.name if isinstance(option, Foreign) else f"?.{method}"
    receiver = last_name(call.callee.owner) if isinstance(call.callee, Member) else ""
    text = ", ".join(
        f"{each.name}={said}" if each.name else said
        for each in call.arguments
        for said in [_text(code, unit, each.value, each.line)]
    )
    if name in library.OPENERS or (method == "open" and (not known or name.startswith("pathlib."))):
        places = [each.value for each in call.arguments if each.name is None][name in library.OPENERS :]
        mode = next((each.value for each in call.arguments if each.name == "mode"), next(iter(places), Literal("'r'")))
        spelled = _text(code, unit, mode, call.line)
        if not re.fullmatch(r"['\"]r[bt]?(?::\w*)?.", spelled):
            yield Medium.FILE if re.fullmatch(r"['\"][rwaxbt+]{1,3}(?::\w*)?.", spelled) else None
    elif medium := library.medium_of(name, receiver, text):
        yield medium
    elif not (
        library.is_harmless(name, text) if known or method.startswith("execute") else method in library.HARMLESS_METHODS
    ):
        yield None


def _text(code: Resolver, unit: Unit, value: Expression, line: int) -> str:
    """An argument as written, or the string that its name stands for."""
    if isinstance(value, Literal):
        return value.text
    if isinstance(value, Call):
        return (
            f"{last_name(value)}({', '.join(_text(code, unit, each.value, each.line) for each in value.arguments[:1])})"
        )
    if not isinstance(value, Name | Member):
        return " ".join(_lines(code, unit)[line - 1 : line + 2]).replace(",", "")  # an f-string, or an expression
    found = code.lookup(unit, value)
    literal = found.symbols[0].definition.literal if isinstance(found, Found) else None
    return literal.text if literal else last_name(value)


def _passed(code: Resolver, call: Call, target: Symbol, flags: Flags) -> dict[str, str]:
    definition = target.definition
    known = {} if call.open else defaults(_lines(code, target.unit), definition)
    places = iter(each.name for each in definition.parameters[definition.receiver :])
    for argument in call.arguments:
        name, value = argument.name or next(places, ""), argument.value
        given = value.text if isinstance(value, Literal) else flags.get(value.name) if isinstance(value, Name) else None
        known.pop(name, None)
        if given in CONSTANTS:
            known[name] = given
    return known
