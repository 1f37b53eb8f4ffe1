"""Facts from Rust."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from predispatch.syntax.expressions import Choice, Enclosing, Expression, Literal, Name, Operation, Step, last_name
from predispatch.syntax.facts import Definition, Parameter, Sort
from predispatch.syntax.reader import WRAPPER, end_of, first, has, line_of, parts, text_of
from predispatch.syntax.rust.expressions import RustExpressions

if TYPE_CHECKING:
    from tree_sitter import Node

_SORTS = {"struct_item": Sort.CLASS, "union_item": Sort.CLASS, "enum_item": Sort.ENUM, "enum_variant": Sort.VARIANT}


class RustReader(RustExpressions):
    wrappers = (
        (f"struct {WRAPPER} {{", "\n}"),
        (f"enum {WRAPPER} {{", "\n}"),
        ("fn f() {", "\n}"),
        ("fn f() { match x {", "\n}}"),
    )

    def define(self, node: "Node", sort: Sort, **details: Any) -> Definition:
        name, public = node.child_by_field_name("name") or node, has(node, "visibility_modifier")
        details = {"public": public, "decorators": self.attributes(node), **details}
        return Definition(text_of(name), sort, line_of(name), end_of(node), **details)

    def attributes(self, node: "Node") -> tuple[Expression, ...]:
        """Each attribute and each derive as a name, and the value of `#[path]` as a literal."""
        found: list[Expression] = []
        before = node.prev_named_sibling
        while before is not None and (before.is_extra or before.type == "attribute_item"):
            text = "" if before.is_extra else text_of(first(before))
            derives = re.findall(r"\bderive\(([^)]*)", text)
            names = re.findall(r"[\w:]+", " ".join(derives)) or re.findall(r"^[\w:]+", text)
            found += [Name(name.rpartition(":")[2], line_of(before), self.scope, 0) for name in names]
            found += [Literal(path, path) for path in re.findall(r'\bpath *= *"([^"]*)"', text)]
            before = before.prev_named_sibling
        return tuple(found)

    # Modules.

    def on_use_declaration(self, node: "Node") -> None:
        self.use(node.child_by_field_name("argument"), (), has(node, "visibility_modifier"))

    def use(self, node: "Node | None", prefix: tuple[str, ...], public: bool) -> None:
        if node is None or node.is_error:
            return
        if node.type == "use_list":
            for child in parts(node):
                self.use(child, prefix, public)
        elif node.type == "scoped_use_list":
            self.use(node.child_by_field_name("list"), prefix + _path(node.child_by_field_name("path")), public)
        elif node.type == "use_wildcard":
            self.imported("::".join(prefix + _path(first(node))), "*", node)
        else:
            alias = node.child_by_field_name("alias")
            path = prefix + _path(node.child_by_field_name("path") if alias else node)
            *module, name = path[:-1] if len(path) > 1 and path[-1] == "self" else path or ("",)
            imported = self.imported("::".join(module), name, node) if module else self.imported(name, None, node)
            self.bind_import(text_of(alias) or name, imported, public)

    def on_extern_crate_declaration(self, node: "Node") -> None:
        imported = self.imported(text_of(node.child_by_field_name("name")), None, node)
        self.bind_import(text_of(node.child_by_field_name("alias")) or imported.module, imported)

    def on_mod_item(self, node: "Node") -> None:
        body = node.child_by_field_name("body")
        if body is None:
            self.bind(self.define(node, Sort.MODULE))
            return
        with self.inside(Sort.MODULE, text_of(node.child_by_field_name("name"))) as scope:
            self.children(body)
        self.bind(self.define(node, Sort.MODULE, body=scope, members=self.bound(scope)))

    def on_macro_invocation(self, node: "Node") -> Expression:
        statement = node.parent is not None and node.parent.type in ("source_file", "declaration_list")
        if text_of(node).startswith(("unreachable!", "bail!", "todo!", "unimplemented!", "anyhow::bail!")):
            return Choice(())
        if self.scopes[self.scope].sort in (Sort.MODULE, Sort.CLASS) and (statement or _is_statement(node)):
            self.leave_open(self.scope, text_of(node.child_by_field_name("macro")).rpartition(":")[2])
        return None

    def on_macro_definition(self, node: "Node") -> None:
        self.bind(self.define(node, Sort.VARIABLE, public=True))

    # Types.

    def on_struct_item(self, node: "Node") -> None:
        definition = self.record(node)
        if definition.name == WRAPPER:
            self.loose += definition.members
        else:
            self.bind(definition)

    on_enum_item = on_union_item = on_struct_item

    def record(self, node: "Node") -> Definition:
        """The fields of a tuple struct are its parameters."""
        body = node.child_by_field_name("body")
        with self.inside(None):
            self.field(node, "type_parameters")
            ordered = body.children_by_field_name("type") if body else []
            parameters = tuple(Parameter(str(index), type=self.visit(each)) for index, each in enumerate(ordered))
            listed = (each for each in parts(body) if each.type in ("enum_variant", "field_declaration"))
            members = tuple(self.record(each) if each.type == "enum_variant" else self.typed(each) for each in listed)
        value, partial = self.field(node, "value"), self.elided(body)
        details = {"members": members, "parameters": parameters, "generics": _generics(node), "value": value}
        return self.define(node, _SORTS[node.type], open=partial, **details)

    def typed(self, node: "Node") -> Definition:
        sort = Sort.FIELD if node.type == "field_declaration" else Sort.VARIABLE
        return self.define(node, sort, type=self.field(node, "type"), value=self.field(node, "value"), annotated=True)

    def on_const_item(self, node: "Node") -> None:
        self.bind(self.typed(node))

    on_static_item = on_const_item

    def on_type_item(self, node: "Node") -> None:
        with self.inside(None) as scope:
            self.field(node, "type_parameters")
            kind = self.field(node, "type")
        parameters = tuple(Parameter(name) for name in self.scopes[scope].names)
        self.bind(self.define(node, Sort.ALIAS, type=kind, parameters=parameters))

    on_associated_type = on_type_item

    def on_trait_item(self, node: "Node") -> None:
        bounds = parts(node.child_by_field_name("bounds"))
        bases = tuple(self.visit(each) for each in bounds if each.type not in ("lifetime", "removed_trait_bound"))
        with self.inside(None):
            self.field(node, "type_parameters")
            self.bind(Definition("Self", Sort.TYPE_PARAMETER, line_of(node), line_of(node)))
            members, partial = self.items(node)
        self.bind(self.define(node, Sort.INTERFACE, members=members, bases=bases, open=partial))

    def on_impl_item(self, node: "Node") -> None:
        with self.inside(None):
            self.field(node, "type_parameters")
            kind, trait = self.field(node, "type"), node.child_by_field_name("trait")
            bases = (self.visit(trait),) if trait else ()
            self.bind(Definition("Self", Sort.ALIAS, line_of(node), line_of(node), kind))
            members, partial = self.items(node)
        lines = line_of(node), end_of(node)
        extension = Definition(last_name(kind), Sort.EXTENSION, *lines, kind, members=members, bases=bases)
        self.definitions.append(replace(extension, open=partial, decorators=self.attributes(node)))

    def items(self, node: "Node") -> tuple[tuple[Definition, ...], bool]:
        body = node.child_by_field_name("body")
        with self.inside(Sort.CLASS) as scope:
            self.visit(body)
        return self.bound(scope), scope in self.open or self.elided(body)

    # Functions.

    def on_function_item(self, node: "Node") -> None:
        listed, top = node.child_by_field_name("parameters"), self.snippet and self.scope == 0
        name = text_of(node.child_by_field_name("name"))
        with self.function(node, name) as frame:
            if top:
                self.bind(Definition("Self", Sort.ALIAS, line_of(node), line_of(node), Enclosing(name)))
            self.field(node, "type_parameters")
            parameters = tuple(self.parameter(each) for each in parts(listed) if each.type != "attribute_item")
            returns = self.field(node, "return_type")
            if self.bodies:
                self.field(node, "body")
        receiver = bool(parameters) and parameters[0].name == "self"
        definition = self.define(
            node,
            Sort.FUNCTION,
            type=returns,
            parameters=parameters,
            calls=tuple(frame.calls),
            annotated=True,
            receiver=receiver,
            abstract=node.type == "function_signature_item",
            asynchronous=any(each.type == "function_modifiers" and has(each, "async") for each in node.children),
            open=listed is None
            or self.elided(listed)
            or has(listed, "attribute_item")
            or has(listed, "variadic_parameter"),
        )
        if top:  # it may belong in an `impl` that is not shown
            self.loose.append(definition)
        if not (top and receiver):
            self.bind(definition)

    on_function_signature_item = on_function_item

    def parameter(self, node: "Node") -> Parameter:
        own = node.type == "self_parameter"
        kind = Name("Self", line_of(node), self.scope, node.start_byte) if own else self.field(node, "type")
        pattern = parts(node)[-1] if own else node.child_by_field_name("pattern")
        self.pattern(pattern, Step(Operation.INSTANCE, kind))
        return Parameter(text_of(pattern), type=kind)


def _generics(node: "Node") -> tuple[Parameter, ...]:
    listed = parts(node.child_by_field_name("type_parameters"))
    typed = (each for each in listed if each.type in ("type_parameter", "const_parameter"))
    return tuple(Parameter(text_of(each.child_by_field_name("name")), optional=has(each, "=")) for each in typed)


def _path(node: "Node | None") -> tuple[str, ...]:
    return tuple(part.strip() for part in text_of(node).split("::") if part.strip())


def _is_statement(node: "Node") -> bool:
    return node.parent is not None and node.parent.type == "expression_statement"
