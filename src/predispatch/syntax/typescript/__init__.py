"""Facts from TypeScript and JavaScript."""

from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.syntax.expressions import Choice, Enclosing, Expression, Inline, Member, Name, Operation, Step, dotted
from predispatch.syntax.facts import Definition, Facts, Sort
from predispatch.syntax.reader import WRAPPER, end_of, first, has, line_of, parts, text_of
from predispatch.syntax.typescript.members import in_classes
from predispatch.syntax.typescript.narrowing import TypeScriptNarrowing
from predispatch.syntax.typescript.types import is_own

if TYPE_CHECKING:
    from tree_sitter import Node


class TypeScriptReader(TypeScriptNarrowing):
    wrappers = (
        (f"class {WRAPPER} {{", "\n}"),
        (f"interface {WRAPPER} {{", "\n}"),
        ("({", "\n})"),
        ("switch (0) {", "\n}"),
    )

    regroup = staticmethod(in_classes)

    def __init__(self, *, bodies: bool, snippet: bool) -> None:
        super().__init__(bodies=bodies, snippet=snippet)
        self.attributes = self.loose  # where `this.x = ...` is noted
        self.assignments: list[tuple[int, Definition]] = []

    def read(self, root: "Node") -> Facts:
        facts = super().read(root)
        for scope, definition in self.assignments:
            while scope and definition.name not in self.scopes[scope].names:
                scope = self.scopes[scope].parent or 0
            self.scopes[scope].names.get(definition.name, []).append(definition)
        return facts

    # Imports and exports.

    def on_import_statement(self, node: "Node") -> None:
        clause = first(node)
        source = node.child_by_field_name("source") or (clause.child_by_field_name("source") if clause else None)
        if clause is None or source is None:
            return
        module = text_of(source)[1:-1]
        if clause.type == "string":
            self.imported(module, None, node)
        for child in parts(clause) if clause.type != "string" else ():
            if child.type == "identifier":
                name = "default" if clause.type == "import_clause" else None
                self.bind_import(text_of(child), self.imported(module, name, child))
            elif child.type == "namespace_import":
                self.bind_import(text_of(first(child)), self.imported(module, None, child))
            elif child.type == "named_imports":
                for name, alias, each in _specifiers(child):
                    self.bind_import(alias, self.imported(module, name, each))

    def on_export_statement(self, node: "Node") -> None:
        declaration, source = node.child_by_field_name("declaration"), node.child_by_field_name("source")
        if declaration is not None:
            before = len(self.definitions)
            self.visit(declaration)
            for each in self.definitions[before:]:
                self.export(
                    "default" if has(node, "default") else each.name, Name(each.name, each.line, 0, 0), each.line
                )
        elif has(node, "default"):
            self.export("default", self.field(node, "value"), line_of(node))
        elif has(node, "="):
            self.leave_open(self.scope, "export =")
        elif source is not None and has(node, "*"):
            self.imported(text_of(source)[1:-1], "*", node)
        else:
            self.export_list(first(node), text_of(source)[1:-1])

    def export_list(self, clause: "Node | None", module: str) -> None:
        if clause is not None and clause.type == "namespace_export":
            self.export(text_of(first(clause)), self.imported(module, None, clause), line_of(clause))
        for name, alias, each in _specifiers(clause):
            value = self.imported(module, name, each) if module else Name(name, line_of(each), self.scope, 0)
            self.export(alias, value, line_of(each))

    def export(self, name: str, value: Expression, line: int) -> None:
        if self.scope == 0:
            self.exports.setdefault(name, (Definition(name, Sort.IMPORT, line, line, value=value),))

    def common_export(self, target: str, value: Expression, line: int) -> None:
        """`module.exports = ...` and `exports.name = ...`."""
        name = target.removeprefix("module.").removeprefix("exports").lstrip(".")
        listed = value.definition if isinstance(value, Inline) and value.instance and not name else None
        entries = [(each.name, each.value, each.line) for each in listed.members] if listed else [(name, value, line)]
        for entry, given, at in (*entries, ("default", None if name else value, line)):
            self.exports.setdefault(entry, (Definition(entry, Sort.IMPORT, at, at, value=given),))
        if not name and (listed is None or listed.open):
            self.leave_open(0, "module.exports")

    # Declarations.

    def on_function_declaration(self, node: "Node") -> None:
        self.bind(self.signature(node, text_of(node.child_by_field_name("name"))))

    on_generator_function_declaration = on_function_signature = on_function_declaration

    def on_class_declaration(self, node: "Node") -> Expression:
        name, line = text_of(node.child_by_field_name("name")), line_of(node)
        clauses = [each for child in parts(node) if child.type == "class_heritage" for each in parts(child)]
        bases = tuple(self.field(each, "value") for each in clauses if each.type == "extends_clause")
        declared = node.type != "class"
        own: Expression = Enclosing() if name == WRAPPER else Name(name, line, self.scope, 0) if declared else None
        outer, self.attributes = self.attributes, []
        with self.inside(None):
            self.field(node, "type_parameters")
            self.bind(Definition("this", Sort.VARIABLE, line, line, value=Step(Operation.INSTANCE, own)))
            self.bind(Definition("super", Sort.VARIABLE, line, line, value=bases[0] if bases else None))
            definition = self.shape(node.child_by_field_name("body"), Sort.CLASS, node, bases=bases)
            listed = (each for clause in clauses if clause.type == "implements_clause" for each in parts(clause))
            definition.implements = tuple(self.visit(each) for each in listed)
            definition.abstract = has(node, "abstract")
        names = {each.name for each in definition.members}
        added = (each for each in self.attributes if each.name not in names)
        definition, self.attributes = replace(definition, members=(*definition.members, *added)), outer
        return self.declare(definition) if declared else Inline(definition)

    on_abstract_class_declaration = on_class = on_class_declaration

    def declare(self, definition: Definition) -> Expression:
        if definition.name == WRAPPER:
            self.loose += definition.members
        else:
            self.bind(definition)
        return None

    def on_interface_declaration(self, node: "Node") -> None:
        with self.inside(None):
            self.field(node, "type_parameters")
            clauses = (child for child in parts(node) if child.type == "extends_type_clause")
            bases = tuple(self.visit(each) for clause in clauses for each in parts(clause))
            definition = self.shape(node.child_by_field_name("body"), Sort.INTERFACE, node, bases=bases)
        self.declare(definition)

    def on_enum_declaration(self, node: "Node") -> None:
        self.declare(self.shape(node.child_by_field_name("body"), Sort.ENUM, node))

    def on_type_alias_declaration(self, node: "Node") -> None:
        with self.inside(None):
            self.field(node, "type_parameters")
            kind = self.field(node, "value")
        name = text_of(node.child_by_field_name("name"))
        if isinstance(kind, Inline) and kind.definition.sort is Sort.INTERFACE:
            self.bind(replace(kind.definition, name=name, line=line_of(node)))
        else:
            self.bind(Definition(name, Sort.ALIAS, line_of(node), end_of(node), kind))

    def on_internal_module(self, node: "Node") -> None:
        name, body = node.child_by_field_name("name") or node, node.child_by_field_name("body")
        with self.inside(None) as scope:
            self.children(body or name)
        self.bind_name(name, Sort.MODULE, members=self.bound(scope), open=True)

    on_module = on_internal_module

    # Bindings.

    def on_variable_declarator(self, node: "Node") -> None:
        name, kind = node.child_by_field_name("name"), node.child_by_field_name("type")
        annotation, value = self.visit(kind), self.field(node, "value")
        inner, hoisted = self.scope, node.parent is not None and node.parent.type == "variable_declaration"
        while hoisted and self.scopes[self.scope].sort is None:
            self.scope = self.scopes[self.scope].parent or 0
        if name is None or name.type != "identifier":
            self.pattern(name, Step(Operation.INSTANCE, annotation) if kind else value)
        elif kind is None and isinstance(value, Inline) and value.definition.sort is not Sort.INTERFACE:
            self.bind(replace(value.definition, name=text_of(name), line=line_of(name)))
        else:
            value = value if node.child_by_field_name("value") else Choice(())
            self.bind_name(name, type=annotation, value=value, annotated=kind is not None)
        self.scope = inner

    def on_assignment_expression(self, node: "Node") -> Expression:
        left, value = node.child_by_field_name("left") or node, self.field(node, "right")
        lines = line_of(node), end_of(node)
        if left.type == "identifier":
            again = Definition(text_of(left), Sort.VARIABLE, *lines, value=value, assigned=True)
            self.assignments.append((self.scope, again))
        elif left.type == "member_expression":
            target = self.on_member_expression(left, stored=True)
            self.store(target, value)
            if isinstance(target, Member) and is_own(target):
                self.attributes.append(Definition(target.name, Sort.FIELD, *lines, value=value, assigned=True))
            elif dotted(target) == "module.exports" or dotted(target).rpartition(".")[0] in (
                "exports",
                "module.exports",
            ):
                self.common_export(dotted(target), value, lines[0])
        elif left is not node:
            self.visit(left)
        return value

    def on_for_in_statement(self, node: "Node") -> None:
        value = self.field(node, "right")
        with self.inside(None):
            self.pattern(node.child_by_field_name("left"), Step(Operation.EACH, value) if has(node, "of") else None)
            self.field(node, "body")

    def on_catch_clause(self, node: "Node") -> None:
        with self.inside(None):
            self.pattern(node.child_by_field_name("parameter"), None)
            self.field(node, "body")


def _specifiers(node: "Node | None") -> "list[tuple[str, str, Node]]":
    found = []
    for each in parts(node):
        if name := text_of(each.child_by_field_name("name")).strip("'\""):
            found.append((name, text_of(each.child_by_field_name("alias")).strip("'\"") or name, each))
    return found
