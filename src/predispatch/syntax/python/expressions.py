"""Python's expressions and annotations."""

from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.syntax.expressions import (
    Argument,
    Call,
    Choice,
    Expression,
    Generic,
    Literal,
    Member,
    Name,
    Operation,
    Step,
    dotted,
    last_name,
)
from predispatch.syntax.facts import Sort
from predispatch.syntax.reader import Reader, first, has, line_of, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_QUOTED_TYPE = lazy(r"(?:Optional\[)?([\w.]+)\]?(?: *\| *None)?")
_NARROWS = lazy(r"isinstance|issubclass|hasattr|getattr|callable|type|assertIsInstance|_?is_\w+")
_SPREADS = ("list_splat", "dictionary_splat", "ellipsis")


def _is_read(item: "Node") -> bool:
    return item.parent is not None and item.parent.type == "attribute"


class PythonExpressions(Reader):
    language = "python"

    on_identifier = Reader.name
    on_integer = on_float = on_true = on_false = on_none = Reader.literal
    on_unary_operator = Reader.signed
    on_parenthesized_expression = Reader.inner
    on_future_import_statement = Reader.skip

    def on_string(self, node: "Node") -> Expression:
        if has(node, "interpolation"):
            self.children(node)
            return Generic("str", ())
        return Literal(text_of(node), "".join(text_of(each) for each in node.children[1:-1]))

    def on_concatenated_string(self, node: "Node") -> Expression:
        pieces = [self.visit(each) for each in parts(node)]
        strings = [each.string or "" for each in pieces if isinstance(each, Literal)]
        return Literal(text_of(node), "".join(strings)) if len(strings) == len(pieces) else Generic("str", ())

    def on_attribute(self, node: "Node", called: bool = False) -> Expression:
        found = self.member(self.field(node, "object"), node.child_by_field_name("attribute"), called=called)
        if isinstance(found, Member) and found.name in ("__dict__", "modules"):
            if dotted(found) == "self.__dict__" and not text_of(node.parent).endswith(
                (".pop", ".get", ".items", ".copy")
            ):
                self.open_class()
            elif node.parent and text_of(node.parent).startswith("sys.modules[") and not _is_read(node.parent):
                self.leave_open(0, "sys.modules")
        return found

    def open_class(self) -> None:
        scope: int | None = self.scope
        while scope and self.scopes[scope].sort is not Sort.CLASS:
            scope = self.scopes[scope].parent
        if scope:
            self.leave_open(scope, "setattr")

    def on_call(self, node: "Node") -> Expression:
        function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if function is None or listed is None:
            return self.children(node)
        callee = self.on_attribute(function, called=True) if function.type == "attribute" else self.visit(function)
        given = parts(listed) if listed.type == "argument_list" else [listed]
        arguments = [self.argument(each) for each in given if each.type not in _SPREADS]
        spreads = [self.visit(each) for each in given if each.type in _SPREADS]
        name = last_name(callee)
        if arguments and _NARROWS.fullmatch(name):
            self.narrow(arguments[0].value, node)
        self.dynamic(name, arguments)
        call = self.call(callee, arguments, listed, spread=bool(spreads))
        return Step(Operation.INSTANCE, arguments[0].value) if name == "cast" and len(arguments) == 2 else call

    def dynamic(self, name: str, arguments: list[Argument]) -> None:
        raise NotImplementedError

    def argument(self, node: "Node") -> Argument:
        if node.type == "keyword_argument":
            return Argument(text_of(node.child_by_field_name("name")), self.field(node, "value"), line_of(node))
        return Argument(None, self.visit(node), line_of(node))

    def on_ellipsis(self, node: "Node") -> Expression:
        return Literal("...")

    def on_await(self, node: "Node") -> Expression:
        return self.opening(Operation.AWAIT, self.inner(node))

    def on_subscript(self, node: "Node") -> Expression:
        owner, *given = [self.visit(each) for each in parts(node)]
        key = given[0].string if len(given) == 1 and isinstance(given[0], Literal) else None
        if self.snippet and key and key.isidentifier():
            self.keyed.append(Member(owner, key, line_of(parts(node)[1])))
        return owner if has(node, "slice") else Step(Operation.ITEM, owner)

    def on_binary_operator(self, node: "Node") -> Expression:
        left, _ = self.field(node, "left"), self.field(node, "right")
        return Step(Operation.OPERATOR, left)

    def on_comparison_operator(self, node: "Node") -> None:
        sides = [self.visit(each) for each in parts(node)]
        if len(sides) == 2 and (has(node, "==") or has(node, "!=")):
            self.compare(sides[0], sides[1])

    def on_boolean_operator(self, node: "Node") -> Expression:
        return Choice((self.field(node, "left"), self.field(node, "right")))

    def on_conditional_expression(self, node: "Node") -> Expression:
        return Choice(tuple([self.visit(each) for each in parts(node)][::2]))

    def on_list(self, node: "Node") -> Expression:
        items = tuple(self.visit(each) for each in parts(node))
        return Generic("list", (Choice(items),) if items else ())

    on_set = on_list

    def on_dictionary(self, node: "Node") -> Expression:
        """It is read as `dict(key=value)`, which is how settings are looked up in it."""
        pairs = [(self.field(each, "key"), each) for each in parts(node) if each.type == "pair"]
        values = [(key, self.field(each, "value"), line_of(each)) for key, each in pairs]
        named = tuple(Argument(key.string, value, line) for key, value, line in values if isinstance(key, Literal))
        for spread in (each for each in parts(node) if each.type != "pair"):
            self.visit(spread)
        return Call(Generic("dict", ()), named, line_of(node))

    def on_list_comprehension(self, node: "Node") -> Expression:
        with self.inside(None):
            *_, item = [self.visit(each) for each in (*parts(node)[1:], first(node))]
        return Generic("dict" if node.type == "dictionary_comprehension" else "list", (item,))

    on_set_comprehension = on_dictionary_comprehension = on_generator_expression = on_list_comprehension

    def annotation(self, node: "Node | None") -> Expression:
        if node is None:
            return None
        if node.type == "type":
            return self.annotation(first(node))
        if node.type in ("binary_operator", "union_type"):
            return Choice(tuple(self.annotation(each) for each in parts(node)))
        if node.type in ("subscript", "generic_type"):
            base, *rest = parts(node)
            arguments = parts(rest[0]) if node.type == "generic_type" and rest else rest
            if text_of(base).endswith("Literal"):  # its strings are values, and name no type
                plain = (first(each) if each.type == "type" else each for each in arguments)
                return Generic(self.visit(base), tuple(map(self.visit, plain)))
            return Generic(self.visit(base), tuple(self.annotation(each) for each in arguments))
        value = self.visit(node)
        return self.quoted(value.string, node) if isinstance(value, Literal) and value.string is not None else value

    def quoted(self, text: str, node: "Node") -> Expression:
        if not (found := _QUOTED_TYPE.fullmatch(text)):
            return None
        head, *rest = found[1].split(".")
        expression: Expression = Name(head, line_of(node), self.scope, node.start_byte)
        for name in rest:
            expression = Member(expression, name, line_of(node))
        return expression
