"""The walk that every language shares. A language adds an `on_<node type>` method for each node that tells a fact."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from predispatch.core.patterns import lazy
from predispatch.syntax.damage import disturbs, errors, opens_block
from predispatch.syntax.expressions import (
    Argument,
    Call,
    Expression,
    Form,
    Import,
    Literal,
    Member,
    Name,
    Operation,
    Step,
    last_name,
)
from predispatch.syntax.facts import Definition, Facts, Guard, Pairing, Scope, Sort

if TYPE_CHECKING:
    from tree_sitter import Node

# The name of the type that is put around a fragment of members.
WRAPPER = "__fragment__"
# How a comment in a plan says that code is left out.
ELISION = lazy(
    r"\.\.\.|…|\b(?:existing|unchanged|omitted|rest of|remaining|as before|same as|etc|other|keep|previous)\b", re.I
)
_EXPECTED_ERROR = lazy(r"@ts-(?:expect-error|ignore)|(?:type|pyright|ty): *ignore|pylint: *disable")
_UNCHECKED = lazy(r"mypy: *ignore-errors|@ts-nocheck")


def line_of(node: "Node") -> int:
    return node.start_point[0] + 1


def end_of(node: "Node") -> int:
    return node.end_point[0] + 1


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def parts(node: "Node | None") -> "list[Node]":
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def first(node: "Node | None") -> "Node | None":
    return next(iter(parts(node)), None)


def has(node: "Node", kind: str) -> bool:
    return any(child.type == kind for child in node.children)


@dataclass
class Frame:
    """What is gathered inside one function."""

    end_line: int
    calls: list[Call] = field(default_factory=list)
    returns: list[Expression] = field(default_factory=list)


class Reader:
    language: ClassVar[str]
    # What to put around a fragment that does not parse as it stands. Each opening stays on the first line.
    wrappers: ClassVar[tuple[tuple[str, str], ...]] = ()
    _handlers: ClassVar[dict[str, Callable[[Any, "Node"], Expression]]]

    def __init_subclass__(cls) -> None:
        cls._handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}

    def __init__(self, *, bodies: bool, snippet: bool) -> None:
        self.bodies = bodies
        self.snippet = snippet
        self.scope = 0
        self.scopes = [Scope(None, Sort.MODULE)]
        self.frame = Frame(2**31)
        self.definitions: list[Definition] = []
        self.imports: list[Import] = []
        self.uses: list[Member | Call] = []
        self.keyed: list[Member] = []
        self.exports: dict[str, tuple[Definition, ...]] = {}
        self.loose: list[Definition] = []
        self.guards: list[Guard] = []
        self.open: dict[int, tuple[str, ...]] = {}
        self.package = ""
        self.passed: dict[int, Expression] = {}
        self.takers: dict[int, tuple[int, ...]] = {}  # which parameters get it, where not just the first
        self.errors: list[Node] = []
        self.intact: set[tuple[int, str]] = set()
        self.pairings: list[Pairing] = []

    @staticmethod
    def prepare(text: str) -> str:
        """A chance to rewrite what the grammar would not look into. Every line keeps its number."""
        return text

    @staticmethod
    def regroup(text: str) -> str:
        """Another try for a snippet that no one wrapper fits. Every line keeps its number."""
        return text

    def read(self, root: "Node") -> Facts:
        self.errors = list(errors(root))
        self.children(root)
        return Facts(
            self.language,
            tuple(self.definitions),
            tuple(self.imports),
            tuple(self.uses),
            tuple(self.scopes),
            self.exports,
            tuple(self.loose),
            tuple(self.guards),
            self.package,
            self.open,
            tuple((line_of(node), end_of(node)) for node in self.errors),
            frozenset(self.intact),
            tuple(self.pairings),
            keyed=tuple(self.keyed),
        )

    def visit(self, node: "Node | None") -> Expression:
        if node is None:
            return None
        handler = self._handlers.get(node.type)
        return handler(self, node) if handler else self.children(node)

    def children(self, node: "Node") -> Expression:
        for child in node.named_children:
            self.visit(child)
        return None

    def field(self, node: "Node", name: str) -> Expression:
        return self.visit(node.child_by_field_name(name))

    def inner(self, node: "Node") -> Expression:
        """For brackets and the like, which change nothing."""
        values = [self.visit(child) for child in parts(node)]
        return values[-1] if values else None

    def block(self, node: "Node") -> Expression:
        with self.inside(None):
            return self.children(node)

    def skip(self, node: "Node") -> Expression:
        return None

    def name(self, node: "Node") -> Expression:
        return Name(text_of(node), line_of(node), self.scope, node.start_byte)

    def literal(self, node: "Node") -> Expression:
        return Literal(text_of(node))

    def signed(self, node: "Node") -> Expression:
        operand, text = self.inner(node), text_of(node)
        return Literal(text) if isinstance(operand, Literal) and text.startswith("-") else None

    def on_comment(self, node: "Node") -> Expression:
        if found := _EXPECTED_ERROR.search(text_of(node)):
            line = line_of(node) + found[0].startswith("@")
            self.guards.append(Guard(line, line))
        elif _UNCHECKED.search(text_of(node)):
            self.guards.append(Guard(1, 2**31))
        return None

    @contextmanager
    def inside(self, sort: Sort | None, name: str = "") -> Iterator[int]:
        outer, self.scope = self.scope, len(self.scopes)
        self.scopes.append(Scope(outer, sort, name))
        yield self.scope
        self.scope = outer

    @contextmanager
    def function(self, node: "Node", name: str = "") -> Iterator[Frame]:
        outer, self.frame = self.frame, Frame(end_of(node))
        with self.inside(Sort.FUNCTION, name):
            yield self.frame
        if not name:
            outer.calls += self.frame.calls
        self.frame = outer

    def bind(self, definition: Definition, scope: int | None = None) -> Definition:
        scope = self.scope if scope is None else scope
        self.scopes[scope].names.setdefault(definition.name, []).append(definition)
        if scope == 0 and definition.sort is not Sort.IMPORT:
            self.definitions.append(definition)
        return definition

    def bind_name(self, node: "Node", sort: Sort = Sort.VARIABLE, **details: Any) -> Definition:
        return self.bind(Definition(text_of(node), sort, line_of(node), end_of(node.parent or node), **details))

    def bind_import(self, name: str, imported: Import, public: bool = True) -> None:
        self.bind(Definition(name, Sort.IMPORT, imported.line, imported.line, value=imported, public=public))

    def bound(self, scope: int) -> tuple[Definition, ...]:
        found = (each for named in self.scopes[scope].names.values() for each in named)
        return tuple(sorted((each for each in found if each.sort is not Sort.IMPORT), key=lambda each: each.line))

    def imported(self, module: str, name: str | None, node: "Node") -> Import:
        self.imports.append(Import(module, name, line_of(node), self.scope))
        self.vouch(node.parent, line_of(node), name or module)
        if name == "*":
            self.scopes[self.scope].stars.append(self.imports[-1])
        return self.imports[-1]

    def member(self, owner: Expression, name: "Node | None", **details: Any) -> Expression:
        if name is None or name.is_missing:
            return None
        self.uses.append(Member(owner, text_of(name), line_of(name), **details))
        self.vouch(name.parent, line_of(name), text_of(name))
        return self.uses[-1]

    def call(
        self, callee: Expression, arguments: list[Argument], node: "Node", form: Form = Form.CALL, spread: bool = False
    ) -> Call:
        """`node` is the list of arguments."""
        line = callee.line if isinstance(callee, Name | Member) else line_of(node)
        only_a_comment = self.snippet and not arguments and node.named_child_count > 0 and not parts(node)
        call = Call(callee, tuple(arguments), line, form, spread or only_a_comment or self.elided(node))
        self.uses.append(call)
        self.frame.calls.append(call)
        if self.errors and not opens_block(node):
            for at, name in ((line, last_name(callee)), *((each.line, each.name) for each in arguments)):
                self.vouch(node.parent, at, name or "")
        return call

    def opening(self, operation: Operation, operand: Expression) -> Step:
        if isinstance(operand, Call):
            operand.opened = operation
        return Step(operation, operand)

    def compare(self, left: Expression, right: Expression, line: int = 0) -> None:
        target, value = (right, left) if isinstance(left, Literal) else (left, right)
        if self.snippet and isinstance(target, Name | Member) and isinstance(value, Literal) and value.string:
            self.pairings.append(Pairing(target, value, line or target.line, compared=True))

    def store(self, target: Expression, value: Expression) -> None:
        if self.snippet and isinstance(target, Member) and value is not None:
            self.pairings.append(Pairing(target, value, target.line))

    def vouch(self, node: "Node | None", line: int, name: str) -> None:
        """Note a use that stands clear of every error."""
        if self.snippet and self.errors and node and not any(disturbs(each, node) for each in self.errors):
            self.intact.add((line, name))

    def elided(self, node: "Node | None") -> bool:
        """Whether a list of arguments, parameters or members shows only a part of itself."""
        if node is None:
            return False
        if node.has_error:
            return True
        comments = (child for child in node.named_children if child.is_extra)
        return self.snippet and any(ELISION.search(text_of(comment)) for comment in comments)

    def pass_items(self, container: Expression, callback: "Node | None", places: tuple[int, ...] = (0,)) -> None:
        """The callback's parameters in these places are each an item of the container."""
        if callback is not None:
            self.takers[callback.id] = places
            self.passed[callback.id] = Step(Operation.PASSED, container)

    def leave_open(self, scope: int, maker: str) -> None:
        self.open[scope] = (*self.open.get(scope, ()), maker)

    def narrow(self, subject: Expression, node: "Node") -> None:
        """From here on, the value may be of a narrower type than it was declared with."""
        if isinstance(subject, Name | Member):
            self.guards.append(Guard(line_of(node), self.frame.end_line, subject.name))

    def guard(self, node: "Node", name: str | None = None) -> None:
        self.guards.append(Guard(line_of(node), end_of(node), name))
