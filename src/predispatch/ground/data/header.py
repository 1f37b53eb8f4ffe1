"""Finding the header among a sheet's first rows, under any titles, notes and empty rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from predispatch.core.records import frozen
from predispatch.core.text import composed
from predispatch.ground.data.cells import NUMBERS, Sort, sort_of
from predispatch.ground.data.table import Row

SAMPLE_ROWS = 200
_MOST_NOTES = 20


@frozen
class Header:
    line: int
    columns: tuple[str, ...]
    present: bool | None
    margin: int = 0  # empty columns to the left of the table


def find_header(sample: Sequence[Row]) -> Header:
    """`sample` holds no empty rows."""
    if not sample:
        return Header(1, (), False)
    at = _first_full_row(sample)
    (line, first), body = sample[at], [cells for _, cells in sample[at + 1 :]]
    used = [place for cells in (first, *body) for place, cell in enumerate(cells) if cell and place < len(first)]
    margin, width = min(used), max(used) + 1
    present = _is_header(first, body)
    names = first[margin:width] if present is not False else [""] * (width - margin)
    return Header(
        line, tuple(composed(name) or f"column {place}" for place, name in enumerate(names, 1)), present, margin
    )


def body_rows(rows: Iterable[Row], header: Header) -> Iterator[Row]:
    """The rows of data, all of one width, without the notes that may follow them."""
    start, margin, width = header.line + (header.present is not False), header.margin, len(header.columns)
    held: list[Row] = []
    last = start - 1
    for line, cells in rows:
        if line < start:
            continue
        if margin or len(cells) != width:
            cells = (cells[margin:] + [""] * width)[:width]
        if width > 1 and not cells[-1] and len(held) < _MOST_NOTES and _is_note(cells, bool(held) or line > last + 1):
            held.append((line, cells))  # only the end of the file shows whether it is a footnote
            continue
        if held:
            yield from held
            held = []
        last = line
        yield line, cells


def _is_note(cells: list[str], apart: bool) -> bool:
    if len(cells) > 3 and apart and " " in cells[0] and not any(cells[2:]):
        return True  # a note with a separator in it
    opens = cells[0].lower().startswith(("#", "*", "`", "©", "source", "note"))
    return not any(cells[1:]) and (opens or (" " in cells[0] and (apart or len(cells[0]) > 40)))


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _first_full_row(sample: Sequence[Row]) -> int:
    usual = Counter(_filled(cells) for _, cells in sample if _filled(cells) > 1).most_common(1)
    least = max(2, usual[0][0] * 0.6) if usual and usual[0][1] * 4 >= len(sample) else 1
    at = next(at for at, (_, cells) in enumerate(sample) if _filled(cells) >= least)
    # A title with a separator in it looks like a header, until a better one follows.
    for later in range(at + 1, min(at + _MOST_NOTES, len(sample) - 1)):
        (line, cells), (above, upper) = sample[later], sample[later - 1]
        apart = line > above + 1 or _filled(cells) > _filled(sample[at][1]) or upper[0].startswith("#")
        if apart and _names_only(cells) and _is_header(cells, [each for _, each in sample[later + 1 :]]):
            at = later
        elif _filled(cells) >= least and _is_header(upper, [each for _, each in sample[later:]]):
            break
    return at


def _names_only(cells: list[str]) -> bool:
    return all(sort_of(cell) is Sort.TEXT or _is_year(cell) for cell in cells if cell)


def _is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isdigit() and "1800" <= cell <= "2200"


def _family(cell: str) -> str:
    return "year" if _is_year(cell) else "number" if sort_of(cell) in NUMBERS else sort_of(cell)


def _is_header(first: list[str], body: list[list[str]]) -> bool | None:
    alike = differs = 0
    for place, name in enumerate(first):
        below = [cells[place] for cells in body if place < len(cells) and sort_of(cells[place]) is not Sort.MISSING]
        families = Counter(map(_family, below))
        if not below or sort_of(name) is Sort.MISSING:
            continue
        if families[Sort.TEXT] * 2 > len(below):
            alike += name in below
        elif families[_family(name)] * 2 >= len(below) or _family(name) == "number":
            alike += 1
        else:
            differs += 1
    if differs or alike:
        return differs >= alike or (differs > 0 and _names_only(first))
    return None
