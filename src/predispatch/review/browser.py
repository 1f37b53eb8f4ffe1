"""The packets tab's four panes, and moving about in them."""

import asyncio
from collections.abc import Callable
from weakref import WeakKeyDictionary

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from predispatch.core.ruling import Evidence, Excerpt, Ruling
from predispatch.review.desk import Desk
from predispatch.review.errands import restart
from predispatch.review.evidence import Shown, as_recorded, in_source, ordered_evidence
from predispatch.review.item import Item, PinState
from predispatch.review.packet_text import PacketText
from predispatch.review.pane import Pane
from predispatch.review.rows import Row, fitted, row, rows_of, worst
from predispatch.review.summaries import name_of, packet_row, ruling_detail, ruling_title

VIEWS: dict[str, Callable[[Item], bool]] = {
    "all": lambda item: True,
    "not ready": lambda item: not item.ready,
    "ready": lambda item: item.ready,
    "not pinned": lambda item: item.pin_state is not PinState.CURRENT,
}


class Browser(Vertical):
    DEFAULT_CSS = """
    Browser #packets { height: 4; }
    Browser Horizontal { height: 1fr; }
    Browser #text { width: 11fr; }
    Browser #evidence { width: 9fr; }
    Browser #ruling { height: 5; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(id="browser")
        self.desk = desk
        self.view, self.search = "all", ""
        self.states: dict[str, str] = {}  # in the queue, by key
        self.listed: list[Item] = []
        self.item: Item | None = None
        self.ruling: Ruling | None = None
        self.packets, self.text = Pane("packets", wrap=False), Pane("text")
        self.source, self.detail = Pane("evidence"), Pane("ruling")
        self.packets.moved, self.text.moved = self._packet_moved, self._line_moved
        self._text = PacketText(Item(""))
        self._evidence = 0
        self._rows: WeakKeyDictionary[Item, tuple[object, Row]] = WeakKeyDictionary()

    def compose(self) -> ComposeResult:
        yield self.packets
        with Horizontal():
            yield self.text
            yield self.source
        yield self.detail

    def on_resize(self) -> None:
        self.detail.styles.height = max(5, self.size.height // 7)
        self.show_items()

    @property
    def evidence(self) -> Evidence | None:
        pieces = ordered_evidence(self.ruling)
        return pieces[self._evidence % len(pieces)] if pieces else None

    @property
    def line(self) -> int:
        """The line of the packet's file that the cursor is on."""
        if self.item and self.item.error and self.item.error.source == self.item.source:
            return self.item.error.line or 1
        return self.ruling.line if self.ruling else (self._text.numbers or [1])[self.text.cursor or 0] or 1

    def show_items(self) -> None:
        """Bring the list up to date with the desk. The cursor stays on its packet, if that is still listed."""
        items, search = self.desk.items, self.search.casefold()
        self.listed = [each for each in items if VIEWS[self.view](each) and (not search or search in each.words)]
        here = self.item and self.item.identity
        at = next((at for at, each in enumerate(self.listed) if each.identity == here), None)
        at = min(self.packets.cursor or 0, len(self.listed) - 1) if at is None else at
        one_plan = len({each.source for each in items}) == 1
        width = min(max((len(name_of(each, one_plan)) for each in items), default=1), max(8, self.size.width // 4))
        rows = [self._row(each, one_plan, width) for each in self.listed]
        self.packets.styles.height = 1 + max(1, min(len(items), self.size.height // 5))
        self.packets.show(
            rows or [row(("Nothing is listed. Esc clears the filter.", "dim"))], cursor=at if rows else None
        )
        self._show_item(self.listed[at] if rows else None)

    def _row(self, item: Item, one_plan: bool, width: int) -> Row:
        layout, state = (one_plan, width), self.states.get(item.key)
        if item not in self._rows or self._rows[item][0] != (layout, state):
            name = fitted(name_of(item, one_plan), width, keep_end=True)
            self._rows[item] = (layout, state), packet_row(item, name, state)
        return self._rows[item][1]

    def _show_item(self, item: Item | None) -> None:
        notes = [f"Packet {(self.packets.cursor or 0) + 1:,} of {len(self.listed):,}" if item else "Packets"]
        notes += [self.view] * (self.view != "all") + [f'matching "{self.search}"'] * bool(self.search)
        self.packets.set_title(", ".join(notes))
        if item is self.item and item is not None:
            return
        was, self.item = self.item, item
        self._text = PacketText(item or Item(""))
        self.text.set_title(item.source if item else "Text", keep_end=True)
        if item and was and was.identity == item.identity and was.assessment:
            self._stay(item)
        else:
            self.go_to_start()

    def _stay(self, item: Item) -> None:
        """After a packet is assessed again: on the same ruling, or else on the same line."""
        same = next(
            (
                each
                for each in item.rulings
                if self.ruling and (each.id, each.line) == (self.ruling.id, self.ruling.line)
            ),
            None,
        )
        at = self._text.row_of(same) if same else min(self.text.cursor or 0, len(self._text.numbers) - 1)
        self._select(same or worst(self._text.rulings_on(at)), at)

    def go_to_start(self) -> None:
        """The first match of the search, or else the ruling that matters most."""
        at = self._text.match(self.search, self._text.start) if self.search else None
        rulings = self.item.rulings if self.item else ()
        own = [each for each in rulings if each.blocking or self._text.row_of(each) >= self._text.start]
        ruling = worst(own if at is None else self._text.rulings_on(at))
        at = at if at is not None else self._text.row_of(ruling) if ruling else self._text.start
        self._select(ruling, at, centre=True)

    def _select(self, ruling: Ruling | None, at: int, *, centre: bool = False) -> None:
        self.ruling, self._evidence = ruling, 0
        self.text.show(self._text.rows(ruling, self.search), cursor=at, centre=at if centre else None)
        self.detail.set_title(ruling_title(self.item, ruling) if self.item else "Ruling")
        self.detail.show(rows_of(ruling_detail(self.item, ruling)) if self.item else [], centre=0)
        self._show_evidence()

    def _show_evidence(self) -> None:
        none = [row(("There is none: this could not be checked.", "dim"))] if self.ruling else []
        self._show_source(as_recorded(self.evidence) if self.evidence else Shown("Evidence", none))
        restart(self, self._read_source)

    async def _read_source(self) -> None:
        await asyncio.sleep(0.03)  # while a key repeats, this is cancelled before it reads anything
        if self.item and isinstance(evidence := self.evidence, Excerpt):
            self._show_source(await asyncio.to_thread(in_source, self.desk.assessor.ground, self.item, evidence))

    def _show_source(self, shown: Shown) -> None:
        count = len(ordered_evidence(self.ruling))
        more = f", {self._evidence % count + 1} of {count} (x)" if count > 1 else ""
        self.source.set_title(shown.title + more, keep_end=True)
        self.source.show(shown.rows, centre=shown.centre)

    def _packet_moved(self) -> None:
        self._show_item(self.listed[self.packets.cursor or 0])

    def _line_moved(self) -> None:
        at = self.text.cursor or 0
        if (ruling := worst(self._text.rulings_on(at))) != self.ruling:
            self._select(ruling, at)

    def go_to(self, at: int, ruling: Ruling | None = None) -> None:
        self.packets.show(self.packets.rows, cursor=at)
        self._show_item(self.listed[at])
        if ruling:
            self._select(ruling, self._text.row_of(ruling), centre=True)

    def beyond(self, step: int) -> list[Ruling]:
        """This packet's rulings after the cursor, or before it, nearest first."""
        rulings = list(self.item.rulings if self.item else ())[::step]
        if self.ruling in rulings:
            return [each for each in rulings[rulings.index(self.ruling) + 1 :] if each != self.ruling]
        return [each for each in rulings if (self._text.row_of(each) - (self.text.cursor or 0)) * step > 0]

    def action_packet(self, step: int) -> None:
        if self.listed:
            self.go_to(max(0, min((self.packets.cursor or 0) + step, len(self.listed) - 1)))

    def action_ruling(self, step: int) -> None:
        if following := self.beyond(step):
            self.go_to(self.packets.cursor or 0, following[0])

    def action_match(self) -> None:
        if self.search and (at := self._text.match(self.search, (self.text.cursor or 0) + 1)) is not None:
            self._select(worst(self._text.rulings_on(at)), at, centre=True)

    def action_evidence(self) -> None:
        self._evidence += 1
        self._show_evidence()
