"""CSV and its relatives, as people really save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from predispatch.core.patterns import lazy
from predispatch.ground.data.cells import Sort, sort_of
from predispatch.ground.data.formats import Ambiguous, Format, data_extension
from predispatch.ground.data.header import SAMPLE_ROWS, body_rows, find_header
from predispatch.ground.data.stream import LINE_CHARACTERS, text_lines
from predispatch.ground.data.table import Row, Table
from predispatch.ground.view import Ground

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe"}
_SAMPLE_CHARACTERS = 2**20
_EXCEL_HINT = lazy(r'"?sep=(.)"?[,;\t]*\n?', re.I)


def read_delimited(ground: Ground, path: str) -> Table:
    lines = _first_lines(ground, path)
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    separator = hint[1] if hint else find_separator(lines, path)
    header = find_header([row for row in sample_rows(lines, separator) if not hint or row[0] > 1])

    def rows() -> Iterator[Row]:
        return body_rows(split_rows(text_lines(ground, path), separator, path), header)

    return Table(ground, path, Format.DELIMITED, header.columns, rows, "", header.line, header.present, separator)


def _first_lines(ground: Ground, path: str) -> list[str]:
    lines, room = [], _SAMPLE_CHARACTERS
    for line in islice(text_lines(ground, path), SAMPLE_ROWS * 5):
        lines.append(line)
        room -= len(line)
        if room < 0:
            break
    return lines


def split_rows(lines: Iterable[str], separator: str | None, path: str) -> Iterator[Row]:
    """The rows that are not empty, each with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), LINE_CHARACTERS))
    reader, line, strip = csv.reader(lines, delimiter=separator or "\x1f", skipinitialspace=True), 1, str.strip
    try:
        for raw in reader:
            cells = list(map(strip, raw))
            if any(cells):
                if reader.line_num > line and raw[-1].endswith("\n") and raw[-1].count(separator or "\x1f") > 1:
                    # The csv module lets an unclosed quote swallow the rest of the file, as one cell.
                    raise Ambiguous(f"`{path}` has a quote on line {line} that is never closed, in column {len(raw)}")
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Ambiguous(f"`{path}` has a quote on line {line} that is never closed") from None


def sample_rows(lines: list[str], separator: str | None) -> list[Row]:
    rows: list[Row] = []
    try:
        rows.extend(islice(split_rows(lines, separator, ""), SAMPLE_ROWS))
    except Ambiguous:  # the sample may end inside a quoted cell
        return rows
    return rows


def find_separator(lines: list[str], path: str) -> str | None:
    """None for a single column."""
    fits = {separator: _fit(sample_rows(lines, separator)) for separator in SEPARATORS}
    best = max(fits.values())
    if best[0] < 0.5:
        if best[0] > 0.2 and len(lines) > 4:
            raise Ambiguous(f"`{path}` has no separator that gives most of its rows the same number of cells")
        return None
    tied = [separator for separator in SEPARATORS if fits[separator] == best]
    named = {"tsv": "\t", "tab": "\t", "psv": "|"}.get(data_extension(path))
    if len(tied) > 1 and named not in tied:
        names = " or at each ".join(SEPARATORS[each] for each in tied)
        raise Ambiguous(f"`{path}` splits equally well at each {names}, so its separator cannot be told")
    if tied == [","] and _one_column_of_decimals(sample_rows(lines, None)):
        return None
    return named if named in tied else tied[0]


def _fit(rows: list[Row]) -> tuple[float, float, int]:
    """The share of rows with the usual width, the share of cells that are clean values, and that width."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    if not widths:
        return 0, 0, 0
    width = max(widths, key=lambda each: (widths[each], each))
    start = next(at for at, (_, cells) in enumerate(rows) if len(cells) >= width)
    # Titles count against a separator only a little, and so do rows that leave out their last, empty cells.
    top = len(rows[start][1])
    agreeing = sum(1 if len(cells) == width else 0.8 * (1 < len(cells) <= top) for _, cells in rows[start:])
    cells = [cell for _, row in rows[start:] for cell in row]
    clean = sum(sort_of(cell) is not Sort.TEXT or not re.search(r'[,;\t|"]', cell) for cell in cells)
    return agreeing / (len(rows) - start * 0.9), clean / len(cells), width


def _one_column_of_decimals(rows: list[Row]) -> bool:
    cells = [cells[0] for _, cells in rows]
    return "," not in cells[0] and all(sort_of(cell) is not Sort.TEXT for cell in cells[1:])
