"""A spec, as text that can be revised while each line keeps its number."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from predispatch.assess.assessor import Assessor
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.text import decode, split_lines
from predispatch.ground.history import read_at
from predispatch.ground.view import Ground
from predispatch.packet.block import Block, Shape
from predispatch.packet.front_matter import find_front_matter
from predispatch.packet.markdown import scan
from predispatch.packet.model import Files

# A name such as `spec.md` says nothing, so its folder's name is used.
_PLAIN_NAMES = ("spec", "specs", "design", "requirements", "proposal", "prd", "readme", "plans", "docs", "stdin")


@frozen
class Spec:
    path: str
    files: Files
    lines: tuple[str | None, ...]  # None for one that was taken out
    commit: str | None  # None unless the spec is committed as it stands

    @cached_property
    def text(self) -> str:
        return "".join(f"{line or ''}\n" for line in self.lines)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        numbers = [number for number, line in enumerate(self.lines, 1) if line is not None]
        found = scan([line for line in self.lines if line is not None])
        return tuple(replace(each, line=numbers[each.line - 1], end=numbers[each.end - 1]) for each in found)

    def revised(self, lines: Mapping[int, str | None]) -> "Spec":
        return replace(self, lines=tuple(lines.get(number, line) for number, line in enumerate(self.lines, 1)))

    def excerpt(self, blocks: Iterable[Block]) -> str:
        """Some blocks as they were written, to stand under a heading of the second level."""
        written: list[str] = []
        last: Block | None = None
        for block in blocks:
            same = last is not None and last.shape is block.shape and last.header == block.header
            if not (same and block.shape in (Shape.ITEM, Shape.ROW)):
                written += ["", *self._header(block)]
            own = (line for line in self.lines[block.line - 1 : block.end] if line is not None)
            written += [f"{'#' * max(block.level, 3)} {block.text}"] if block.shape is Shape.HEADING else own
            last = block
        return "\n".join(written).strip("\n")

    @staticmethod
    def _header(block: Block) -> list[str]:
        return [f"| {' | '.join(block.header)} |", "|---" * len(block.header) + "|"] if block.header else []


def name_words(path: str) -> list[str]:
    """The telling words of a spec's name, in plain letters."""
    plain = unicodedata.normalize("NFKD", posixpath.splitext(path)[0]).encode("ascii", "ignore").decode().lower()
    names = (re.findall(r"[a-z0-9]+", name) for name in reversed(plain.split("/")[-2:]))
    telling = ([each for each in name if not each.isdigit() and each not in _PLAIN_NAMES] for name in names)
    return next(filter(None, telling), [])


def _last_change(ground: Ground, path: str) -> str | None:
    """Rather than HEAD, so that cutting an unchanged spec again gives the same packets."""
    if ground.commit is None or not ground.is_file(path):
        return None
    return (
        ground.tree.repository.git("rev-list", "-1", ground.commit, "--", f":(literal){path}").decode().strip() or None
    )


def open_spec(assessor: Assessor, target: str, stdin: bytes | None = None) -> Spec:
    shelf, path = assessor.targets.place(target, stdin)
    if shelf.files.read(path) is None:
        raise InputError("a spec is one file, not a folder", target)
    source = shelf.source(path)
    front = find_front_matter(source)
    lines = tuple(None if front and at < front.end else line for at, line in enumerate(source.lines))
    head = _last_change(assessor.ground, path)
    committed = read_at(assessor.ground, head, path) if head else None
    same = committed is not None and split_lines(decode(committed, path)) == source.lines
    return Spec(path, shelf.files, lines, head if same else None)
