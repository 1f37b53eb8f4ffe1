"""The review's screen: two tabs, a line of news, and the keys that work everywhere."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import ContentSwitcher, Footer, Static

from predispatch.core.errors import PredispatchError
from predispatch.review.desk import Desk
from predispatch.review.dialogs import Page, Question
from predispatch.review.errands import Errands, restart
from predispatch.review.keys import help_lines
from predispatch.review.packets_tab import PacketsTab
from predispatch.review.queue_tab import QueueTab
from predispatch.review.rows import safe
from predispatch.review.summaries import tally

_QUEUE_SECONDS = 2


class Review(App[None]):
    """The desk must be loaded. Its packets are assessed once the screen is up."""

    TITLE = "predispatch review"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "Pane, Input"
    CSS = """
    #tabs { height: 1; background: $panel; text-wrap: nowrap; }
    ContentSwitcher { height: 1fr; }
    #news { height: auto; min-height: 1; max-height: 3; background: $surface; padding: 0 1; }
    .zoomed Pane { display: none; }
    .zoomed Pane.zoom { display: block; height: 1fr !important; width: 1fr; }
    .zoomed Horizontal { display: none; }
    .zoomed Horizontal.zoom { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("z", "zoom", show=False),
        Binding("question_mark", "help", "keys", key_display="?"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.errands = desk, Errands()
        self.browser, self.queue = PacketsTab(self), QueueTab()
        self.tabs, self.news = Static(id="tabs"), Static(id="news")
        self.switcher = ContentSwitcher(self.browser, self.queue, initial="browser")

    def compose(self) -> ComposeResult:
        yield from (self.tabs, self.switcher, self.news, Footer())

    def on_mount(self) -> None:
        self.say(" ".join(self.desk.warnings), "$text-warning")
        self._show()
        self._start_assessing()
        self.set_interval(_QUEUE_SECONDS, self._poll_queue)

    def on_unmount(self) -> None:
        self.errands.close()

    def say(self, text: str, style: str = "") -> None:
        self.news.update(Content.styled(safe(text), style))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (PredispatchError, OSError) as error:
            self.say(str(error), "bold $text-error")

    async def run_action(self, *arguments: Any, **named: Any) -> bool:
        """Every key comes through here. Old news goes, and an error becomes news."""
        self.say("")
        with self._reporting():
            return await super().run_action(*arguments, **named)
        return True

    async def ask(self, dialog: Page | Question, then: Callable[[Any], Awaitable[None]]) -> None:
        async def answered(answer: object) -> None:
            if answer is not None and answer is not False:
                with self._reporting():
                    await then(answer)
                self._show()

        screen: Any = dialog
        await self.push_screen(screen, answered)

    async def reload(self) -> None:
        self.say("Assessing…")
        await self.errands.run(self.desk.load)
        if self.browser.item:
            await self.errands.run(self.desk.fresh, self.browser.item)
        self._show()
        self._start_assessing()

    def _start_assessing(self) -> None:
        restart(self, self._assess_all)

    async def _assess_all(self) -> None:
        with self._reporting():
            while self.desk.due:
                await self.errands.run(self.desk.assess_some, self.browser.item)
                self._show()
                await asyncio.sleep(0.02)  # the threads share one interpreter, and the screen needs its turn
            await self.read_queue()

    def _poll_queue(self) -> None:
        if self.switcher.current == "queue":
            restart(self, self._read_queue_quietly)

    async def _read_queue_quietly(self) -> None:
        with self._reporting():
            await self.read_queue()

    async def read_queue(self) -> None:
        listing = await self.errands.run(self.desk.listing)
        if listing is not None and listing != self.queue.listing:
            self.queue.show_listing(listing)
            self.browser.states = {each.id: str(each.state) for each in listing.packets}
        self._show()

    def _show(self) -> None:
        self.browser.show_items()
        queued = len(self.queue.listing.packets)
        tabs = (("browser", "1 Packets"), ("queue", f"2 Queue ({queued:,})" if queued else "2 Queue"))
        labels = (
            (f"[{label}]", "bold reverse") if name == self.switcher.current else f" {label} " for name, label in tabs
        )
        self.tabs.update(Text.assemble(*labels, "  ", tally(self.desk.items, len(self.desk.due), self.desk.finished)))

    def action_tab(self, name: str) -> None:
        self._unzoom()
        self.switcher.current = name
        self.screen.set_focus(self.queue.entries if name == "queue" else self.browser.packets)
        self._show()
        self._poll_queue()

    def action_zoom(self) -> None:
        if not self._unzoom() and self.focused:
            self.switcher.add_class("zoomed")
            for each in self.focused.ancestors_with_self[:2]:
                each.add_class("zoom")
            self.say("Zoomed: z shows the other panes again.")

    def _unzoom(self) -> bool:
        zoomed = self.switcher.has_class("zoomed")
        self.switcher.remove_class("zoomed")
        self.switcher.query(".zoom").remove_class("zoom")
        return zoomed

    def action_help(self) -> None:
        self.push_screen(Page("Keys", help_lines()))
