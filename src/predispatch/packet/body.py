"""The markdown of a file, after any front matter."""

from functools import lru_cache

from predispatch.packet.block import Block
from predispatch.packet.front_matter import find_front_matter
from predispatch.packet.markdown import scan
from predispatch.packet.model import Source


def body_blocks(source: Source) -> list[Block]:
    front = find_front_matter(source)
    return list(_scanned(source, front.end if front else 0))


@lru_cache(maxsize=1)  # one reader after another looks at the same file
def _scanned(source: Source, start: int) -> tuple[Block, ...]:
    return tuple(scan(source.lines, start))
