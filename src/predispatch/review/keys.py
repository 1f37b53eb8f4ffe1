"""The keys of the packets tab, and the page that lists all keys. One with a description is in the footer."""

from collections.abc import Iterator
from dataclasses import replace

from textual.binding import Binding, BindingType

from predispatch.report.styled import Line
from predispatch.review.rows import MARKS

PACKET_KEYS = (
    Binding("n", "blocking(1)", "next ✗"),
    Binding("N", "blocking(-1)"),
    Binding("right,l", "ruling(1)"),
    Binding("left,h", "ruling(-1)"),
    Binding("J", "packet(1)"),
    Binding("K", "packet(-1)"),
    Binding("x", "evidence"),
    Binding("slash", "search", "search"),
    Binding("m", "match"),
    Binding("v", "view"),
    Binding("escape", "clear"),
    Binding("e", "edit", "edit"),
    Binding("o", "open"),
    Binding("f", "fix(False)", "fix"),
    Binding("F", "fix(True)"),
    Binding("w", "waive", "waive"),
    Binding("p", "pin(False)", "pin"),
    Binding("P", "pin(True)"),
    Binding("a", "enqueue(False)", "queue"),
    Binding("A", "enqueue(True)"),
    Binding("d", "since_pin"),
    Binding("i", "explain"),
    Binding("r", "reload"),
    Binding("2", "app.tab('queue')"),
)
HELP = (
    ("n N", "Next and previous blocking ruling, in any packet"),
    ("→ ← l h", "Next and previous ruling of this packet"),
    ("J K", "Next and previous packet, from any pane"),
    ("↓ ↑ j k", "Move or scroll. PgDn, PgUp, G and g go further"),
    ("Tab z", "Next pane; zoom it, or leave zoom"),
    ("x", "Next piece of evidence"),
    ("/ m", "Search ids, text and rulings; next match in this packet"),
    ("v Esc", "Filter: all, not ready, ready, not pinned; clear search and filter"),
    ("e o", "Open the packet, or the evidence, in $EDITOR, then assess again"),
    ("f F", "Preview and apply this ruling's fix, or all of this packet's"),
    ("w", "Waive this ruling, with a reason"),
    ("p P", "Pin this packet, or every ready one in the list"),
    ("a A", "Queue this packet, or every ready and pinned one in the list"),
    ("d", "What has changed since the pin"),
    ("i", "Explain this ruling's rule"),
    ("r", "Read and assess everything again"),
    ("1 2", "The packets; the queue"),
    ("[ ]", "In the queue: earlier and later attempts"),
    ("? q", "This page; quit"),
)


def in_order(*bindings: Binding) -> list[BindingType]:
    """With priority, a key is acted on before the next is routed, so what is typed ahead lands where it was meant."""
    return [replace(each, priority=True, show=bool(each.description)) for each in bindings]


def help_lines() -> Iterator[Line]:
    yield from (((f"{keys:<9}", "bold yellow"), meaning) for keys, meaning in HELP)
    yield tuple((f"{sign} {kind}  ", style) for kind, (sign, style) in MARKS.items())
