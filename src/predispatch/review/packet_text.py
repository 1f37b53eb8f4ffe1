"""A packet's text, with each claim marked by its ruling."""

from collections.abc import Iterator

from predispatch.core.ruling import Ruling
from predispatch.core.text import split_lines
from predispatch.review.item import Item
from predispatch.review.rows import MARKS, Row, Span, kind_of, safe, worst

_GAP = 0  # stands for the lines of other tasks


class PacketText:
    """The packet's own lines of its file, under the preamble and notes that its worker gets with it."""

    def __init__(self, item: Item) -> None:
        self.numbers: list[int] = []
        self._lines: list[str] = []
        self._rulings: dict[int, list[Ruling]] = {}
        self._places: dict[int, int] = {}
        self.start = 0  # the row where the packet's own text begins
        if item.chosen is None:
            return
        packet = item.chosen.packet
        if packet.rendered_from:  # a tracker's JSON is unreadable, so show what the worker gets
            self._lines = [safe(each) for each in split_lines(packet.text)]
            self.numbers = [packet.line] * len(self._lines)
        else:
            source = item.chosen.shelf.source(item.source).lines
            self.numbers = list(_shown(item, len(source)))
            self._lines = [safe(source[number - 1]) if number != _GAP else "⋯" for number in self.numbers]
        rows = {number: at for at, number in reversed(list(enumerate(self.numbers)))}
        self.start = rows.get(packet.line, 0)
        for ruling in item.rulings:
            at = self._find(ruling) if packet.rendered_from else rows.get(ruling.line, self.start)
            self._rulings.setdefault(at, []).append(ruling)
            self._places[id(ruling)] = at

    def _find(self, ruling: Ruling) -> int:
        needles = (safe(each) for each in (ruling.quote.partition("\n")[0], ruling.subject) if each)
        return next((at for needle in needles for at, line in enumerate(self._lines) if needle in line), 0)

    def rulings_on(self, at: int) -> list[Ruling]:
        return self._rulings.get(at, [])

    def row_of(self, ruling: Ruling) -> int:
        return self._places.get(id(ruling), self.start)

    def match(self, search: str, start: int) -> int | None:
        """The first row from `start` that holds the text, going round to the top."""
        found = [at for at, line in enumerate(self._lines) if search.casefold() in line.casefold()]
        return next((at for at in found if at >= start), found[0] if found else None)

    def rows(self, selected: Ruling | None, search: str = "") -> list[Row]:
        width = len(str(max(self.numbers, default=1)))
        rows = []
        for at, (number, line) in enumerate(zip(self.numbers, self._lines, strict=True)):
            rulings = self.rulings_on(at)
            sign, style = MARKS[kind_of(top)] if (top := worst(rulings)) else (" ", "dim")
            spans: list[Span] = [(0, len(line), "bold")] if line.startswith("#") else []
            # The worst is painted last, so that it shows where claims overlap.
            spans += (_claim(line, each, each == selected) for each in sorted(rulings, key=lambda each: each == top))
            if search and (found := line.lower().find(search.lower())) >= 0:
                spans.append((found, found + len(search), "bold italic underline"))
            rows.append(Row(line, tuple(spans), (f"{sign} {number or '':>{width}} ", style)))
        return rows


def _shown(item: Item, length: int) -> Iterator[int]:
    assert item.chosen is not None
    packet = item.chosen.packet
    ranges = [(passage[0].line, passage[-1].end) for passage in packet.context if passage]
    ranges += [(1, length) if packet.native else (packet.line, packet.end)]
    ranges += [(each.line, each.line) for each in item.rulings]
    last = 0
    for number in sorted({number for start, end in ranges for number in range(max(1, start), min(end, length) + 1)}):
        # A single line left out is the blank one between two passages.
        yield from [_GAP] if number > last + 2 and last else [last + 1] if number == last + 2 else []
        yield number
        last = number


def _claim(line: str, ruling: Ruling, selected: bool) -> Span:
    style = MARKS[kind_of(ruling)][1] + (" reverse" if selected else " underline")
    subject = safe(ruling.subject)
    # A subject may be fuller than what was written: a whole path for a file's name, or a member with its type.
    for needle in filter(None, (subject, subject.rpartition("/")[2], subject.rpartition(".")[2])):
        if (start := line.find(needle)) >= 0:
            return start, start + len(needle), style
    return len(line) - len(line.lstrip()), len(line), style
