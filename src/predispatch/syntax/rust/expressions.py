"""Rust's expressions, types and patterns."""

from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.syntax.expressions import (
    Argument,
    Choice,
    Expression,
    Form,
    Generic,
    Literal,
    Member,
    Operation,
    Step,
    last_name,
)
from predispatch.syntax.facts import Sort
from predispatch.syntax.reader import Reader, first, has, line_of, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# Macros whose arguments are plain expressions. The grammar leaves a macro's arguments unread.
_CALL_MACROS = lazy(r"\b((?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|panic)!(?=\()")
_VEC_MACRO = lazy(r"(?<![\w:])vec!(?=\[)")
_ON_EACH = words(
    "map and_then filter filter_map flat_map find find_map position any all for_each retain is_some_and sort_by "
    "sort_by_key max_by max_by_key min_by min_by_key"
)
_NEVER = Choice(())  # the value of what leaves the block
_PATHS = ("scoped_identifier", "scoped_type_identifier")


class RustExpressions(Reader):
    language = "rust"

    on_identifier = on_type_identifier = on_self = on_crate = on_super = on_primitive_type = Reader.name
    on_integer_literal = on_float_literal = on_boolean_literal = Reader.literal
    on_parenthesized_expression = on_reference_expression = on_reference_type = Reader.inner
    on_dynamic_type = on_abstract_type = Reader.inner
    on_while_expression = Reader.block
    on_line_comment = on_block_comment = on_attribute_item = on_inner_attribute_item = on_lifetime = Reader.skip
    on_label = on_token_tree = Reader.skip

    @staticmethod
    def prepare(text: str) -> str:
        return _VEC_MACRO.sub("    ", _CALL_MACROS.sub(r"\1_", text))

    # Types and paths.

    def on_scoped_identifier(self, node: "Node") -> Expression:
        path, name = node.child_by_field_name("path"), node.child_by_field_name("name")
        return self.member(self.visit(path), name, static=True) if path else self.visit(name)

    on_scoped_type_identifier = on_scoped_identifier

    def on_generic_type(self, node: "Node") -> Expression:
        arguments = (each for each in parts(node.child_by_field_name("type_arguments")) if each.type != "lifetime")
        return Generic(self.field(node, "type"), tuple(self.visit(each) for each in arguments))

    on_generic_type_with_turbofish = on_generic_type

    def on_array_type(self, node: "Node") -> Expression:
        return Generic("list", (self.field(node, "element"),))

    def on_tuple_type(self, node: "Node") -> Expression:
        return Generic("tuple", tuple(self.visit(each) for each in parts(node)))

    def on_type_parameters(self, node: "Node") -> None:
        for child in parts(node):
            if child.type != "lifetime_parameter" and (name := child.child_by_field_name("name")):
                self.bind_name(name, Sort.TYPE_PARAMETER)

    # Expressions.

    def on_string_literal(self, node: "Node") -> Expression:
        return Literal(text_of(node), "".join(text_of(each) for each in parts(node)))

    on_raw_string_literal = on_string_literal

    def on_unary_expression(self, node: "Node") -> Expression:
        return self.inner(node) if has(node, "*") else self.signed(node)

    def on_field_expression(self, node: "Node", called: bool = False) -> Expression:
        owner, name = self.field(node, "value"), node.child_by_field_name("field")
        if name is not None and name.type == "integer_literal":
            return Step(Operation.PART, owner, int(text_of(name))) if text_of(name).isdecimal() else None
        return self.member(owner, name, called=called)

    def on_call_expression(self, node: "Node") -> Expression:
        function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if function is not None and function.type == "generic_function":
            function = function.child_by_field_name("function")
        if function is None or listed is None:
            return self.children(node)
        method = function.type == "field_expression"
        callee = self.on_field_expression(function, called=True) if method else self.visit(function)
        given = [each for each in parts(listed) if each.type != "attribute_item"]
        if method and isinstance(callee, Member) and callee.name in _ON_EACH:
            self.pass_items(callee.owner, first(listed))
        arguments = [Argument(None, self.visit(each), line_of(each)) for each in given]
        if not method and _was_macro(function):
            return Choice(()) if text_of(function) == "panic_" else Generic("str", ())
        dots = any(text_of(each) in ("..", "...") for each in given)
        return self.call(callee, arguments, listed, spread=dots or has(listed, "attribute_item"))

    def on_struct_expression(self, node: "Node") -> Expression:
        body, arguments = node.child_by_field_name("body") or node, []
        for child in parts(body):
            if child.type == "field_initializer":
                name, value = text_of(child.child_by_field_name("field")), self.field(child, "value")
                arguments.append(Argument(name, value, line_of(child)))
            elif child.type == "shorthand_field_initializer":
                arguments.append(Argument(text_of(parts(child)[-1]), self.inner(child), line_of(child)))
            else:
                self.visit(child)
        return self.call(self.field(node, "name"), arguments, body, Form.RECORD, has(body, "base_field_initializer"))

    def on_await_expression(self, node: "Node") -> Expression:
        return self.opening(Operation.AWAIT, self.inner(node))

    def on_try_expression(self, node: "Node") -> Expression:
        return self.opening(Operation.UNWRAP, self.inner(node))

    def on_index_expression(self, node: "Node") -> Expression:
        owner, *_ = [self.visit(each) for each in parts(node)]
        return owner if has(node, "range_expression") else Step(Operation.ITEM, owner)

    def on_block(self, node: "Node") -> Expression:
        with self.inside(None):
            values = [self.visit(each) for each in parts(node)]
        return values[-1] if values else None

    def on_expression_statement(self, node: "Node") -> Expression:
        value = self.inner(node)
        return value if value is _NEVER or not has(node, ";") else None

    def on_return_expression(self, node: "Node") -> Expression:
        self.children(node)
        return _NEVER

    on_break_expression = on_continue_expression = on_return_expression

    # Bindings.

    def on_let_declaration(self, node: "Node") -> None:
        value, kind = self.field(node, "value"), node.child_by_field_name("type")
        self.field(node, "alternative")
        annotation = Step(Operation.INSTANCE, self.visit(kind))
        value = annotation if kind and text_of(kind) != "Vec<_>" else value
        self.pattern(node.child_by_field_name("pattern"), value, node.end_byte)

    on_let_condition = on_let_declaration

    def on_if_expression(self, node: "Node") -> None:
        with self.inside(None):
            self.field(node, "condition")
            self.field(node, "consequence")
        self.field(node, "alternative")

    def on_for_expression(self, node: "Node") -> None:
        each = Step(Operation.EACH, self.field(node, "value"))
        with self.inside(None):
            self.pattern(node.child_by_field_name("pattern"), each)
            self.field(node, "body")

    def on_match_expression(self, node: "Node") -> Expression:
        subject, values = self.field(node, "value"), []
        for arm in parts(node.child_by_field_name("body")):
            pattern = arm.child_by_field_name("pattern") or arm
            with self.inside(None):
                self.pattern(first(pattern), subject)
                self.field(pattern, "condition")
                values.append(self.field(arm, "value"))
        return Choice(tuple(values))

    def on_closure_expression(self, node: "Node") -> None:
        with self.function(node):
            for index, child in enumerate(parts(node.child_by_field_name("parameters"))):
                passed = None if index else self.passed.get(node.id)
                kind = Step(Operation.INSTANCE, self.field(child, "type")) if child.type == "parameter" else None
                self.pattern(child.child_by_field_name("pattern") if kind else child, kind or passed)
            self.field(node, "body")

    def pattern(self, node: "Node | None", value: Expression, at: int = 0) -> None:
        if node is None:
            return
        if node.type in ("identifier", "shorthand_field_identifier", "self"):
            if not text_of(node)[:1].isupper():
                self.bind_name(node, value=value, at=at)
        elif node.type in _PATHS:
            self.visit(node)
        elif node.type == "struct_pattern":
            self.struct_pattern(node, at)
        elif node.type in ("tuple_struct_pattern", "tuple_pattern"):
            self.tuple_pattern(node, value, at)
        else:
            for child in parts(node):
                self.pattern(child, None if node.type == "slice_pattern" else value, at)

    def tuple_pattern(self, node: "Node", value: Expression, at: int) -> None:
        named = node.type == "tuple_struct_pattern"
        kind = self.field(node, "type") if named else None
        whole = Step(Operation.INSTANCE, kind) if named else value
        # `_` is not a named node, and still takes a place.
        places = [each for each in node.children[named:] if not each.is_extra and each.type not in ("(", ")", ",")]
        for index, child in enumerate(places):
            if last_name(kind) in ("Some", "Ok"):
                self.pattern(child, Step(Operation.UNWRAP, value), at)
            else:
                shifted = has(node, "remaining_field_pattern")
                self.pattern(child, None if shifted else Step(Operation.PART, whole, index), at)

    def struct_pattern(self, node: "Node", at: int) -> None:
        whole = Step(Operation.INSTANCE, self.field(node, "type"))
        for child in parts(node):
            if child.type == "field_pattern":
                name = child.child_by_field_name("name")
                self.pattern(child.child_by_field_name("pattern") or name, self.member(whole, name), at)


def _was_macro(function: "Node") -> bool:
    name = text_of(function).rpartition(":")[2]
    return name.endswith("_") and bool(_CALL_MACROS.match(name[:-1] + "!("))
