"""What each language decides for itself. The defaults suit a language with nothing special to say."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING

from predispatch.core.records import frozen
from predispatch.resolve.values import (
    Foreign,
    Function,
    Instance,
    Lookup,
    Missing,
    Module,
    Symbol,
    Type,
    Unit,
    Unknown,
    Value,
)
from predispatch.syntax.expressions import Call, Import, Name
from predispatch.syntax.facts import Parameter

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


@frozen
class Signature:
    """One way to call something. `self` is left out where the call does not pass it."""

    symbol: Symbol
    parameters: tuple[Parameter, ...]
    record: bool = False  # the parameters are the fields of a type
    open: bool = False  # there may be more parameters than these
    drops: bool = False  # a name that it does not know is ignored, with no error


class Language(ABC):
    # Whether a subclass's instance may stand where its base is declared, and code can add members to an object.
    dynamic = False
    call_member = ""  # what runs when an object is called

    def __init__(self, code: "Resolver") -> None:
        self.code = code
        self.ground = code.ground

    @abstractmethod
    def module(self, unit: Unit, imported: Import) -> Lookup:
        """The module that an import names: `Foreign` if it is a library's, `Missing` only if it should be here."""

    @abstractmethod
    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        """A name in a module, seen from outside. `typed` asks for a type or a module, not a variable."""

    @abstractmethod
    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        """A name at the top of the unit's own file, or None."""

    @abstractmethod
    def builtin(self, unit: Unit, name: str) -> Value | None:
        """A name that needs no import."""

    def imported(self, unit: Unit, imported: Import, module: Value, typed: bool) -> Lookup:
        """The name that an import takes from its module."""
        return self.code.member(module, imported.name or "", typed=typed)

    def undefined(self, unit: Unit, name: Name) -> Missing | Unknown:
        """For a name that nothing in scope defines. Where an import would mend that, nothing is proven."""
        return Unknown(f"nothing in scope defines `{name.name}`")

    def whole(self, module: Module) -> Lookup:
        """What importing a module itself gives."""
        return module

    def inner_module(self, symbol: Symbol) -> Value:
        """A module or a namespace that a file declares."""
        return Type((symbol,))

    def parameter(self, unit: Unit, scope: int, name: str) -> Value | None:
        """What is passed for a parameter that has no annotation."""
        return None

    def extensions(self, symbols: tuple[Symbol, ...], name: str) -> Iterator[Symbol]:
        """The extensions of a type that may hold the member `name`; all of them for ""."""
        return iter(())

    def bases(self, symbol: Symbol) -> list[Value]:
        return [self.code.value(symbol.unit, base, typed=True) for base in symbol.definition.bases]

    def base_members(self, base: Foreign) -> Container[str] | None:
        """All that a library's type gives to one that is built on it, if that is known."""
        return None

    def universal(self, owner: Type | Instance, name: str) -> bool:
        """Whether any value may have a member of this name."""
        return False

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        """Why a type may have this member although no definition shows it."""
        return None

    def inherits(self, owner: Type | Instance, name: str, called: bool) -> bool:
        """Whether a base could give this member."""
        return True

    def receiver(self, value: Value) -> Value:
        """What stands before a dot."""
        return value

    def selects(self, symbol: Symbol, owner: Type | Instance, called: bool) -> bool:
        """Whether a use can mean this member, where a field and a method may share a name."""
        return True

    def member_value(self, symbols: tuple[Symbol, ...], owner: Type | Instance) -> Value | None:
        """For a member that is not what it looks like, such as a property."""
        return None

    def library_type(self, name: Foreign) -> Value:
        """A value of a library's type. Some only wrap another, as `Optional[T]` does."""
        return name

    def result(self, unit: Unit, call: Call) -> Value | None:
        """What a call to the standard library gives, where it passes one of our types along."""
        return None

    def returned(self, function: Function, symbol: Symbol, value: Value) -> Value:
        return Foreign("Future", (value,)) if symbol.definition.asynchronous else value

    def signature(self, function: Function, symbol: Symbol) -> Signature | Unknown:
        definition = symbol.definition
        bound = definition.receiver and isinstance(function.owner, Instance)
        return Signature(symbol, definition.parameters[bound:], open=definition.open)

    def spread(self, unit: Unit, call: Call, signatures: list[Signature]) -> Unknown | None:
        """For an argument that may fill several parameters although nothing marks it."""
        return None

    @abstractmethod
    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        """The ways to make a value of a type."""
