"""The packets tab: what its keys do."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Protocol

from textual.app import SuspendNotSupported
from textual.binding import BindingType

from predispatch.core.errors import InputError
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.core.text import clip, counted
from predispatch.cut.repair import Repair, write_repair
from predispatch.report.explain import explain, explanation_lines
from predispatch.report.fix import diff_lines
from predispatch.review.browser import VIEWS, Browser
from predispatch.review.desk import Desk, is_paid_for
from predispatch.review.dialogs import Page, Question
from predispatch.review.editor import editor_command, run_editor
from predispatch.review.errands import Errands
from predispatch.review.item import Item, PinState
from predispatch.review.keys import PACKET_KEYS, in_order
from predispatch.review.since_pin import since_pin


class Host(Protocol):
    desk: Desk
    errands: Errands

    def say(self, text: str, style: str = "") -> None: ...

    async def ask(self, dialog: Page | Question, then: Callable[[Any], Awaitable[None]]) -> None:
        """`then` gets the answer, unless the dialog is cancelled."""

    async def reload(self) -> None: ...

    async def read_queue(self) -> None: ...


class PacketsTab(Browser):
    BINDINGS: ClassVar[list[BindingType]] = in_order(*PACKET_KEYS)

    def __init__(self, host: Host) -> None:
        super().__init__(host.desk)
        self.host = host
        self.errands = host.errands

    async def _current(self) -> Item:
        """The packet under the cursor, assessed."""
        if self.item:
            await self.errands.run(self.desk.fresh, self.item)
            self.show_items()
        if self.item is None:
            raise InputError("No packet is listed.")
        return self.item

    async def action_blocking(self, step: int) -> None:
        was_pending = self.item is not None and self.item.pending
        item, here = await self._current(), self.packets.cursor or 0
        if was_pending and self.ruling and self.ruling.blocking:
            return
        if found := next((each for each in self.beyond(step) if each.blocking), None):
            self.go_to(here, found)
            return
        # A ruling on the preamble is in every task, and is visited once.
        places = [(here + step * count) % len(self.listed) for count in range(1, len(self.listed) + 1)]
        seen = {(item.source, each.line, each.id) for each in item.rulings}
        for at in places:
            other = self.listed[at]
            fresh = (
                each for each in other.rulings[::step] if at == here or (other.source, each.line, each.id) not in seen
            )
            if found := next((each for each in fresh if each.blocking), None):
                self.go_to(at, found)
                return
        self.host.say("Nothing blocks so far." if self.desk.due else "Nothing blocks.")

    async def action_search(self) -> None:
        question = Question("Search ids, text and rulings", "Enter lists what matches. Esc cancels.", self.search)
        await self.host.ask(question, self._search)

    async def _search(self, text: str) -> None:
        self.search = text
        self.show_items()
        self.go_to_start()

    def action_view(self) -> None:
        names = list(VIEWS)
        self.view = names[(names.index(self.view) + 1) % len(names)]
        self.show_items()

    async def action_clear(self) -> None:
        self.view = "all"
        await self._search("")

    async def action_reload(self) -> None:
        await self._assess_again("Assessed again.")

    async def _assess_again(self, done: str) -> None:
        was = self.item
        await self.host.reload()
        self.host.say(f"{done} {await self._standing(was)}")

    async def _standing(self, was: Item | None) -> str:
        item = await self.errands.run(self.desk.fresh, was) if was else None
        self.show_items()
        if item is None or item.assessment is None:
            return ""
        if not item.ready:
            return f"{counted(sum(each.blocking for each in item.rulings), 'blocking ruling')} left here: n goes on."
        return f"It is ready: {'a queues it' if item.pin_state is PinState.CURRENT else 'p pins it'}."

    async def action_edit(self) -> None:
        item = await self._current()
        if not self.desk.is_on_disk(item):
            raise InputError("This packet was read from a commit, so there is no file to edit.")
        await self._edit(self.desk.repository.folder / item.source, self.line)

    async def action_open(self) -> None:
        await self._current()
        evidence, root = self.evidence, self.desk.repository.root
        if not isinstance(evidence, Excerpt):
            raise InputError("The evidence that is shown is not a file.")
        file = (self.desk.repository.folder / evidence.path).resolve()
        is_plan = self.item is not None and evidence.path == self.item.source
        if root is None or not file.is_file() or not (is_plan or file.is_relative_to(root)):
            raise InputError("this file is not in the work tree", evidence.path)
        await self._edit(file, evidence.line)

    async def _edit(self, file: Path, line: int) -> None:
        command = editor_command(file, line)
        try:
            with self.app.suspend():
                trouble = run_editor(command)
        except SuspendNotSupported:
            trouble = run_editor(command)
        await self._assess_again("Assessed again.")
        if trouble:
            self.host.say(trouble, "bold $text-error")

    async def action_fix(self, every: bool) -> None:
        item = await self._current()
        rulings = item.rulings if every else [self.ruling] if self.ruling else []
        repair = await self.errands.run(self.desk.repair, item, rulings)
        if repair is None:
            raise InputError(
                f"{'No ruling here has a' if every else 'This has no'} fix with one clear answer: e edits it."
            )
        await self.host.ask(
            Page(f"Fix {counted(len(repair.rulings), 'ruling')}", diff_lines(repair.diff), "applies it"),
            partial(self._apply, repair),
        )

    async def _apply(self, repair: Repair, _: bool) -> None:
        await self.errands.run(write_repair, self.desk.repository.root, repair)
        await self._assess_again("Fixed.")

    async def action_waive(self) -> None:
        item, ruling = await self._current(), self.ruling
        if ruling is None or ruling.status is Status.HELD:
            raise InputError("There is nothing to waive here: n goes to a blocking ruling.")
        question = f"Waive `{ruling.rule}` on `{clip(ruling.subject, 40)}`. Why?"
        hint = "A reason is required. Enter waives. Esc cancels."
        await self.host.ask(
            Question(question, hint, ruling.waived or "", required=True), partial(self._waive, item, ruling)
        )

    async def _waive(self, item: Item, ruling: Ruling, reason: str) -> None:
        count = await self.errands.run(self.desk.waive, item, ruling, reason)
        self.host.say(f"Waived{f' in {count} tasks' if count > 1 else ''}. {await self._standing(item)}")

    async def action_pin(self, every: bool) -> None:
        item = await self._current()
        if not every and item.error:
            raise item.error
        if not every and is_paid_for(item):
            raise InputError("Its pin holds a model's or a command's rulings. Renew it with `assess --pin`.")
        self.host.say("Pinning…")
        pinned = await self.errands.run(self.desk.pin, self.listed if every else [item], only_ready=every)
        self.show_items()
        if every:
            self.host.say(f"Pinned {counted(len(pinned), 'ready packet')}.{' A queues them.' if pinned else ''}")
        else:
            self.host.say("Pinned. a queues it." if item.ready else "Pinned, but not ready: the gate will refuse it.")

    async def action_enqueue(self, every: bool) -> None:
        from predispatch.report.queue import added_lines

        item = await self._current()
        items = [each for each in self.listed if each.ready and each.pin_state is PinState.CURRENT] if every else [item]
        if not items:
            raise InputError("No packet in the list is both ready and pinned: P pins those that are ready.")
        if not every and item.ready and item.pin_state in (PinState.NONE, PinState.EDITED, PinState.DAMAGED):
            raise InputError("The queue takes only what is pinned as it stands: p pins it.")
        if not every and not item.ready:
            raise InputError("It is not ready. Fix or waive what blocks it: n goes there.")
        self.host.say("At the gate…")
        added = await self.errands.run(self.desk.enqueue, items)
        await self.host.read_queue()
        if added.errors:
            raise added.errors[0]
        refused = sum(each.refusal is not None for each in added.packets)
        queued = sum(each.outcome in ("added", "replaced", "unchanged") for each in added.packets)
        self.host.say(
            f"Queued {counted(queued, 'packet')}{f', refused {refused:,}' if refused else ''}. 2 shows the queue."
        )
        if refused:
            await self.app.push_screen(Page("The gate refused", added_lines(added)))

    async def action_since_pin(self) -> None:
        item = await self._current()
        if item.pin is None:
            raise InputError(
                f"It has no pin{' that can be read' if item.pin_state is PinState.DAMAGED else ''}: p pins it."
            )
        await self.app.push_screen(
            Page(f"Since the pin: {item.key}", await self.errands.run(since_pin, self.desk, item))
        )

    async def action_explain(self) -> None:
        if self.ruling:
            await self.app.push_screen(Page("The rule", explanation_lines(explain(self.ruling.rule))))
