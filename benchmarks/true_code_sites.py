"""Places where working code can be broken, chosen from syntax trees alone: nothing here resolves a name.

A site counts as first-party by its name. An import is so if its path says so. A call or a member is so if its name
has several words, which no library is likely to share, and the project defines a function or a member of that name.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import Mock

from tree_sitter import Parser

from predispatch.core.text import words
from predispatch.syntax.languages import dialect_of, load

FUNCTIONS = {"function_definition", "function_declaration", "method_definition", "method_declaration", "function_item"}
MEMBERS = {
    *("public_field_definition", "property_signature", "method_signature", "method_definition", "enum_assignment"),
    *("field_declaration", "method_declaration", "method_elem", "enum_variant"),
}
ACCESS = {"attribute": "attribute", "member_expression": "property", "selector_expression": "field"}
ACCESS |= {"field_expression": "field", "scoped_identifier": "name"}
COMPOUND = re.compile(r"[a-z0-9]_[a-z]|[a-z0-9][A-Z]|[A-Z]_[A-Z]")
# Standard libraries' names, which projects define for their own types too.
STANDARD = {*dir(Path), *dir(Mock()), "version_info", "toString", "toJSON"} | words(
    "is_empty as_ref as_mut as_str as_bytes from_str to_string get_mut and_then into_iter into_inner file_type is_some"
)
ANY_NUMBER = re.compile(r"\.\.\.|\*\w")


@dataclass(frozen=True)
class Break:
    kind: str  # import, call or member
    path: str
    line: int
    offset: int
    inserted: str

    def applied(self, data: bytes) -> bytes:
        return data[: self.offset] + self.inserted.encode() + data[self.offset :]


def is_distinct(name: str) -> bool:
    return bool(COMPOUND.search(name)) and name not in STANDARD


def nodes(path: str, data: bytes) -> list:
    found, pending = [], [Parser(load(dialect_of(path))[0]).parse(data).root_node]
    while pending:
        found.append(pending.pop())
        pending += found[-1].named_children
    return found


def text(node) -> str:
    return node.text.decode(errors="replace") if node else ""


class Project:
    def __init__(self, files: dict[str, bytes], prefixes: tuple[str, ...]) -> None:
        """`prefixes` are how the project's own imports start."""
        self.files, self.prefixes = files, prefixes
        self.parameters: dict[str, list] = defaultdict(list)
        self.members: set[str] = set()
        for path, data in files.items():
            for node in nodes(path, data):
                self.note(node)

    def note(self, node) -> None:
        if node.type in FUNCTIONS and (listed := node.child_by_field_name("parameters")):
            count = None if ANY_NUMBER.search(text(listed)) else text(listed).count(",") + 1
            self.parameters[text(node.child_by_field_name("name"))].append(count)
            holder = node.parent.parent if node.parent.type != "decorated_definition" else node.parent.parent.parent
            if holder and holder.type in ("class_definition", "impl_item"):
                self.members.add(text(node.child_by_field_name("name")))
        if node.type in MEMBERS and node.parent.type != "object":
            self.members.add(text(node.child_by_field_name("name")))
        elif node.type == "assignment":
            target, holder = text(node.child_by_field_name("left")), node.parent.parent.parent
            if target.startswith("self.") or (holder and holder.type == "class_definition"):
                self.members.add(target.removeprefix("self."))

    def breaks(self, path: str) -> list[Break]:
        every = (each for node in nodes(path, self.files[path]) for each in self.breaks_at(path, node))
        return sorted(every, key=lambda each: each.offset)

    def breaks_at(self, path: str, node):
        for name in self.imported(node):
            quoted = name.type == "interpreted_string_literal"
            yield Break("import", path, name.start_point[0] + 1, name.end_byte - quoted, "zq")
        if node.type in ("call", "call_expression"):
            yield from self.overfilled(path, node)
        name = node.child_by_field_name(ACCESS[node.type]) if node.type in ACCESS else None
        if name and text(name) in self.members and is_distinct(text(name)) and is_read(node):
            yield Break("member", path, name.start_point[0] + 1, name.end_byte, "zq")

    def imported(self, node) -> list:
        if node.type == "import_spec":
            path = node.child_by_field_name("path")
            return [path] if text(path)[1:].startswith(self.prefixes) else []
        fields = {"import_from_statement": "module_name", "import_statement": "source", "use_declaration": "argument"}
        source = node.child_by_field_name(fields[node.type]) if node.type in fields else None
        if source is None or not (text(source).strip("'\"") + ".").startswith(self.prefixes):
            return []
        if node.type == "import_from_statement":
            return [each.child_by_field_name("name") or each for each in node.children_by_field_name("name")]
        if node.type == "use_declaration":
            listed = source.child_by_field_name("list")
            names = listed.named_children if listed else [source.child_by_field_name("name")]
            return [each for each in names if each and each.type == "identifier"]
        lists = (each for clause in node.named_children for each in clause.named_children)
        specifiers = (each for named in lists if named.type == "named_imports" for each in named.named_children)
        return [each.child_by_field_name("name") for each in specifiers if each.type == "import_specifier"]

    def overfilled(self, path: str, call):
        """More arguments than any function of this name has parameters."""
        function, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
        name = function.child_by_field_name(ACCESS[function.type]) if function.type in ACCESS else function
        counts = self.parameters.get(text(name), [None])
        if None not in counts and is_distinct(text(name)) and arguments.type in ("arguments", "argument_list"):
            surplus = max(counts) + 1
            yield Break("call", path, name.start_point[0] + 1, arguments.start_byte + 1, "0, " * surplus)


def is_read(access) -> bool:
    """Not an assignment's target, which would make a member, and not a part of an import."""
    parent = access.parent
    if parent.type in ("assignment", "assignment_expression") and parent.child_by_field_name("left") == access:
        return False
    while parent is not None and parent.type != "use_declaration":
        parent = parent.parent
    return parent is None
