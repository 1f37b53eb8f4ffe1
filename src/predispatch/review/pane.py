"""A titled, scrolling pane of rows. It draws only what is in view, however many rows it holds."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from predispatch.review.keys import in_order
from predispatch.review.rows import Row, fitted

_CURSOR = Style(bgcolor="grey19")


class Pane(ScrollView, can_focus=True):
    """With a cursor, the keys move that. Without one, they scroll."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Pane {
        border-top: solid $foreground 30%;
        border-title-color: $foreground;
        background: $background;
        overflow: hidden scroll;
        scrollbar-size-vertical: 1;
        scrollbar-background: $surface;
        scrollbar-color: $foreground 40%;
        &:focus { border-top: double $accent; border-title-color: $accent; border-title-style: bold; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = in_order(
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown,ctrl+d,space", "page(1)"),
        Binding("pageup,ctrl+u", "page(-1)"),
        Binding("end,G", "move(1000000)"),
        Binding("home,g", "move(-1000000)"),
    )

    def __init__(self, id: str, *, wrap: bool = True) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Row] = ()
        self.cursor: int | None = None
        # Called at once, and not by a message, so that the next key acts on where the cursor now is.
        self.moved: Callable[[], None] = lambda: None
        self._wrap = wrap
        self._title = "", False
        self._pieces: list[tuple[int, int, int]] = []  # for each line on the screen: its row, start and end
        self._anchor: int | None = None

    def set_title(self, title: str, *, keep_end: bool = False) -> None:
        self._title = title, keep_end
        self.border_title = Content(fitted(title, max(8, self.size.width - 4), keep_end=keep_end).rstrip())

    def show(self, rows: Sequence[Row], *, cursor: int | None = None, centre: int | None = None) -> None:
        """`centre` is a row to scroll to. Without it the view stays where it is, as far as the cursor allows."""
        moved = cursor != self.cursor
        self.rows, self.cursor = rows, cursor if rows else None
        self._anchor = centre if centre is not None or cursor is None else cursor
        self._lay_out()
        if centre is not None:
            self._reveal(centre, centred=True)
        elif moved and self.cursor is not None:
            self._reveal(self.cursor)

    def on_resize(self) -> None:
        self.set_title(self._title[0], keep_end=self._title[1])
        self._lay_out()
        if self._anchor is not None:
            self._reveal(self._anchor, centred=True)

    def _lay_out(self) -> None:
        width = self.scrollable_content_region.width or 80
        self._pieces = [
            (at, *piece)
            for at, row in enumerate(self.rows)
            for piece in (
                _wrapped(row.text, max(8, width - len(row.gutter[0]) - (self.cursor is not None)))
                if self._wrap
                else [(0, len(row.text))]
            )
        ]
        self.virtual_size = Size(width, len(self._pieces))
        self.scroll_to(y=min(self.scroll_y, self.max_scroll_y), animate=False, immediate=True, force=True)
        self.refresh()

    def _reveal(self, at: int, *, centred: bool = False) -> None:
        first, after = bisect_left(self._pieces, (at, 0, 0)), bisect_left(self._pieces, (at + 1, 0, 0))
        height, top = self.scrollable_content_region.height, int(self.scroll_y)
        # A third of the way down, since what explains a line mostly follows it.
        top = first - max(0, height - (after - first)) // 3 if centred else min(first, max(top, after - height))
        self.scroll_to(y=max(0, top), animate=False, immediate=True, force=True)

    def action_move(self, by: int) -> None:
        if self.cursor is None:
            self.scroll_to(y=self.scroll_y + by, animate=False, immediate=True)
        else:
            self._move_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.action_move(by * max(1, self.scrollable_content_region.height - 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if self.cursor is not None and offset and offset.y + int(self.scroll_y) < len(self._pieces):
            self._move_to(self._pieces[offset.y + int(self.scroll_y)][0])

    def _move_to(self, at: int) -> None:
        self.cursor = self._anchor = max(0, min(at, len(self.rows) - 1))
        self._reveal(self.cursor)
        self.refresh()
        self.moved()

    def render_line(self, y: int) -> Strip:
        y += int(self.scroll_y)
        width, base = self.size.width, self.rich_style
        if y >= len(self._pieces):
            return Strip.blank(width, base)
        at, start, end = self._pieces[y]
        row = self.rows[at]
        body = Text(row.text[start:end])
        for left, right, style in row.spans:
            if left < end and right > start:
                body.stylize(style, max(0, left - start), right - start)
        pointer = "" if self.cursor is None else "▶" if at == self.cursor and not start else " "
        gutter = (" " * (len(row.gutter[0]) + _hang(row.text)), "") if start else row.gutter
        line = Text.assemble((pointer, "bold"), gutter, body, end="")
        if at == self.cursor:
            base += _CURSOR
        segments = line.render(self.app.console)
        # For NO_COLOR, Textual turns colours to greys, and red comes out too dark to read.
        return (
            Strip(Segment.remove_color(segments) if self.app.no_color else segments)
            .apply_style(base)
            .adjust_cell_length(width, base)
        )


def _hang(text: str) -> int:
    """How far the later lines of a wrapped row are indented, so that code keeps its shape."""
    indent = len(text) - len(text.lstrip(" "))
    return min(indent + 2, 10) if indent else 0


def _wrapped(text: str, room: int) -> Iterator[tuple[int, int]]:
    start, width = 0, room
    while cell_len(text[start : start + 2 * width]) > width:
        fits = width if text.isascii() else len(set_cell_size(text[start : start + 2 * width], width).rstrip(" "))
        space = text.rfind(" ", start + fits // 3, start + fits + 1)
        end = space + 1 if space > start else start + max(1, fits)
        yield start, end
        start, width = end, max(8, room - _hang(text))
    if start < len(text) or not start:
        yield start, len(text)
