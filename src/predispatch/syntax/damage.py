"""The parts of a syntax tree that did not parse, and how far their harm reaches."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy

if TYPE_CHECKING:
    from tree_sitter import Node

_BINDS = lazy(r"=>|\||\b(?:def|lambda|for|as|func|fn|function)\b")


def errors(root: "Node") -> "Iterator[Node]":
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        broken = [] if node.is_error else [child for child in node.children if child.has_error]
        # A node with an error and no broken child lacks only a hidden token, such as a line end.
        if node.is_error or node.is_missing:
            yield node
        pending += broken


def disturbs(error: "Node", node: "Node") -> bool:
    """Whether an error may have changed how a node was read."""
    if error.start_byte >= node.end_byte or error.end_byte + 1 < node.start_byte:
        return False
    around = error.start_byte <= node.start_byte and node.end_byte <= error.end_byte
    if node.has_error or not around or error.start_point[0] != error.end_point[0]:
        return True
    # A parser may give up on a whole line, and still read its parts. They stand if the rest binds no name for them.
    text = error.text or b""
    cut_off = text[: node.start_byte - error.start_byte].endswith(b".")
    return cut_off or _BINDS.search(text.decode(errors="replace")) is not None


def opens_block(arguments: "Node") -> bool:
    """The head of a method, shown without its class, is read as a call that a block or a type follows."""
    node: Node | None = arguments
    while node is not None and (node.next_sibling is None or node.next_sibling.is_missing):
        node = node.parent
    return bool(node and node.next_sibling and (node.next_sibling.text or b"").startswith((b"{", b":", b"->")))
