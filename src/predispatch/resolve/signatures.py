"""The ways in which something may be called, and whether a call fits one."""

from typing import TYPE_CHECKING

from predispatch.core.records import frozen
from predispatch.resolve.evaluate import callee
from predispatch.resolve.language import Signature
from predispatch.resolve.values import UNKNOWN, Foreign, Function, Symbol, Type, Unit, Unknown, options_of
from predispatch.syntax.expressions import Argument, Call, Generic, Literal, last_name
from predispatch.syntax.facts import Parameter, Passing, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_BY_POSITION = (Passing.POSITION, Passing.EITHER)
_BY_NAME = (Passing.NAME, Passing.EITHER)


def signatures(code: "Resolver", unit: Unit, call: Call) -> list[Signature] | Unknown | Foreign:
    """One for each overload and each planned version. `Foreign` if the callee is not this repository's."""
    language, found = code.language(unit.facts.language), list[Signature]()
    for option in options_of(callee(code, unit, call)):
        if isinstance(option, Function) and option.owner and any(map(_misread, option.owner.symbols)):
            return Unknown("part of its type could not be parsed, and may hold overloads")
        if isinstance(option, Function):
            answers = [language.signature(option, symbol) for symbol in option.symbols]
            if unknown := next((each for each in answers if isinstance(each, Unknown)), None):
                return unknown
            found += [each for each in answers if isinstance(each, Signature)]
            continue
        made = language.constructors(option, call) if isinstance(option, Type) else option
        if not isinstance(made, list):
            return made if isinstance(made, Unknown | Foreign) else Unknown("what is called is not a plain function")
        found += made
    return language.spread(unit, call, found) or found or UNKNOWN


def signature_of(symbol: Symbol) -> Signature:
    definition = symbol.definition
    parameters = tuple(
        each for each in definition.parameters[definition.receiver :] if each.name not in ("self", "cls")
    )
    return Signature(symbol, parameters, open=definition.open)


def _misread(symbol: Symbol) -> bool:
    lines, facts = symbol.definition, symbol.unit.facts
    broken = any(first <= lines.end_line and lines.line <= last for first, last in facts.errors)
    return broken and not symbol.planned and facts.language == "typescript"


@frozen
class Misfit:
    """All that is wrong with a call. It is false if the call fits."""

    given: int  # arguments by position
    room: int | None  # how many may be, if that is fewer
    unknown: tuple[Argument, ...]
    repeated: tuple[str, ...]
    missing: tuple[str, ...]
    results: int | None  # how many it gives, if they are assigned to another number of names

    def __len__(self) -> int:
        counts = (self.room is not None) + (self.results is not None)
        return counts + len(self.unknown) + len(self.repeated) + len(self.missing)


def misfit(call: Call, signature: Signature) -> Misfit:
    parameters, passings = signature.parameters, {each.passing for each in signature.parameters}
    given, named = sum(each.name is None for each in call.arguments), [each for each in call.arguments if each.name]
    places = [each.name for each in parameters if each.passing in _BY_POSITION]
    names = {each.name for each in parameters if each.passing in _BY_NAME}
    surplus = given > len(places) and Passing.REST not in passings and not signature.open
    any_name = Passing.NAMED_REST in passings or signature.open
    passed = {each.name for each in named} & names
    filled = [each for each in parameters if each.passing in _BY_POSITION][:given]
    unfilled = (each for each in parameters if not each.optional and not any(each is other for other in filled))
    return Misfit(
        given,
        len(places) if surplus else None,
        tuple(each for each in named if each.name not in names and not any_name),
        tuple(name for name in places[:given] if name in passed and not signature.open),
        () if call.open or signature.open else tuple(each.name for each in unfilled if each.name not in passed),
        results if call.targets and (results := _results(signature.symbol)) != call.targets else None,
    )


def parameter_for(call: Call, argument: Argument, signature: Signature) -> Parameter | None:
    if argument.name:
        return next((each for each in signature.parameters if each.name == argument.name), None)
    places = [each for each in signature.parameters if each.passing in _BY_POSITION]
    place = call.arguments.index(argument)
    return places[place] if place < len(places) and not signature.open else None


def swapped(call: Call, signature: Signature) -> tuple[str, str] | None:
    """Two arguments that are each named as the parameter in the other's place."""
    places = (each.name.lstrip("_") for each in signature.parameters if each.passing in _BY_POSITION)
    given = (each.value for each in call.arguments if each.name is None)
    pairs = list(zip((last_name(each).lstrip("_") for each in given), places, strict=False))
    crossed = (each for each in pairs if each[0] != each[1] and each[::-1] in pairs and min(map(len, each)) > 2)
    return None if call.open or signature.open else next(crossed, None)


def _results(function: Symbol) -> int | None:
    """How many values it is declared to give, if that is fixed."""
    kind = function.definition.type
    if kind is None or function.definition.sort is not Sort.FUNCTION:
        return None
    if not isinstance(kind, Generic) or (kind.base != "tuple" and last_name(kind) not in ("tuple", "Tuple")):
        return 1 if function.unit.facts.language == "go" else None
    any_length = any(isinstance(each, Literal) and each.text == "..." for each in kind.arguments)
    return None if any_length or len(kind.arguments) < 2 else len(kind.arguments)


def spelled(signature: Signature) -> str:
    """The parameters as a person would write them, with `?` after each that may be left out."""
    words: list[str] = []
    for each in signature.parameters:
        if each.passing is Passing.NAME and not signature.record and not any(word[:1] == "*" for word in words):
            words.append("*")
        mark = {Passing.REST: "*", Passing.NAMED_REST: "**"}.get(each.passing, "")
        words.append(mark + each.name + "?" * (each.optional and not mark))
    return ", ".join(words)
