"""The keys of the packets tab. The bindings, the footer and the help page are all made from this list."""

from collections.abc import Iterator

from textual.binding import Binding

from predispatch.report.styled import Line
from predispatch.review.rows import MARKS

PACKET_KEYS = (
    Binding("n", "blocking(1)", "next ✗", tooltip="Next blocking ruling, in any packet"),
    Binding("N", "blocking(-1)", tooltip="Previous blocking ruling"),
    Binding("right,l", "ruling(1)", key_display="→ l", tooltip="Next ruling of this packet"),
    Binding("left,h", "ruling(-1)", key_display="← h", tooltip="Previous ruling of this packet"),
    Binding("J", "packet(1)", tooltip="Next packet, from any pane"),
    Binding("K", "packet(-1)", tooltip="Previous packet"),
    Binding("x", "evidence", tooltip="Next piece of evidence"),
    Binding("slash", "search", "search", key_display="/", tooltip="Search ids, text and rulings"),
    Binding("v", "view", tooltip="Filter: all, not ready, ready, not pinned"),
    Binding("escape", "clear", key_display="Esc", tooltip="Clear the search and the filter"),
    Binding("e", "edit", "edit", tooltip="Edit the packet in $EDITOR, then assess again"),
    Binding("o", "open", tooltip="Open the evidence in $EDITOR, then assess again"),
    Binding("f", "fix(False)", "fix", tooltip="Preview this ruling's fix, and apply it"),
    Binding("F", "fix(True)", tooltip="The same, for every fix in this packet"),
    Binding("w", "waive", "waive", tooltip="Waive this ruling, with a reason"),
    Binding("p", "pin(False)", "pin", tooltip="Pin this packet"),
    Binding("P", "pin(True)", tooltip="Pin every ready packet in the list"),
    Binding("a", "enqueue(False)", "queue", tooltip="Add this packet to the queue"),
    Binding("A", "enqueue(True)", tooltip="Add every ready, pinned packet in the list"),
    Binding("d", "since_pin", tooltip="What has changed since the pin"),
    Binding("i", "explain", tooltip="Explain this ruling's rule"),
    Binding("r", "reload", tooltip="Read and assess everything again"),
)
_EVERYWHERE = (
    ("↑↓ j k", "Move or scroll. PgUp, PgDn, g and G go further"),
    ("Tab", "Next pane"),
    ("z", "Zoom the pane, or leave zoom"),
    ("1 2", "The packets, the queue"),
    ("[ ]", "In the queue: earlier and later attempts"),
    ("? q", "This page; quit"),
)


def help_lines() -> Iterator[Line]:
    yield tuple((f"{sign} {kind}  ", style) for kind, (sign, style) in MARKS.items())
    for keys, meaning in (*((each.key_display or each.key, each.tooltip) for each in PACKET_KEYS), *_EVERYWHERE):
        yield ((f"{keys:<8}", "bold yellow"), meaning)
