"""The branches in which a tag tells which member of a union a value is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from predispatch.syntax.expressions import Expression, Member, Tag, dotted
from predispatch.syntax.reader import first, parts, text_of
from predispatch.syntax.typescript.expressions import TypeScriptExpressions

if TYPE_CHECKING:
    from tree_sitter import Node

_LEAVES = ("break_statement", "return_statement", "throw_statement", "continue_statement")
# The parts of a node that run only if another part is true.
_TESTS = {"consequence": "condition", "right": "left"}


class TypeScriptNarrowing(TypeScriptExpressions):
    tags: tuple[tuple[str, Tag], ...] = ()  # each with the value that it is of, as written

    def on_member_expression(self, node: "Node", called: bool = False, stored: bool = False) -> Expression:
        found = super().on_member_expression(node, called, stored)
        if self.tags and isinstance(found, Member):
            owner = dotted(found.owner)
            found.tags = tuple(tag for subject, tag in self.tags if subject == owner)
        return found

    def on_if_statement(self, node: "Node") -> None:
        for name in ("condition", "consequence", "alternative"):
            self.field(node, name)

    def field(self, node: "Node", name: str) -> Expression:
        """`test ? a : b` and `test && a` narrow as `if` does."""
        test = node.child_by_field_name(_TESTS[name]) if self.snippet and name in _TESTS else None
        if test is None or (name == "right" and text_of(node.child_by_field_name("operator")) != "&&"):
            return super().field(node, name)
        with self.tagged(list(_tested(test))):
            return super().field(node, name)

    def on_switch_case(self, node: "Node") -> None:
        switch = node.parent and node.parent.parent
        subject = first(switch.child_by_field_name("value")) if switch and self.snippet else None
        with self.tagged(list(_tag(subject, list(_labels(node)))) if subject else []):
            self.children(node)

    @contextmanager
    def tagged(self, tags: list[tuple[str, Tag]]) -> Iterator[None]:
        outer, self.tags = self.tags, (*self.tags, *tags)
        yield
        self.tags = outer


def _tested(test: "Node | None") -> Iterator[tuple[str, Tag]]:
    while test is not None and test.type == "parenthesized_expression":
        test = first(test)
    if test is None or test.type != "binary_expression":
        return
    left, operator, right = map(test.child_by_field_name, ("left", "operator", "right"))
    if text_of(operator) == "&&":
        yield from (*_tested(left), *_tested(right))
    elif text_of(operator) in ("===", "==") and left is not None:
        yield from _tag(left, [right])


def _labels(case: "Node") -> "Iterator[Node | None]":
    """Its own, and those of the cases that fall through to it. `default` has none."""
    yield case.child_by_field_name("value")
    above = case.prev_named_sibling
    while above is not None and not _leaves(above):
        if not above.is_extra:
            yield above.child_by_field_name("value")
        above = above.prev_named_sibling


def _leaves(node: "Node") -> bool:
    inner = parts(node)
    while inner and inner[-1].type == "statement_block":
        inner = parts(inner[-1])
    return bool(inner) and inner[-1].type in _LEAVES


def _tag(subject: "Node", values: "list[Node | None]") -> Iterator[tuple[str, Tag]]:
    if subject.type == "member_expression" and all(each is not None and each.type == "string" for each in values):
        owner, _, name = text_of(subject).replace("?.", ".").rpartition(".")
        yield owner, (name, tuple(text_of(each)[1:-1] for each in values))
