"""The pieces of a markdown document."""

from enum import StrEnum

from predispatch.core.records import frozen


class Shape(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    ROW = "row"
    FENCE = "fence"


@frozen
class Block:
    shape: Shape
    line: int
    end: int
    # Without its marker or box. Wrapped lines keep their newlines, so an offset gives a line.
    # A fence's text starts on the line after `line`.
    text: str
    level: int = 0  # of a heading, or how deep an item is nested
    info: str = ""  # a fence's info string
    box: str | None = None  # what is inside an item's checkbox
    cells: tuple[str, ...] = ()
    header: tuple[str, ...] = ()  # the cells of the table's first row
    # What stands over the block, each nearest first: its parent items and the paragraph that introduces it,
    # the XML-like tags around it, and the headings above it.
    leads: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()


Passage = tuple[Block, ...]
