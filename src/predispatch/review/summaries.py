"""The words for a packet's row in the list, and for one ruling."""

from collections import Counter
from collections.abc import Iterator, Sequence

from predispatch.assess.verdict import Verdict
from predispatch.core.ruling import Ruling, Status
from predispatch.core.text import counted
from predispatch.report.styled import Line, Piece
from predispatch.report.text import counts_text
from predispatch.review.item import Item, PinState
from predispatch.review.rows import MARKS, Row, fitted, kind_of, row

_VERDICTS = {Verdict.READY: "green", Verdict.RECUT: "bold red", Verdict.REJECT: "bold magenta"}
_PINS = {
    PinState.NONE: ("no pin", "dim"),
    PinState.CURRENT: ("pinned", "green"),
    PinState.EDITED: ("edited", "yellow"),
    PinState.STALE: ("stale", "yellow"),
    PinState.DAMAGED: ("damaged", "red"),
}
_COUNTED = ("blocks", "violated", "unverifiable", "held")


def name_of(item: Item, one_plan: bool) -> str:
    """The tasks of one plan are told apart by their ids alone."""
    return (
        f"#{item.chosen.packet.id}"
        if item.chosen and one_plan and item.key != item.source and not item.chosen.packet.native
        else item.key
    )


def packet_row(item: Item, name: str, state: str | None) -> Row:
    """`name` is fitted to its column already, and `state` is the packet's in the queue."""
    title = " ".join(item.chosen.packet.title.split()) if item.chosen else ""
    if item.assessment is None:
        verdict = ("error ", "bold red") if item.error else ("…     ", "dim")
        return row(verdict, " ", name, " ", (item.error.message if item.error else title, "dim"))
    kinds = Counter(map(kind_of, item.rulings))
    counts = (
        (
            fitted(f"{MARKS[kind][0]}{kinds[kind]}" if kinds[kind] else "·", 5 if kind == "held" else 4),
            MARKS[kind][1] if kinds[kind] else "dim",
        )
        for kind in _COUNTED
    )
    pin, pin_style = _PINS[item.pin_state]
    notes: list[Piece] = [(f"[{state}] ", "cyan")] if state else []
    notes += [(f"[{kinds['waived']} waived] ", MARKS["waived"][1])] if kinds["waived"] else []
    unused = len(item.assessment.unused_waivers)
    notes += [(f"[{counted(unused, 'unused waiver')}] ", "yellow")] if unused else []
    verdict = (f"{item.assessment.verdict:<6}", _VERDICTS[item.assessment.verdict])
    return row(verdict, " ", (name, "bold"), " ", *counts, (f"{pin:<8}", pin_style), *notes, title)


def tally(items: Sequence[Item], due: int, finished: int) -> str:
    ready, pending = sum(each.ready for each in items), sum(each.pending for each in items)
    parts = [(len(items) - ready - pending, "not ready"), (ready, "ready"), (finished, "finished"), (due, "to assess")]
    return ", ".join(f"{count:,} {word}" for count, word in parts if count) or "no packets"


def ruling_title(item: Item, ruling: Ruling | None) -> str:
    if ruling is None:
        return "Ruling"
    by = "" if ruling.by == "rule" else f", by a {ruling.by}"
    return f"Ruling {item.rulings.index(ruling) + 1} of {len(item.rulings)}: {ruling.rule}, line {ruling.line}{by}"


def ruling_detail(item: Item, ruling: Ruling | None) -> Iterator[Line]:
    if item.error:
        yield (("error", "bold red"), f": {item.error}")
        yield (("Press e to edit the file.", "dim"),)
    if item.assessment is None:
        return
    if ruling is None:
        read_by = f"{item.assessment.model} read the prose." if item.assessment.model else "No model read the prose."
        yield (f"Claims: {counts_text(item.rulings)}. {read_by}",)
    else:
        kind = kind_of(ruling)
        unproven = ", unverifiable" if kind != "unverifiable" and ruling.status is Status.UNVERIFIABLE else ""
        yield ((f"{MARKS[kind][0]} {kind}{unproven}", MARKS[kind][1]), f": {ruling.reason}")
        if ruling.waived:
            yield (("waiver: ", "bold"), ruling.waived)
        elif ruling.fix:
            yield (("fix: ", "bold"), ruling.fix, ("  (f previews it)" if ruling.edits else "", "cyan"))
    for waiver in item.assessment.unused_waivers:
        yield (("unused waiver", "yellow"), f": {waiver.rule} on {waiver.subject} ({waiver.reason})")
