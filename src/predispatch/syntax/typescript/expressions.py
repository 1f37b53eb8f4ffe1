"""The expressions of TypeScript and JavaScript."""

from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.syntax.expressions import (
    Argument,
    Call,
    Choice,
    Expression,
    Form,
    Generic,
    Inline,
    Literal,
    Member,
    Operation,
    Step,
    dotted,
    last_name,
)
from predispatch.syntax.facts import Definition, Guard, Sort
from predispatch.syntax.reader import Reader, end_of, first, has, line_of, parts, text_of
from predispatch.syntax.typescript.types import TypeScriptTypes

if TYPE_CHECKING:
    from tree_sitter import Node

_NARROWS = lazy(r"_?(?:is|has|assert|ensure|can)(?:[A-Z_]\w*)?|hasOwn")
_LOADS = ("require", "vi.importActual", "jest.requireActual")
_ON_EACH = words("map flatMap filter find findLast findIndex forEach some every sort toSorted then reduce")
# Which of a callback's parameters are items, where that is not just the first.
_TAKERS = {"sort": (0, 1), "toSorted": (0, 1), "reduce": (1,)}
# React's functions that hold a value of their type argument, and the container that each gives.
_HOLDERS = {"useState": "tuple", "createContext": "context", "useRef": "ref"}
# Props that React, or a library of styles, lets every element have.
_ANY_ELEMENT = words("key ref children css tw")
_SCHEMAS = ("z.object", "z.strictObject")


def _describe_data(shape: Expression) -> None:
    """The keys of a zod schema are those of the data that it accepts."""
    for each in shape.definition.members if isinstance(shape, Inline) else ():
        each.value = Step(Operation.PARSED, each.value)


class TypeScriptExpressions(TypeScriptTypes):
    on_parenthesized_expression = on_non_null_expression = Reader.inner
    on_unary_expression = Reader.signed
    on_statement_block = on_for_statement = on_switch_body = Reader.block

    def on_member_expression(self, node: "Node", called: bool = False, stored: bool = False) -> Expression:
        owner, name = self.field(node, "object"), node.child_by_field_name("property")
        if has(node, "satisfies_expression") or has(node, "as_expression"):
            return None  # the grammar cuts the type short in `a as b.c.D`
        return self.member(owner, name, called=called, stored=stored)

    def on_subscript_expression(self, node: "Node") -> Expression:
        self.field(node, "index")
        return Step(Operation.ITEM, self.field(node, "object"))

    def on_call_expression(self, node: "Node") -> Expression:
        function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if function is None or listed is None or listed.type != "arguments":
            return self.children(node)
        method = function.type == "member_expression"
        callee = self.on_member_expression(function, called=True) if method else self.visit(function)
        if isinstance(callee, Member) and callee.name in _ON_EACH:
            self.pass_items(callee.owner, first(listed), _TAKERS.get(callee.name, (0,)))
        arguments, name = self.arguments(listed), last_name(callee)
        subject = arguments[0].value if arguments else None
        if isinstance(subject, Literal) and subject.string and (function.type == "import" or dotted(callee) in _LOADS):
            return self.imported(subject.string, None, first(listed) or node)
        if _NARROWS.fullmatch(name):
            self.narrow(subject, node)
        elif name == "toBeUndefined" or has(node, "?.") or has(node, "optional_chain"):
            self.guards.append(Guard(line_of(node), line_of(listed)))
        elif dotted(callee) in _SCHEMAS or (name == "extend" and "schema" in dotted(callee).lower()):
            _describe_data(subject)
        call = self.call(callee, arguments, listed, spread=has(listed, "spread_element"))
        if name in _HOLDERS and (kind := first(node.child_by_field_name("type_arguments"))):
            return Step(Operation.INSTANCE, Generic(_HOLDERS[name], (self.visit(kind),)))
        return call

    def on_new_expression(self, node: "Node") -> Expression:
        callee, listed = self.field(node, "constructor"), node.child_by_field_name("arguments")
        spread = listed is not None and has(listed, "spread_element")
        call = self.call(callee, self.arguments(listed), listed or node, Form.NEW, spread)
        kinds = parts(node.child_by_field_name("type_arguments"))
        return Step(Operation.INSTANCE, Generic(callee, tuple(self.visit(each) for each in kinds))) if kinds else call

    def arguments(self, node: "Node | None") -> list[Argument]:
        every = [(each, self.visit(each)) for each in parts(node)]
        return [Argument(None, value, line_of(each)) for each, value in every if each.type != "spread_element"]

    def on_expression_statement(self, node: "Node") -> None:
        """A bare call, such as a whole suite of tests, tells nothing of a file's interface."""
        if self.bodies or not (has(node, "call_expression") or has(node, "await_expression")):
            self.children(node)

    def on_await_expression(self, node: "Node") -> Expression:
        return Step(Operation.AWAIT, self.inner(node))

    def on_as_expression(self, node: "Node") -> Expression:
        value, *kind = [self.visit(each) for each in parts(node)]
        return Step(Operation.INSTANCE, kind[0]) if kind else value  # `as const` has no type

    def on_satisfies_expression(self, node: "Node") -> Expression:
        return self.visit(first(node))

    def on_ternary_expression(self, node: "Node") -> Expression:
        self.field(node, "condition")
        return Choice((self.field(node, "consequence"), self.field(node, "alternative")))

    def on_binary_expression(self, node: "Node") -> Expression:
        left, right = self.field(node, "left"), self.field(node, "right")
        operator = text_of(node.child_by_field_name("operator"))
        if operator in ("instanceof", "in"):
            self.narrow(right if operator == "in" else left, node)
        elif operator in ("===", "!==", "==", "!="):
            self.compare(left, right)
        return Choice((left, right)) if operator in ("??", "||") else None

    def on_switch_statement(self, node: "Node") -> None:
        subject, body = self.field(node, "value"), node.child_by_field_name("body")
        for case in parts(body):
            if (value := case.child_by_field_name("value")) and value.type == "string":
                self.compare(subject, self.visit(value), line_of(value))
        self.visit(body)

    def on_array(self, node: "Node") -> Expression:
        items = tuple(self.visit(each) for each in parts(node))
        return Generic("list", (Choice(items),) if items else ())

    def on_spread_element(self, node: "Node") -> Expression:
        spread = self.inner(node)
        return Step(Operation.EACH, spread) if node.parent and node.parent.type == "array" else None

    def on_object(self, node: "Node") -> Expression:
        shape, last = self.shape(node, Sort.INTERFACE), node.named_children[-1:]
        # A comment that ends it, and is not about the line that it is on, stands for more.
        for comment in (each for each in last if self.snippet and each.type == "comment"):
            shape.open |= text_of(comment)[1] == "*" or all(each.end_line < line_of(comment) for each in shape.members)
        return Inline(shape, instance=True)

    def on_arrow_function(self, node: "Node") -> Expression:
        with self.inside(None):
            if name := node.child_by_field_name("name"):
                self.bind_name(name)
            return Inline(self.signature(node, ""))

    on_function_expression = on_generator_function = on_arrow_function

    def on_return_statement(self, node: "Node") -> None:
        if parts(node):
            self.frame.returns.append(self.inner(node))

    def on_jsx_opening_element(self, node: "Node") -> None:
        name, line = node.child_by_field_name("name"), line_of(node)
        component, props, partial = self.visit(name), [], self.elided(node)
        for each in node.children_by_field_name("attribute"):
            values = [self.visit(part) for part in parts(each)]
            partial |= each.type != "jsx_attribute"
            if each.type == "jsx_attribute" and (key := text_of(first(each))) not in _ANY_ELEMENT:
                value = values[-1] if len(values) > 1 else Literal("true")
                props.append(Definition(key, Sort.FIELD, line_of(each), end_of(each), value=value))
        # With no attribute at all, a plan only says which component goes there.
        if props and text_of(name)[:1].isupper():
            shape = Definition("", Sort.INTERFACE, line, end_of(node), members=tuple(props), open=partial)
            self.uses.append(Call(component, (Argument(None, Inline(shape, True), line),), line, Form.ELEMENT))

    on_jsx_self_closing_element = on_jsx_opening_element
    on_jsx_expression = Reader.inner

    def on_jsx_closing_element(self, node: "Node") -> None:
        """It only repeats the opening one."""
