"""The bare names that a code block refers to. Facts keep only those that tell where a value comes from."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.syntax.parse import snippet_tree
from predispatch.syntax.reader import WRAPPER, end_of, line_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_WORD = lazy(r"(?<![\w$])(?<![^.]\.)[A-Za-z_$][\w$]*+")
_NAMES = words("identifier type_identifier package_identifier shorthand_property_identifier")
# What is inside these is declared there, or is not read as code.
_OPAQUE = words(
    "import_statement import_from_statement future_import_statement import_declaration package_clause use_declaration "
    "extern_crate_declaration export_clause namespace_export attribute_item inner_attribute_item token_tree "
    "macro_invocation macro_definition lifetime label case_pattern global_statement nonlocal_statement "
    "ambient_declaration enum_body index_signature conditional_type jsx_closing_element jsx_namespace_name tuple_type"
)
_DECLARING = words("name attribute property field label alias left pattern parameter")
# Where the child in such a place is a use after all.
_USING = words(
    "generic_type struct_expression jsx_opening_element jsx_self_closing_element binary_operator binary_expression "
    "boolean_operator"
)
_FUNCTIONS = words("function_definition function_declaration method_declaration function_item method_definition")
_DEFINITIONS = _FUNCTIONS | words(
    "class_definition class_declaration interface_declaration type_alias_declaration type_declaration struct_item "
    "enum_item trait_item impl_item"
)
_PATHS = words(
    "attribute member_expression selector_expression qualified_type nested_type_identifier scoped_identifier "
    "scoped_type_identifier"
)
_CALLS = words("call call_expression new_expression composite_literal struct_expression")
_TYPES = words("type type_query nested_type_identifier qualified_type implements_clause extends_type_clause")


@frozen(slots=True)
class Reference:
    name: str
    line: int
    typed: bool  # it stands in a type
    called: bool
    qualifies: bool  # it stands before a dot
    whole: bool  # a definition around it is shown from its head on
    function: tuple[int, int] | None  # the lines of the outermost named function around it


def references(text: str, dialect: str, wanted: Callable[[str], bool]) -> Iterator[Reference]:
    """In the order of the text, and only for the names that are `wanted`, since asking the tree is what costs."""
    root = snippet_tree(text, dialect)
    # One character for each byte, so that the offsets agree.
    for word in _WORD.finditer((root.text or b"").decode("latin-1")):
        if wanted(word[0]):
            node = root.descendant_for_byte_range(root.start_byte + word.start(), root.start_byte + word.end())
            if node and node.type in _NAMES and (found := _reference(node)):
                yield found


def _reference(node: "Node") -> Reference | None:
    around = list(_ancestors(node))
    kinds, parent = {each.type for each in around}, around[0]
    if not kinds.isdisjoint(_OPAQUE) or _is_declared(node, parent):
        return None
    shown = [each for each in around if text_of(each.child_by_field_name("name")) not in (WRAPPER, "_", "f")]
    function = next((each for each in reversed(shown) if each.type in _FUNCTIONS), None)
    return Reference(
        text_of(node),
        line_of(node),
        typed=node.type == "type_identifier" or not kinds.isdisjoint(_TYPES),
        called=parent.type in _CALLS or (parent.type.startswith("jsx_") and parent.type != "jsx_expression"),
        qualifies=parent.type in _PATHS,
        whole=any(each.type in _DEFINITIONS for each in shown),
        function=(line_of(function), end_of(function)) if function else None,
    )


def _ancestors(node: "Node") -> "Iterator[Node]":
    while node.parent is not None:
        node = node.parent
        yield node


def _is_declared(node: "Node", parent: "Node") -> bool:
    """Or it is a key, a member or a tag of HTML."""
    if parent.type.startswith("jsx_") and parent.type != "jsx_expression" and text_of(node)[0].islower():
        return True
    if parent.type == "literal_element" and parent.parent and parent.parent.child_by_field_name("key") == parent:
        return True
    return parent.type not in _USING and any(node in parent.children_by_field_name(each) for each in _DECLARING)
