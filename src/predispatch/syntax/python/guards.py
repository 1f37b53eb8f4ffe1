"""The places where Python code allows for something to be missing."""

import re
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.syntax.facts import FIELDS
from predispatch.syntax.python.expressions import PythonExpressions
from predispatch.syntax.reader import first, parts, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_EXPECTS_FAILURE = lazy(r"\b(?:Import|ModuleNotFound|Attribute|Type|Validation|Name)Error\b")
_RAISES = lazy(r"raises|suppress", re.I)
_INVALID = lazy(r"\b(?:Exception|ValueError)\b")
_PROBES = lazy(r"\bsys\.(?:version_info|platform)|\bhasattr\(")


class PythonGuards(PythonExpressions):
    def on_match_statement(self, node: "Node") -> None:
        for subject in node.children_by_field_name("subject"):
            self.narrow(self.visit(subject), node)
        self.field(node, "body")

    def on_try_statement(self, node: "Node") -> None:
        caught = (text_of(each.child_by_field_name("value")) for each in parts(node) if each.type == "except_clause")
        if any(_EXPECTS_FAILURE.search(each.replace("ValidationError", "")) for each in caught):
            self.guard(node)
        self.children(node)

    def on_with_statement(self, node: "Node") -> None:
        heading = text_of(first(node))
        if _RAISES.search(heading) and _INVALID.search(heading):
            self.guard(node, FIELDS)  # pydantic's error is one of these
        if _RAISES.search(heading) and _EXPECTS_FAILURE.search(heading):
            self.guard(node)
        self.children(node)

    def on_if_statement(self, node: "Node") -> None:
        if _PROBES.search(text_of(node.child_by_field_name("condition"))):
            self.guard(node)
        self.children(node)
