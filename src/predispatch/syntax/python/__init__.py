"""Facts from Python."""

import re
from typing import TYPE_CHECKING

from predispatch.syntax.expressions import (
    Argument,
    Call,
    Choice,
    Enclosing,
    Expression,
    Generic,
    Import,
    Literal,
    Member,
    Name,
    Operation,
    Step,
    last_name,
)
from predispatch.syntax.facts import Definition, Parameter, Passing, Sort
from predispatch.syntax.python.guards import PythonGuards
from predispatch.syntax.reader import end_of, first, has, line_of, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SPLATS = {"list_splat_pattern": Passing.REST, "dictionary_splat_pattern": Passing.NAMED_REST}
_SEQUENCES = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")


class PythonReader(PythonGuards):
    def __init__(self, *, bodies: bool, snippet: bool) -> None:
        super().__init__(bodies=bodies, snippet=snippet)
        self.attributes = self.loose  # where `self.x = ...` is noted
        self.receiver = "self"
        self.shared: dict[tuple[int, str], int] = {}  # the real scope of each `global` and `nonlocal` name

    # Imports.

    def on_import_statement(self, node: "Node") -> None:
        for child in node.children_by_field_name("name"):
            module, alias = _aliased(child)
            imported, top = self.imported(module, None, child), module.partition(".")[0]
            self.bind_import(alias or top, imported if alias else Import(top, None, imported.line))

    def on_import_from_statement(self, node: "Node") -> None:
        module = text_of(node.child_by_field_name("module_name")).replace(" ", "")
        if has(node, "wildcard_import"):
            self.imported(module, "*", node)
        for child in node.children_by_field_name("name"):
            name, alias = _aliased(child)
            self.bind_import(alias or name, self.imported(module, name, child))

    # Definitions.

    def on_decorated_definition(self, node: "Node") -> None:
        decorators = tuple(self.inner(child) for child in parts(node) if child.type == "decorator")
        if inner := node.child_by_field_name("definition"):
            define = self.on_class_definition if inner.type == "class_definition" else self.on_function_definition
            define(inner, decorators)

    def on_class_definition(self, node: "Node", decorators: tuple[Expression, ...] = ()) -> None:
        name, body = text_of(node.child_by_field_name("name")), node.child_by_field_name("body")
        heading = parts(node.child_by_field_name("superclasses"))
        bases = tuple(self.annotation(each) for each in heading if each.type != "keyword_argument")
        if keywords := tuple(self.argument(each) for each in heading if each.type == "keyword_argument"):
            decorators += (Call(Name("class", line_of(node), self.scope, 0), keywords, line_of(node)),)
        outer, self.attributes = self.attributes, []
        with self.inside(Sort.CLASS, name) as scope:
            self.visit(body)
        members, self.attributes = (*self.bound(scope), *self.attributes), outer
        dots = self.snippet and any(text_of(each) == "..." for each in parts(body))
        partial = dots or self.elided(node) or self.elided(body) or scope in self.open
        details = {"members": members, "bases": bases, "decorators": decorators, "body": scope, "open": partial}
        self.bind(Definition(name, Sort.CLASS, line_of(node), end_of(node), **details))  # type: ignore[arg-type]

    def on_function_definition(self, node: "Node", decorators: tuple[Expression, ...] = ()) -> None:
        name, listed = text_of(node.child_by_field_name("name")), node.child_by_field_name("parameters")
        parameters, result = self.parameters(listed), node.child_by_field_name("return_type")
        marks, around = {last_name(each) for each in decorators}, self.scopes[self.scope]
        own = "cls" if "classmethod" in marks else "self"
        loose = self.snippet and self.scope == 0 and bool(parameters) and parameters[0].name == own
        receiver = loose or (around.sort is Sort.CLASS and "staticmethod" not in marks and bool(parameters))
        owner = Enclosing(name) if loose else Name(around.name, line_of(node), around.parent or 0, node.start_byte)
        outer, returns = self.receiver, self.annotation(result)
        with self.function(node, name) as frame:
            self.bind_parameters(parameters[receiver:], node)
            if receiver:
                self.bind_receiver(parameters[0], owner, node, "classmethod" in marks or name == "__new__")
            self.field(node, "body")
            scope = self.scope
        self.receiver = outer
        definition = Definition(
            name,
            Sort.FUNCTION,
            line_of(node),
            end_of(node),
            type=returns,
            value=Choice(tuple(frame.returns)),
            parameters=parameters,
            decorators=decorators,
            calls=tuple(frame.calls),
            body=scope,
            annotated=result is not None,
            receiver=receiver,
            asynchronous=has(node, "async"),
            open=self.elided(listed),
        )
        if loose:
            self.loose.append(definition)
        else:
            self.bind(definition)

    def bind_receiver(self, parameter: Parameter, owner: Expression, node: "Node", is_class: bool) -> None:
        self.receiver = parameter.name
        value = owner if is_class or parameter.name == "cls" else Step(Operation.INSTANCE, owner)
        known = parameter.passing is not Passing.REST and parameter.type is None
        self.bind(
            Definition(parameter.name, Sort.VARIABLE, line_of(node), line_of(node), None, value if known else None)
        )

    def bind_parameters(self, parameters: tuple[Parameter, ...], node: "Node") -> None:
        for each in parameters:
            kind = each.type
            if each.passing in (Passing.REST, Passing.NAMED_REST):
                kind = Generic("list", (kind,)) if each.passing is Passing.REST else Generic("dict", (None, kind))
            line = line_of(node)
            self.bind(Definition(each.name, Sort.PARAMETER, line, line, kind, annotated=kind is not None))

    def parameters(self, node: "Node | None") -> tuple[Parameter, ...]:
        found: list[Parameter] = []
        passing = Passing.EITHER
        for child in parts(node):
            if child.type == "positional_separator":
                found = [Parameter(each.name, Passing.POSITION, each.optional, each.type) for each in found]
                continue
            name = child.child_by_field_name("name") or (first(child) if child.type == "typed_parameter" else child)
            splat = _SPLATS.get(name.type) if name else None
            if child.type != "keyword_separator":
                default, kind = child.child_by_field_name("value"), self.annotation(child.child_by_field_name("type"))
                self.visit(default)
                found.append(Parameter(text_of(name).lstrip("*"), splat or passing, bool(default or splat), kind))
            if splat or child.type == "keyword_separator":
                passing = Passing.NAME
        return tuple(found)

    def on_lambda(self, node: "Node") -> None:
        parameters = self.parameters(node.child_by_field_name("parameters"))
        with self.function(node):
            self.bind_parameters(parameters, node)
            self.field(node, "body")

    def on_return_statement(self, node: "Node") -> None:
        if parts(node):
            self.frame.returns.append(self.inner(node))

    def on_yield(self, node: "Node") -> None:
        value = self.inner(node)
        self.frame.returns.append(Generic("yield", (None if has(node, "from") else value,)))

    def on_type_alias_statement(self, node: "Node") -> None:
        name = text_of(node.child_by_field_name("left")).partition("[")[0]
        kind = self.annotation(node.child_by_field_name("right"))
        self.bind(Definition(name, Sort.ALIAS, line_of(node), end_of(node), kind))

    # Bindings.

    def on_assignment(self, node: "Node") -> Expression:
        kind, right = node.child_by_field_name("type"), node.child_by_field_name("right")
        value = self.visit(right)
        if text_of(kind).endswith("TypeAlias"):
            kind, value = None, self.annotation(right)
        self.assign(node.child_by_field_name("left"), value, kind, optional=right is not None)
        return value

    def assign(
        self, target: "Node | None", value: Expression, kind: "Node | None" = None, optional: bool = True
    ) -> None:
        if target is None:
            return
        if target.type in _SEQUENCES:
            starred = any("splat" in each.type for each in parts(target))
            call = value.operand if isinstance(value, Step) and value.operation is Operation.AWAIT else value
            if isinstance(call, Call) and not starred and len(parts(target)) > 1:
                call.targets = len(parts(target))
            for index, each in enumerate(parts(target)):
                self.assign(each, None if starred else Step(Operation.PART, value, index))
        elif target.type in ("list_splat_pattern", "list_splat", "as_pattern_target", "parenthesized_expression"):
            self.assign(first(target), value)
        elif target.type == "identifier":
            self.assign_name(target, value, kind, optional)
        elif target.type == "attribute":
            self.assign_attribute(target, value, kind)
        else:
            self.visit(target)

    def assign_name(self, target: "Node", value: Expression, kind: "Node | None", optional: bool) -> None:
        name, in_class = text_of(target), self.scopes[self.scope].sort is Sort.CLASS
        sort, lines = Sort.FIELD if in_class else Sort.VARIABLE, (line_of(target), end_of(target.parent or target))
        annotation = self.annotation(kind)
        definition = Definition(name, sort, *lines, annotation, value, annotated=kind is not None, optional=optional)
        self.bind(definition, self.shared.get((self.scope, name)))
        if self.snippet and self.scope == 0 and kind is not None:
            self.loose.append(definition)
        if name == "__slots__" and target.parent:
            for slot in re.findall(r"""["'](\w+)["']""", text_of(target.parent)):
                self.attributes.append(Definition(slot, Sort.FIELD, *lines, assigned=True, value=Choice(())))

    def assign_attribute(self, target: "Node", value: Expression, kind: "Node | None") -> None:
        stored = self.member(self.field(target, "object"), target.child_by_field_name("attribute"), stored=True)
        if isinstance(stored, Member) and isinstance(stored.owner, Name) and stored.owner.name == self.receiver:
            lines, annotation = (stored.line, end_of(target.parent or target)), self.annotation(kind)
            self.attributes.append(
                Definition(stored.name, Sort.FIELD, *lines, annotation, value, annotated=bool(kind), assigned=True)
            )
        else:  # as a test does, to put a mock in its place
            self.narrow(stored, target)

    def on_named_expression(self, node: "Node") -> Expression:
        value, inner = self.field(node, "value"), self.scope
        while self.scopes[self.scope].sort is None:  # it binds outside a comprehension
            self.scope = self.scopes[self.scope].parent or 0
        self.assign(node.child_by_field_name("name"), value)
        self.scope = inner
        return value

    def on_for_statement(self, node: "Node") -> None:
        self.assign(node.child_by_field_name("left"), Step(Operation.EACH, self.field(node, "right")))
        self.field(node, "body")
        self.field(node, "alternative")

    on_for_in_clause = on_for_statement

    def on_as_pattern(self, node: "Node") -> None:
        value, around = self.visit(first(node)), node.parent.type if node.parent else ""
        operation = Operation.INSTANCE if around == "except_clause" else Operation.ENTER
        self.assign(node.child_by_field_name("alias"), Step(operation, value))

    def on_case_pattern(self, node: "Node") -> None:
        for name in re.findall(r"(?<![\w.\"'])[a-z_]\w*(?![\w.(=\"'])", text_of(node)):
            self.bind(Definition(name, Sort.VARIABLE, line_of(node), end_of(node)))

    def on_global_statement(self, node: "Node") -> None:
        scope = 0 if node.type == "global_statement" else self.scopes[self.scope].parent or 0
        self.shared.update({(self.scope, text_of(name)): scope for name in parts(node)})

    on_nonlocal_statement = on_global_statement

    def dynamic(self, name: str, arguments: list[Argument]) -> None:
        """A call that makes names which no statement shows."""
        subject = arguments[0].value if arguments else None
        if name == "globals" or (name in ("exec", "locals", "vars") and self.scope == 0):
            self.leave_open(0, name)
        elif name in ("setattr", "__setattr__", "vars") and isinstance(subject, Name) and subject.name == self.receiver:
            key = arguments[1].value if len(arguments) > 1 else None
            if isinstance(key, Literal) and key.string:
                self.attributes.append(Definition(key.string, Sort.FIELD, subject.line, subject.line, assigned=True))
            else:
                self.open_class()


def _aliased(node: "Node") -> tuple[str, str]:
    if node.type != "aliased_import":
        return text_of(node), ""
    return text_of(node.child_by_field_name("name")), text_of(node.child_by_field_name("alias"))
