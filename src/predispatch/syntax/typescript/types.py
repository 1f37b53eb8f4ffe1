"""TypeScript's types, and the functions and classes that both types and values are made of."""

from typing import TYPE_CHECKING, Any

from predispatch.syntax.expressions import (
    Choice,
    Expression,
    Generic,
    Inline,
    Literal,
    Member,
    Name,
    Operation,
    Step,
)
from predispatch.syntax.facts import Definition, Parameter, Passing, Sort
from predispatch.syntax.reader import Reader, end_of, first, has, line_of, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

CALLABLE, CONSTRUCTOR = "()", "constructor"  # the members that a call and a `new` use
_METHODS = ("method_definition", "method_signature", "abstract_method_signature", "call_signature")
_FIELDS = ("public_field_definition", "property_signature")
_PROPERTY_MARKS = ("accessibility_modifier", "readonly", "override_modifier")


class TypeScriptTypes(Reader):
    language = "typescript"

    on_identifier = on_type_identifier = on_this = on_super = on_shorthand_property_identifier = Reader.name
    on_number = on_true = on_false = on_null = on_undefined = Reader.literal
    on_type_annotation = on_parenthesized_type = on_literal_type = on_readonly_type = Reader.inner

    def on_string(self, node: "Node") -> Expression:
        if has(node, "template_substitution"):
            self.children(node)
            return Generic("string", ())
        return Literal(text_of(node), text_of(node)[1:-1])

    on_template_string = on_string

    def on_predefined_type(self, node: "Node") -> Expression:
        return None if text_of(node) in ("any", "unknown", "object", "never") else Generic(text_of(node), ())

    def on_this_type(self, node: "Node") -> Expression:
        return Generic("this", ())

    def on_nested_type_identifier(self, node: "Node") -> Expression:
        return self.member(self.field(node, "module"), node.child_by_field_name("name"), static=True)

    def on_generic_type(self, node: "Node") -> Expression:
        arguments = parts(node.child_by_field_name("type_arguments"))
        return Generic(self.field(node, "name"), tuple(self.visit(each) for each in arguments))

    def on_array_type(self, node: "Node") -> Expression:
        return Generic("list", (self.inner(node),))

    def on_tuple_type(self, node: "Node") -> Expression:
        items = tuple(self.visit(each) for each in parts(node))
        return None if has(node, "rest_type") else Generic("tuple", items)

    def on_union_type(self, node: "Node") -> Expression:
        options = tuple(self.visit(each) for each in parts(node))
        return Choice((*options, None) if self.elided(node) else options)

    def on_intersection_type(self, node: "Node") -> Expression:
        bases = tuple(self.visit(each) for each in parts(node))
        return Inline(Definition("", Sort.INTERFACE, line_of(node), end_of(node), bases=bases))

    def on_type_query(self, node: "Node") -> Expression:
        return Step(Operation.TYPE_OF, self.inner(node))

    def on_object_type(self, node: "Node") -> Expression:
        return Inline(self.shape(node, Sort.INTERFACE))

    def on_function_type(self, node: "Node") -> Expression:
        return Inline(self.signature(node, ""))

    def on_type_parameter(self, node: "Node") -> None:
        self.bind_name(node.child_by_field_name("name") or node, Sort.TYPE_PARAMETER)

    # Members.

    def shape(self, body: "Node | None", sort: Sort, node: "Node | None" = None, **details: Any) -> Definition:
        """A class, an interface, an enum or an object, from the list of its members."""
        members: list[Definition] = []
        partial = self.elided(body)
        for child in parts(body):
            name = child.child_by_field_name("name") or child.child_by_field_name("key")
            computed = name is not None and name.type == "computed_property_name"
            partial |= child.type in ("index_signature", "spread_element") or (computed and sort is not Sort.CLASS)
            listed = self.members(child, text_of(name).strip("'\""))
            members += [_restricted(each, child) for each in listed[:1]] + listed[1:] if sort is Sort.CLASS else listed
        node = node or body
        assert node is not None
        title = node.child_by_field_name("name") if node is not body else None
        lines = line_of(title or node), end_of(node)
        return Definition(text_of(title), sort, *lines, members=tuple(members), open=partial, **details)

    def members(self, node: "Node", name: str) -> list[Definition]:
        lines = line_of(node.child_by_field_name("name") or node), end_of(node)
        if node.type in _METHODS:
            return self.method(node, name or CALLABLE)
        if node.type == "construct_signature":
            return [self.signature(node, CONSTRUCTOR)]
        if node.type in ("property_identifier", "shorthand_property_identifier", "string"):
            value = self.name(node) if node.type == "shorthand_property_identifier" else None
            return [Definition(text_of(node).strip("'\""), Sort.FIELD, *lines, value=value)]
        if node.type in (*_FIELDS, "pair", "enum_assignment"):
            kind, value = node.child_by_field_name("type"), self.field(node, "value")
            optional = has(node, "?")
            return [
                Definition(name, Sort.FIELD, *lines, self.visit(kind), value, annotated=bool(kind), optional=optional)
            ]
        self.visit(node)
        return []

    def method(self, node: "Node", name: str) -> list[Definition]:
        method = self.signature(node, name)
        lines = method.line, method.end_line
        if has(node, "get") or has(node, "set"):
            kind = method.type if has(node, "get") else next((each.type for each in method.parameters), None)
            return [Definition(name, Sort.FIELD, *lines, kind, method.value, annotated=kind is not None)]
        listed = [each for each in parts(node.child_by_field_name("parameters")) if not _is_this(each)]
        properties = [
            _restricted(
                Definition(parameter.name, Sort.FIELD, line_of(each), end_of(each), parameter.type, annotated=True),
                each,
            )
            for each, parameter in zip(listed, method.parameters, strict=False)
            if name == CONSTRUCTOR and any(has(each, mark) for mark in _PROPERTY_MARKS)
        ]
        return [method, *properties]

    # Functions.

    def signature(self, node: "Node", name: str) -> Definition:
        listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
        result, single = node.child_by_field_name("return_type"), node.child_by_field_name("parameter")
        with self.function(node, name) as frame:
            self.bind_this(node)
            self.field(node, "type_parameters")
            given = enumerate([single] if single else parts(listed))
            every = [
                self.parameter(each, self.passed.get(node.id) if index in self.takers.get(node.id, (0,)) else None)
                for index, each in given
            ]
            returns = self.visit(result)
            # Without an annotation, the body is what tells the result. A constructor's may add members.
            if body is not None and (self.bodies or result is None):
                value = self.visit(body)
                frame.returns += [] if body.type == "statement_block" else [value]
        return Definition(
            name,
            Sort.FUNCTION,
            line_of(node.child_by_field_name("name") or node),
            end_of(node),
            returns,
            Choice(tuple(frame.returns)),
            tuple(each for each in every if each.name != "this"),
            calls=tuple(frame.calls),
            annotated=result is not None,
            asynchronous=has(node, "async"),
            optional=body is None,
            abstract=node.type == "method_signature" and not has(node, "?") and not _is_in_class(node),
            open=self.elided(listed) or has(node, "*") or (body is not None and _reads_arguments(body)),
        )

    def bind_this(self, node: "Node") -> None:
        """Inside a plain function or an object's method, `this` is whatever the caller makes it."""
        if node.type != "arrow_function" and not _is_in_class(node):
            self.bind(Definition("this", Sort.VARIABLE, line_of(node), line_of(node)))

    def parameter(self, node: "Node", passed: Expression) -> Parameter:
        pattern, kind = node.child_by_field_name("pattern") or node, node.child_by_field_name("type")
        default, annotation, rest = node.child_by_field_name("value"), self.visit(kind), pattern.type == "rest_pattern"
        self.visit(default)
        self.pattern(first(pattern) if rest else pattern, Step(Operation.INSTANCE, annotation) if kind else passed)
        optional = (
            rest or default is not None or node.type == "optional_parameter" or "void" in text_of(kind).split()[:2]
        )
        name = text_of(pattern).lstrip(".") if pattern.type in ("identifier", "rest_pattern", "this") else "{…}"
        return Parameter(name, Passing.REST if rest else Passing.POSITION, optional, annotation)

    def pattern(self, node: "Node | None", value: Expression) -> None:
        if node is None:
            return
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            self.bind_name(node, value=value)
        elif node.type == "object_pattern":
            for child in parts(node):
                self.property_pattern(child, value)
        elif node.type in ("assignment_pattern", "object_assignment_pattern"):
            self.pattern(node.child_by_field_name("left"), Choice((value, self.field(node, "right"))))
        elif node.type in ("array_pattern", "rest_pattern"):
            places = (each for each in node.children if each.type == "," or (each.is_named and not each.is_extra))
            index = 0
            for child in places:
                index += child.type == ","
                self.pattern(child, Step(Operation.PART, value, index) if node.type == "array_pattern" else None)

    def property_pattern(self, node: "Node", owner: Expression) -> None:
        key = node.child_by_field_name("key") or node.child_by_field_name("left") or node
        named = key.type in ("property_identifier", "shorthand_property_identifier_pattern")
        self.pattern(node.child_by_field_name("value") or node, self.member(owner, key) if named else None)


def _restricted(member: Definition, node: "Node") -> Definition:
    word = next((text_of(each) for each in node.children if each.type == "accessibility_modifier"), "public")
    member.public, member.heritable = word == "public", word == "protected"
    member.static, member.abstract = has(node, "static"), has(node, "abstract")
    return member


def _is_in_class(node: "Node") -> bool:
    return node.parent is not None and node.parent.type == "class_body"


def _is_this(node: "Node") -> bool:
    return text_of(node.child_by_field_name("pattern")) == "this"


def _reads_arguments(body: "Node") -> bool:
    text = body.text or b""
    return any(
        each in text for each in (b" arguments[", b"(arguments", b" arguments)", b" arguments.", b"...arguments")
    )


def is_own(expression: Expression) -> bool:
    return isinstance(expression, Member) and isinstance(expression.owner, Name) and expression.owner.name == "this"
