"""Rows of styled text. All that the review shows is made into these, so no user's text is read as markup or escapes."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling
from predispatch.core.text import printable
from predispatch.report.styled import Line, Piece

Span = tuple[int, int, str | Style]

_LONGEST = 4_000

# Each kind of ruling has a sign and a word as well as a colour, worst first.
MARKS = {
    "blocks": ("✗", "bold red"),
    "violated": ("!", "yellow"),
    "waived": ("~", "magenta"),
    "unverifiable": ("?", "cyan"),
    "held": ("✓", "green"),
}


@frozen
class Row:
    text: str = ""
    spans: tuple[Span, ...] = ()
    gutter: tuple[str, str] = ("", "")  # text and style, left of the row and never wrapped


def safe(text: str) -> str:
    shown = printable(text[:_LONGEST].expandtabs(4)) + "…" * (len(text) > _LONGEST)
    return shown.replace("\n", " ").replace("\u2028", " ").replace("\u2029", " ")


def row(*pieces: Piece, gutter: tuple[str, str] = ("", "")) -> Row:
    text, spans = "", []
    for piece in pieces:
        words, style = (piece, "") if isinstance(piece, str) else piece
        start, text = len(text), text + safe(words)
        if style:
            spans.append((start, len(text), style))
    return Row(text, tuple(spans), gutter)


def rows_of(lines: Iterable[Line]) -> list[Row]:
    """A piece of a line may hold line breaks of its own."""
    rows = []
    for line in lines:
        pieces: list[Piece] = []
        for words, style in ((each, "") if isinstance(each, str) else each for each in line):
            for number, part in enumerate(words.split("\n")):
                if number:
                    rows.append(row(*pieces))
                    pieces = []
                pieces.append((part, style))
        rows.append(row(*pieces))
    return rows


def fitted(text: str, width: int, *, keep_end: bool = False) -> str:
    """Exactly `width` cells wide."""
    text = safe(text)
    if cell_len(text) > width:
        text = "…" + set_cell_size(text[::-1], width - 1)[::-1] if keep_end else set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, width)


def kind_of(ruling: Ruling) -> str:
    return "blocks" if ruling.blocking else "waived" if ruling.waived else str(ruling.status)


def worst(rulings: Iterable[Ruling]) -> Ruling | None:
    return min(rulings, key=lambda each: [*MARKS].index(kind_of(each)), default=None)
