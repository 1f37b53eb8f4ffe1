"""What a file of code says, in terms that all languages share. Like expressions, facts are never changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from predispatch.core.records import frozen
from predispatch.syntax.expressions import Call, Expression, Import, Literal, Member, Name, last_name


class Sort(StrEnum):
    FUNCTION = "function"
    CLASS = "class"  # or a struct
    INTERFACE = "interface"  # or a trait
    ENUM = "enum"
    VARIANT = "variant"
    ALIAS = "type alias"
    VARIABLE = "variable"  # or a constant
    FIELD = "field"
    PARAMETER = "parameter"
    TYPE_PARAMETER = "type parameter"
    IMPORT = "import"
    MODULE = "module"
    # Members for the type of this name, declared apart from it: a Go method or a Rust `impl`.
    EXTENSION = "extension"


TYPES = frozenset({Sort.CLASS, Sort.INTERFACE, Sort.ENUM})


class Passing(StrEnum):
    POSITION = "by position"
    EITHER = "by position or name"
    NAME = "by name"
    REST = "any more by position"
    NAMED_REST = "any more by name"


ANY_MORE = (Passing.REST, Passing.NAMED_REST)


@frozen(slots=True)
class Parameter:
    name: str
    passing: Passing = Passing.POSITION
    optional: bool = False
    type: Expression = None


@dataclass(slots=True, eq=False)
class Definition:
    name: str
    sort: Sort
    line: int  # of its name
    end_line: int
    type: Expression = None  # the annotation; a function's result; what an alias or an extension stands for
    value: Expression = None  # what is assigned or imported; what a function returns
    parameters: tuple[Parameter, ...] = ()
    members: tuple["Definition", ...] = ()
    bases: tuple[Expression, ...] = ()  # also embedded types, and the trait of an `impl`
    implements: tuple[Expression, ...] = ()  # what a TypeScript class must have the members of
    generics: tuple[Parameter, ...] = ()  # the type parameters of a Rust type, without its lifetimes
    decorators: tuple[Expression, ...] = ()  # also derives, attributes, and a Python class's keywords as a call
    calls: tuple[Call, ...] = ()  # of a function, in the order that they run, without those of named inner functions
    body: int | None = None  # the scope inside it
    at: int = 0  # the offset from which a local is in scope; 0 if that is everywhere
    annotated: bool = False  # `type` may still be None, for a type that tells nothing
    public: bool = True
    heritable: bool = False  # not public, but seen by subclasses
    static: bool = False  # so marked in a TypeScript class
    abstract: bool = False  # so marked in TypeScript, or a trait's method with no body
    receiver: bool = False  # the first parameter is `self`
    asynchronous: bool = False
    assigned: bool = False  # bound by `self.x = ...`, or again by `x = ...`, rather than declared
    optional: bool = False  # has a default
    open: bool = False  # has members or parameters that are not listed

    @property
    def marks(self) -> set[str]:
        """The last name of each decorator."""
        return {last_name(each) for each in self.decorators}

    @property
    def literal(self) -> Literal | None:
        """A constant's value."""
        return self.value if isinstance(self.value, Literal) and self.sort is not Sort.FUNCTION else None


@dataclass(slots=True, eq=False)
class Scope:
    parent: int | None
    sort: Sort | None  # MODULE, CLASS, FUNCTION, or None for a block
    name: str = ""
    names: dict[str, list[Definition]] = field(default_factory=dict)
    stars: list[Import] = field(default_factory=list)


# As a guard's name: the fields that any constructor is given.
FIELDS = "<fields>"


@frozen(slots=True)
class Guard:
    """Lines where the code expects that something may be missing: anything, or a member of the value `name`."""

    line: int
    end_line: int
    name: str | None = None


@dataclass(slots=True, eq=False)
class Pairing:
    """A value that is assigned to something, or a string that it is compared with."""

    target: Name | Member
    value: Expression
    line: int
    compared: bool = False


@dataclass(slots=True, eq=False)
class Facts:
    """Lines count from 1, in the file or the snippet."""

    language: str  # "python", "typescript" (JavaScript too), "go" or "rust"
    definitions: tuple[Definition, ...] = ()  # at the top, and without imports
    imports: tuple[Import, ...] = ()
    uses: tuple[Member | Call, ...] = ()
    scopes: tuple[Scope, ...] = (Scope(None, Sort.MODULE),)
    # Each exported name, for a language that has a list of them. "" is for a value that stands for the whole module.
    exports: Mapping[str, tuple[Definition, ...]] = field(default_factory=dict)
    # Members whose class is not shown, in a fragment.
    loose: tuple[Definition, ...] = ()
    guards: tuple[Guard, ...] = ()
    package: str = ""
    # The scopes whose names are not all listed, each with the macros or other code that make some.
    open: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # The first and last line of each stretch that did not parse.
    errors: tuple[tuple[int, int], ...] = ()
    # In code with errors, the line and name of each use that no error touches.
    intact: frozenset[tuple[int, str]] = frozenset()
    pairings: tuple[Pairing, ...] = ()  # only of a snippet
    keyed: tuple[Member, ...] = ()  # each `a["b"]` in a Python snippet

    def walk(self) -> Iterator[tuple[str, Definition]]:
        """Each definition at the top and each member, with its dotted name. A method comes under its type's name."""
        return _walk(self.definitions, "")

    def guarded(self, line: int, name: str | None = None) -> bool:
        return any(guard.line <= line <= guard.end_line and guard.name in (None, name) for guard in self.guards)


def _walk(definitions: tuple[Definition, ...], prefix: str) -> Iterator[tuple[str, Definition]]:
    for definition in definitions:
        if definition.sort is not Sort.EXTENSION:
            yield prefix + definition.name, definition
        yield from _walk(definition.members, f"{prefix}{definition.name}.")
