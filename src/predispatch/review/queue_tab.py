"""The queue tab: states, dependencies, and two failed attempts side by side."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from predispatch.core.text import split_lines
from predispatch.queue.records import Entry, Failure, Listing
from predispatch.report.styled import Line
from predispatch.review.keys import in_order
from predispatch.review.pane import Pane
from predispatch.review.rows import Row, fitted, row, rows_of

_OUTPUT_LINES = 2_000
_NAMED = 20


class QueueTab(Vertical):
    DEFAULT_CSS = """
    QueueTab #entries { height: 4; }
    QueueTab #entry { height: 6; }
    QueueTab Horizontal { height: 1fr; }
    QueueTab Horizontal Pane { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = in_order(
        Binding("1", "app.tab('browser')"),
        Binding("left_square_bracket", "attempts(1)", "earlier attempts", key_display="["),
        Binding("right_square_bracket", "attempts(-1)", "later", key_display="]"),
    )

    def __init__(self) -> None:
        super().__init__(id="queue")
        self.listing = Listing(None, ())
        self.entries, self.detail = Pane("entries", wrap=False), Pane("entry")
        self.attempts = Pane("earlier"), Pane("later")
        self.entries.moved = self._show_entry
        self._entry: Entry | None = None
        self._back = 0  # how far from the latest the pair of attempts is

    def compose(self) -> ComposeResult:
        yield self.entries
        yield self.detail
        with Horizontal():
            yield from self.attempts

    def on_resize(self) -> None:
        self.show_listing(self.listing)

    def show_listing(self, listing: Listing) -> None:
        self.listing, packets = listing, listing.packets
        at = next((at for at, each in enumerate(packets) if self._entry and each.id == self._entry.id), 0)
        rows = list(_entry_rows(packets, max(8, self.size.width // 3))) if packets else []
        self.entries.styles.height = 1 + max(1, min(len(packets), self.size.height // 4))
        self.entries.set_title(f"Queue, paused: {listing.paused.reason}" if listing.paused else "Queue")
        empty = row(("The queue is empty. In the packets tab, a adds a pinned packet.", "dim"))
        self.entries.show(rows or [empty], cursor=at if rows else None)
        self._show_entry()

    def _show_entry(self) -> None:
        entry = self.listing.packets[self.entries.cursor or 0] if self.listing.packets else None
        self.detail.set_title(f"{entry.id}: {entry.title}" if entry else "")
        self.detail.show(rows_of(_entry_lines(entry, self.listing)) if entry else [])
        was, self._entry = self._entry, entry
        if not (entry and was and (entry.id, entry.failures) == (was.id, was.failures)):
            self._back = 0
            self.action_attempts(0)

    def action_attempts(self, back: int) -> None:
        failures = self._entry.failures if self._entry else ()
        self._back = max(0, min(self._back + back, len(failures) - 2))
        first = max(0, len(failures) - 2 - self._back)
        pair = failures[first : first + 2]
        for side, pane in enumerate(self.attempts):
            if side >= len(pair):
                pane.set_title("" if side else "No attempt has failed")
                pane.show([])
                continue
            failure, other = pair[side], pair[1 - side] if pair[1:] else None
            alike = (
                ""
                if not (other and side)
                else ", the same"
                if other.fingerprint == failure.fingerprint
                else ", another"
            )
            pane.set_title(f"Failure {first + side + 1}/{len(failures)}: {failure.kind}{alike}")
            rows, cause = _attempt_rows(failure, other)
            pane.show(rows, centre=cause)


def _entry_rows(entries: tuple[Entry, ...], widest: int) -> Iterator[Row]:
    from predispatch.report.queue import STYLES

    state_width, width = max(len(each.state) for each in entries), min(widest, max(len(each.id) for each in entries))
    for each in entries:
        state, name = f"{each.state:<{state_width}}", fitted(each.id, width, keep_end=True)
        reason = each.reason.replace(f"{each.source}#", "#")
        yield row(
            (state, STYLES.get(each.state, "")), " ", (name, "bold"), f" {each.attempts}/{each.max_attempts} {reason}"
        )


def _entry_lines(entry: Entry, listing: Listing) -> Iterator[Line]:
    states = {each.id: str(each.state) for each in listing.packets}

    def named(keys: list[str]) -> str:
        shown = [f"{key.replace(f'{entry.source}#', '#')} ({states.get(key, 'not queued')})" for key in keys[:_NAMED]]
        return ", ".join(shown + [f"{len(keys) - _NAMED:,} more"] * (len(keys) > _NAMED)) or "nothing"

    yield ((f"{entry.state}: ", "bold"), entry.reason.replace(f"{entry.source}#", "#"))
    yield (("requires: ", "bold"), named(list(entry.requires)))
    yield (("needed by: ", "bold"), named([each.id for each in listing.packets if entry.id in each.requires]))
    for ruling in entry.rulings:
        yield ((f"✗ {ruling.rule}", "red"), f", line {ruling.line}: {ruling.reason}")


def _attempt_rows(failure: Failure, other: Failure | None) -> tuple[list[Row], int]:
    """Its output with `≠` on the lines that the other lacks, and the row of its cause."""
    lines = split_lines(failure.output or failure.excerpt)[-_OUTPUT_LINES:]
    theirs = set(split_lines(other.output or other.excerpt)) if other else set(lines)
    cause = failure.excerpt.partition("\n")[0].strip("… ")
    at = next((at for at in reversed(range(len(lines))) if cause and cause in lines[at]), len(lines) - 1)
    rows = [
        row((line, "bold red" if number == at else ""), gutter=(" " if line in theirs else "≠", "yellow"))
        for number, line in enumerate(lines)
    ]
    return rows, max(0, at)
