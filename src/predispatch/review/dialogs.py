"""What opens over the review: a page to read or confirm, and a question."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from predispatch.report.styled import Line
from predispatch.review.keys import in_order
from predispatch.review.pane import Pane
from predispatch.review.rows import rows_of, safe


class Page(ModalScreen[bool]):
    """With `confirm`, Enter gives True."""

    DEFAULT_CSS = """
    Page { align: center middle; background: $background 70%; }
    Page > Vertical { width: 100%; max-width: 120; height: auto; max-height: 100%; }
    Page Pane { padding: 0 1; background: $surface; scrollbar-background: $surface; }
    Page Static { padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = in_order(
        Binding("enter,y", "answer(True)"),
        Binding("escape,q,n,question_mark", "answer(False)"),
    )

    def __init__(self, heading: str, lines: Iterable[Line], confirm: str = "") -> None:
        super().__init__()
        self.heading, self.rows, self.confirm = heading, rows_of(lines), confirm

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Pane("page")
            yield Static(Content(f"Enter {self.confirm}   Esc cancels" if self.confirm else "↑↓ scroll   Esc closes"))

    def on_mount(self) -> None:
        pane = self.query_one(Pane)
        pane.set_title(self.heading)
        pane.show(self.rows)
        self.on_resize()

    def on_resize(self) -> None:
        width = max(20, min(self.app.size.width, 120) - 12)
        wanted = sum(1 + len(each.text) // width for each in self.rows) + 2
        self.query_one(Pane).styles.height = min(wanted, self.app.size.height - 1)

    def action_answer(self, yes: bool) -> None:
        self.dismiss(yes and bool(self.confirm))


class Question(ModalScreen[str | None]):
    """One line of text, asked at the foot of the screen. Escape gives None."""

    DEFAULT_CSS = """
    Question { align: left bottom; background: transparent; }
    Question > Vertical { height: auto; padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str, hint: str, value: str = "", *, required: bool = False) -> None:
        super().__init__()
        self.question, self.hint, self.value, self.required = question, hint, value, required

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Content(safe(self.question)))
            yield Input(self.value, placeholder=self.hint, compact=True)

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Input))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() or not self.required:
            self.dismiss(event.value.strip())
