"""Expressions and types, cut down to what tells where a value comes from. Whatever tells nothing is None.

They compare by identity, so that a long chain is cheap to use as a key. Nothing changes one once it is made.
They are not frozen only because that makes them several times dearer to build, and to load from the cache.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from predispatch.syntax.facts import Definition

# A field, and the strings that it is known to be one of.
Tag: TypeAlias = tuple[str, tuple[str, ...]]


@dataclass(slots=True, eq=False)
class Name:
    name: str
    line: int
    scope: int  # an index into `Facts.scopes`
    at: int  # the offset in the file, which decides between two bindings of one name


@dataclass(slots=True, eq=False)
class Member:
    owner: "Expression"
    name: str
    line: int
    static: bool = False  # the owner can only be a module or a type, as in `a::b`
    stored: bool = False  # assigned to, not read
    called: bool = False
    tags: tuple[Tag, ...] = ()  # what tests around it tell of its owner


@dataclass(slots=True, eq=False)
class Argument:
    name: str | None
    value: "Expression"
    line: int


class Form(StrEnum):
    CALL = "call"
    NEW = "new"
    RECORD = "record"  # a struct literal, or a pattern of that shape
    ELEMENT = "element"  # JSX, whose one argument is the object of its attributes


@dataclass(slots=True, eq=False)
class Call:
    callee: "Expression"
    arguments: tuple[Argument, ...]
    line: int
    form: Form = Form.CALL
    open: bool = False  # has more arguments than it shows: spread, or left out with "..."
    targets: int = 0  # how many names its results are assigned to, where the number must agree
    opened: "Operation | None" = None  # the `await` or `?` that stands right on it, outside TypeScript


@dataclass(slots=True, eq=False)
class Import:
    module: str  # as written: `..a.b`, `./a`, `example.org/a`, `crate::a`
    name: str | None  # None for the module itself, and "*" for all that is in it
    line: int
    scope: int = 0


@dataclass(slots=True, eq=False)
class Literal:
    text: str  # as written, quotes included
    string: str | None = None  # a plain string's content, with its escapes as written


class Operation(StrEnum):
    AWAIT = "await"
    UNWRAP = "unwrap"  # Rust's `?`, or the inside of a `Some` or `Ok` pattern
    ITEM = "item"  # `a[i]`
    EACH = "each"  # a loop's variable
    PASSED = "passed"  # what `map` and its like give to their callback
    OPERATOR = "operator"  # such as `a / b`, of its left side
    ENTER = "enter"  # `with a as b`
    PART = "part"  # one of several results, or one place of a tuple
    INSTANCE = "instance"  # a value of the type given, as after a cast
    TYPE_OF = "type of"
    PARSED = "parsed"  # the data that a schema accepts


@dataclass(slots=True, eq=False)
class Step:
    operation: Operation
    operand: "Expression"
    index: int = 0


@dataclass(slots=True, eq=False)
class Generic:
    """A type with arguments. One with no name of its own, such as `[]T`, is a "list", a "dict" or a "tuple"."""

    base: "Expression | str"
    arguments: tuple["Expression", ...]


@dataclass(slots=True, eq=False)
class Choice:
    """One of several: a union type, or the arms of a conditional."""

    options: tuple["Expression", ...]


@dataclass(slots=True, eq=False)
class Inline:
    """A function, object or type that is written in place."""

    definition: "Definition"
    instance: bool = False  # an object literal, rather than a type


@dataclass(slots=True, eq=False)
class Enclosing:
    """The class around a fragment, which the fragment does not show."""

    method: str = ""


Expression: TypeAlias = Name | Member | Call | Import | Literal | Step | Generic | Choice | Inline | Enclosing | None


def dotted(expression: Expression) -> str:
    """`a.b.c` for a chain of names, or for a call of one. What has no name is left out."""
    match expression:
        case Name():
            return expression.name
        case Member():
            return f"{dotted(expression.owner)}.{expression.name}".lstrip(".")
        case Call():
            return dotted(expression.callee)
        case Generic() if not isinstance(expression.base, str):
            return dotted(expression.base)
    return ""


def last_name(expression: Expression) -> str:
    return dotted(expression).rpartition(".")[2]
