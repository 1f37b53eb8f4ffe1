"""What an expression can stand for."""

from collections.abc import Iterable
from typing import TypeAlias

from predispatch.core.change import Snippet
from predispatch.core.records import frozen
from predispatch.syntax.facts import Definition, Facts


@frozen(slots=True, eq=False)
class Unit:
    """A real file, or a snippet. Only a snippet may lack a path."""

    facts: Facts
    path: str | None
    snippet: Snippet | None = None


@frozen(slots=True)
class Symbol:
    unit: Unit
    definition: Definition

    @property
    def planned(self) -> bool:
        return self.unit.snippet is not None


@frozen(slots=True)
class Module:
    language: str
    path: str  # a file, or a folder for a Go package or a Python package with no `__init__.py`
    inner: tuple[str, ...] = ()  # the modules written inside that file


# In each of the next three, `symbols` are versions of one thing: the planned ones, newest first, then the real one.
# A function's may also be overloads.


@frozen(slots=True)
class Type:
    symbols: tuple[Symbol, ...]


@frozen(slots=True)
class Instance:
    symbols: tuple[Symbol, ...]
    exact: bool = False  # made by the constructor, so not of a subclass


@frozen(slots=True)
class Function:
    symbols: tuple[Symbol, ...]
    owner: Type | Instance | None = None


@frozen(slots=True)
class Foreign:
    """Something of the language or of a library, such as `open` or `pathlib.Path().write_text`."""

    name: str
    arguments: tuple["Value", ...] = ()  # the types inside a container

    @property
    def last(self) -> str:
        return self.name.rpartition(".")[2]


@frozen(slots=True)
class Either:
    options: tuple["Value", ...]


@frozen(slots=True)
class Unknown:
    reason: str = "its type cannot be told from the code"
    parameter: str = ""  # the type parameter that stands here


Value: TypeAlias = Module | Type | Instance | Function | Foreign | Either | Unknown

UNKNOWN = Unknown()
NOTHING = Either(())  # None, null and their like, which drop out of a union


@frozen(slots=True)
class Found:
    symbols: tuple[Symbol, ...]
    owner: Type | Instance | None = None


@frozen(slots=True)
class Missing:
    """Proven absent from the tree and from the planned code. A plan may still promise it in prose."""

    name: str
    owner: Module | Type | Instance | None = None
    path: str = ""  # for a missing module, where it would be
    hidden: Symbol | None = None  # it is there, but private


Lookup: TypeAlias = Found | Missing | Value


def either(values: Iterable[Value]) -> Value:
    options = list(dict.fromkeys(each for value in values for each in options_of(value)))
    if len(options) == 1:
        return options[0]
    unknown = next((each for each in options if isinstance(each, Unknown)), None)
    return Unknown(unknown.reason) if unknown else Either(tuple(options))


def options_of(value: Value) -> tuple[Value, ...]:
    return value.options if isinstance(value, Either) else (value,)


def best(lookups: Iterable[Lookup]) -> Lookup:
    """One answer for a name that may be in any of several places: it is missing only if it is missing from all."""
    every = list(lookups)
    present = [each for each in every if not isinstance(each, Missing)]
    if len(present) < 2:
        return next(iter(present or every), UNKNOWN)
    found = [each for each in present if isinstance(each, Found)]
    if len(found) == len(present):
        return Found(tuple(dict.fromkeys(symbol for each in found for symbol in each.symbols)), found[0].owner)
    return either(each for each in present if not isinstance(each, Found))


def instance_of(value: Value) -> Value:
    return either(Instance(each.symbols) if isinstance(each, Type) else each for each in options_of(value))
