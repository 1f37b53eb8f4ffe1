"""Styled lines. Text and style are kept apart, so that nothing a user wrote is ever read as markup."""

import os
import sys
from collections.abc import Iterable
from typing import TextIO

from predispatch.core.text import printable

Piece = str | tuple[str, str]  # text, or text and a rich style
Line = tuple[Piece, ...]


def plain_text(lines: Iterable[Line]) -> str:
    return printable("\n".join("".join(each if isinstance(each, str) else each[0] for each in line) for line in lines))


def print_lines(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    """In colour on a terminal. Otherwise rich is not even imported."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    if os.environ.get("NO_COLOR") or not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        stream.write(plain_text(lines).encode(encoding, "replace").decode(encoding) + "\n")
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(file=stream, soft_wrap=True, highlight=False)
    for line in lines:
        pieces = ((each, "") if isinstance(each, str) else each for each in line)
        console.print(
            Text.assemble(
                *((printable(text).encode(encoding, "replace").decode(encoding), style) for text, style in pieces)
            )
        )
