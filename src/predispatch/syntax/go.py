"""Facts from Go."""

from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.syntax.expressions import (
    Argument,
    Call,
    Expression,
    Form,
    Generic,
    Inline,
    Literal,
    Operation,
    Step,
    dotted,
    last_name,
)
from predispatch.syntax.facts import Definition, Parameter, Passing, Sort
from predispatch.syntax.reader import WRAPPER, Reader, end_of, first, line_of, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def _count_targets(values: list[Expression], names: "list[Node]") -> None:
    if len(values) == 1 and isinstance(values[0], Call) and values[0].form is Form.CALL:
        values[0].targets = len(names)


class GoReader(Reader):
    language = "go"
    wrappers = (
        (f"type {WRAPPER} struct {{", "\n}"),
        (f"type {WRAPPER} interface {{", "\n}"),
        ("func _() { switch {", "\n}}"),
        ("var _ = _{", "\n}"),
        ("import (", "\n)"),
    )

    on_identifier = on_type_identifier = on_package_identifier = Reader.name
    on_int_literal = on_float_literal = on_true = on_false = on_nil = Reader.literal
    on_parenthesized_expression = on_parenthesized_type = on_pointer_type = on_literal_element = Reader.inner
    on_type_elem = Reader.inner
    on_block = on_if_statement = on_for_statement = on_expression_switch_statement = Reader.block
    on_expression_case = on_default_case = on_communication_case = Reader.block

    def on_package_clause(self, node: "Node") -> None:
        self.package = text_of(first(node))

    def on_import_spec(self, node: "Node") -> None:
        module, alias = text_of(node.child_by_field_name("path"))[1:-1], text_of(node.child_by_field_name("name"))
        imported = self.imported(module, "*" if alias == "." else None, node)
        if alias not in (".", "_"):
            *_, before, last = ("", *module.split("/"))
            self.bind_import(
                alias or (before if last[:1] == "v" and last[1:].isdigit() else last.partition(".")[0]), imported
            )

    # Types.

    def on_type_spec(self, node: "Node") -> None:
        name = node.child_by_field_name("name") or node
        with self.inside(None):
            self.field(node, "type_parameters")
            kind = self.field(node, "type")
        lines = line_of(name), end_of(node)
        if isinstance(kind, Inline) and kind.definition.sort is not Sort.FUNCTION:
            definition = replace(kind.definition, name=text_of(name), line=lines[0])
        else:
            definition = Definition(
                text_of(name), Sort.ALIAS if node.type == "type_alias" else Sort.CLASS, *lines, kind
            )
        if definition.name == WRAPPER:
            self.loose += definition.members
        else:
            self.bind(definition)

    on_type_alias = on_type_spec

    def on_type_parameter_declaration(self, node: "Node") -> None:
        for name in node.children_by_field_name("name"):
            self.bind_name(name, Sort.TYPE_PARAMETER)

    def on_struct_type(self, node: "Node") -> Expression:
        members, bases = [], []
        for child in parts(first(node)):
            kind, names = self.field(child, "type"), [text_of(each) for each in child.children_by_field_name("name")]
            bases += [] if names else [kind]
            for name in names or [last_name(kind)]:
                members.append(Definition(name, Sort.FIELD, line_of(child), end_of(child), kind, annotated=True))
        lines, partial = (line_of(node), end_of(node)), self.elided(first(node))
        return Inline(Definition("", Sort.CLASS, *lines, members=tuple(members), bases=tuple(bases), open=partial))

    def on_interface_type(self, node: "Node") -> Expression:
        members = tuple(self.signature(each) for each in parts(node) if each.type == "method_elem")
        bases = tuple(self.visit(each) for each in parts(node) if each.type == "type_elem")
        lines = line_of(node), end_of(node)
        return Inline(Definition("", Sort.INTERFACE, *lines, members=members, bases=bases, open=self.elided(node)))

    def on_qualified_type(self, node: "Node") -> Expression:
        return self.member(self.field(node, "package"), node.child_by_field_name("name"), static=True)

    def on_generic_type(self, node: "Node") -> Expression:
        self.field(node, "type_arguments")
        return self.field(node, "type")

    def on_slice_type(self, node: "Node") -> Expression:
        return Generic("list", (self.field(node, "element"),))

    on_array_type = on_implicit_length_array_type = on_slice_type

    def on_map_type(self, node: "Node") -> Expression:
        return Generic("dict", (self.field(node, "key"), self.field(node, "value")))

    # Functions.

    def on_function_declaration(self, node: "Node") -> None:
        self.bind(self.signature(node))

    def on_method_declaration(self, node: "Node") -> None:
        method = self.signature(node)
        if method.receiver:
            owner, lines = method.parameters[0].type, (method.line, method.end_line)
            self.definitions.append(Definition(dotted(owner), Sort.EXTENSION, *lines, owner, members=(method,)))

    def on_func_literal(self, node: "Node") -> Expression:
        return Inline(self.signature(node))

    on_function_type = on_func_literal

    def signature(self, node: "Node") -> Definition:
        name, listed = text_of(node.child_by_field_name("name")), node.child_by_field_name("parameters")
        with self.function(node, name) as frame:
            self.field(node, "type_parameters")
            receiver, result = self.parameters(node.child_by_field_name("receiver")), node.child_by_field_name("result")
            parameters = receiver + self.parameters(listed)
            if result is not None and result.type == "parameter_list":
                kinds = tuple(each.type for each in self.parameters(result))
                returns = kinds[0] if len(kinds) == 1 else Generic("tuple", kinds)
            else:
                returns = self.visit(result)
            if self.bodies:
                self.field(node, "body")
        return Definition(
            name,
            Sort.FUNCTION,
            line_of(node),
            end_of(node),
            returns,
            parameters=parameters,
            calls=tuple(frame.calls),
            annotated=True,
            receiver=bool(receiver),
            open=self.elided(listed),
        )

    def parameters(self, node: "Node | None") -> tuple[Parameter, ...]:
        found = []
        for child in parts(node):
            kind, rest = self.field(child, "type"), child.type == "variadic_parameter_declaration"
            names = child.children_by_field_name("name")
            for name in names:
                self.bind_name(name, Sort.PARAMETER, type=Generic("list", (kind,)) if rest else kind, annotated=True)
            passing = Passing.REST if rest else Passing.POSITION
            found += [Parameter(name, passing, rest, kind) for name in [text_of(each) for each in names] or ["_"]]
        return tuple(found)

    # Bindings.

    def on_var_spec(self, node: "Node") -> None:
        names = [each for each in node.children_by_field_name("name") if each.is_named]
        self.declare(names, parts(node.child_by_field_name("value")), node)

    on_const_spec = on_var_spec

    def on_short_var_declaration(self, node: "Node") -> None:
        right = node.child_by_field_name("right")
        values = parts(right) if right is None or right.type == "expression_list" else [right]
        self.declare(parts(node.child_by_field_name("left")), values, node)

    on_receive_statement = on_short_var_declaration

    def declare(self, names: "list[Node]", given: "list[Node]", node: "Node") -> None:
        kind, values = node.child_by_field_name("type"), [self.visit(each) for each in given]
        _count_targets(values, names)
        if len(values) != len(names):
            whole, call = values[0] if values else None, bool(given) and given[0].type == "call_expression"
            values = [Step(Operation.PART, whole, i) if call else None if i else whole for i in range(len(names))]
        at = node.end_byte if self.scope or node.type == "short_var_declaration" else 0
        annotation = self.visit(kind)
        for name, value in zip(names, values, strict=True):
            # `:=` only assigns to a name that its scope already has.
            if not (self.scope and text_of(name) in self.scopes[self.scope].names):
                self.bind_name(name, type=annotation, value=value, annotated=kind is not None, at=at)

    def on_assignment_statement(self, node: "Node") -> None:
        values = [self.visit(each) for each in parts(node.child_by_field_name("right"))]
        _count_targets(values, parts(node.child_by_field_name("left")))
        self.field(node, "left")

    def on_range_clause(self, node: "Node") -> None:
        each = Step(Operation.ITEM, self.field(node, "right"))
        for index, name in enumerate(parts(node.child_by_field_name("left"))):
            self.bind_name(name, value=each if index else None, at=node.end_byte)

    def on_type_switch_statement(self, node: "Node") -> None:
        alias = first(node.child_by_field_name("alias"))
        with self.inside(None):
            self.field(node, "initializer")
            self.field(node, "value")
            for case in (each for each in parts(node) if each.type in ("type_case", "default_case")):
                kinds = [self.visit(each) for each in case.children_by_field_name("type") if each.is_named]
                with self.inside(None):
                    if alias is not None:
                        self.bind_name(alias, type=kinds[0] if len(kinds) == 1 else None, annotated=True)
                    for statement in parts(case)[len(kinds) :]:
                        self.visit(statement)

    # Expressions.

    def on_interpreted_string_literal(self, node: "Node") -> Expression:
        return Literal(text_of(node), text_of(node)[1:-1])

    on_raw_string_literal = on_interpreted_string_literal

    def on_unary_expression(self, node: "Node") -> Expression:
        return self.inner(node) if node.children[0].type in ("&", "*") else self.signed(node)

    def on_selector_expression(self, node: "Node", called: bool = False) -> Expression:
        return self.member(self.field(node, "operand"), node.child_by_field_name("field"), called=called)

    def on_index_expression(self, node: "Node") -> Expression:
        self.field(node, "index")
        return Step(Operation.ITEM, self.field(node, "operand"))

    def on_type_assertion_expression(self, node: "Node") -> Expression:
        self.field(node, "operand")
        return Step(Operation.INSTANCE, self.field(node, "type"))

    def on_call_expression(self, node: "Node") -> Expression:
        function, listed = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if function is None or listed is None:
            return self.children(node)
        selects = function.type == "selector_expression"
        callee = self.on_selector_expression(function, called=True) if selects else self.visit(function)
        arguments = [Argument(None, self.visit(each), line_of(each)) for each in parts(listed)]
        if text_of(function) in ("new", "make") and arguments:
            return Step(Operation.INSTANCE, arguments[0].value)
        return self.call(callee, arguments, listed)

    def on_composite_literal(self, node: "Node") -> Expression:
        return self.composite(self.field(node, "type"), node.child_by_field_name("body") or node)

    def composite(self, kind: Expression, body: "Node") -> Expression:
        """The elements of a slice or a map may leave their type out."""
        element = kind.arguments[-1] if isinstance(kind, Generic) else None
        arguments = []
        for child in parts(body):
            key = child.child_by_field_name("key")
            inner = first(child.child_by_field_name("value") if key else child)
            value = self.composite(element, inner) if inner and inner.type == "literal_value" else self.visit(inner)
            self.visit(key)
            arguments.append(Argument(text_of(key) or None, value, line_of(child)))
        if kind is None or isinstance(kind, Generic):
            return Step(Operation.INSTANCE, kind)
        return self.call(kind, arguments, body, Form.RECORD)
