"""One part of a spec: its goal, and what it speaks of."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from predispatch.claims.sentences import sentences_of
from predispatch.core.text import clip
from predispatch.cut import wording
from predispatch.packet.block import Block, Shape


@dataclass(eq=False)
class Part:
    """What becomes one packet. Blocks are known by their first lines, which no revision of the spec moves."""

    title: str
    label: str
    line: int
    lines: set[int]
    adopted: set[int] = field(default_factory=set)  # from the background: changes that no part makes itself

    def owns(self, block: Block) -> bool:
        return block.line in self.lines or block.line in self.adopted


def goal_of(part: Part, blocks: Sequence[Block]) -> str:
    """From the spec as it was revised, since a heading or an opening sentence may have been wrong too."""
    own = [each for each in blocks if each.line in part.lines]
    if not own or own[0].line != part.line:
        return part.title
    first, *rest = own
    if first.shape is Shape.ITEM:
        return opening(first)
    title = wording.title_of(first.text)
    bare = part.label and title == first.text  # "Requirement 3", and nothing more
    return opening(rest[0]) if bare and rest else title


def opening(block: Block) -> str:
    first = next((each.text for each in sentences_of(block)), block.text)
    return clip(wording.title_of(re.sub(r"^\*\*[^*]{1,30}:\*\*", "", first)).rstrip(".: "), 160)


def speaks_of(text: str, path: str) -> bool:
    """Whether lower-case text has a file's name, without its extension or the marks of a test."""
    stem = re.sub(r"^test_|_test$", "", posixpath.basename(path).partition(".")[0].lower())
    return len(stem) > 2 and re.search(rf"(?<![a-z]){re.escape(stem.removesuffix('s'))}s?(?![a-z])", text) is not None


def matching(parts: Sequence[Part], blocks: Sequence[Block], scope: str) -> Iterator[Part]:
    """The parts whose heading has every word of `scope`, or failing that, whose text has."""
    wanted = [re.compile(rf"(?<!\w){re.escape(each)}(?!\d)", re.I) for each in scope.split()]
    headings = {part: f"{part.label} {part.title}" for part in parts}
    bodies = {part: " ".join(each.text for each in blocks if part.owns(each)) for part in parts}
    for texts in (headings, bodies):
        if found := [part for part in parts if all(each.search(texts[part]) for each in wanted)]:
            yield from found
            return
