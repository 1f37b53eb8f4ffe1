"""A block's prose, as sentences with their code spans."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from predispatch.core.limits import BLOCK_CHARACTERS
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip, composed
from predispatch.packet.block import Block, Shape

# Stands for code in `Sentence.masked`, so that words inside backticks are never read as prose.
CODE = "¤"

# Each pattern begins with its mark and then looks behind it, which lets a search skip the text between marks.
_SPAN = lazy(r"(`(?<![`\\]`)`{0,2}+)(?!`)((?:\\`(?=[^`]*+`)|.){1,1000}?)(?<![^\\]`)\1(?!`)", re.S)
_EMPHASIS = lazy(r"\*\*|~~|\*(?<![\w/.*]\*)(?=[A-Za-z¤])|\*(?<=[A-Za-z¤:.)]\*)(?![\w/.*])|\n|\u00a0")
_END = lazy(r"[.!?](?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\bcf.)(?<!\bapprox.)(?<!\..)[)\"”]?\s++(?=[A-Z¤(\"“])")
_NUMBER = lazy(r"[\d. ]++")


@frozen
class Span:
    """A stretch of a sentence. For a code span, `start` and `end` take in the backticks and `text` does not."""

    start: int
    end: int
    text: str


@frozen(eq=False)
class Sentence:
    """A table row is one sentence."""

    text: str
    masked: str  # as long as `text`: code spans are runs of CODE, and emphasis marks and newlines are spaces
    spans: tuple[Span, ...]
    line: int
    block: Block
    first: bool  # in its block

    def line_at(self, offset: int) -> int:
        return min(self.line + self.text.count("\n", 0, offset), self.block.end)

    @cached_property
    def quote(self) -> str:
        """The sentence as a ruling shows it. How it was wrapped makes no difference."""
        return clip(mask(" ".join(self.text[:2000].split())), 400)


def sentences_of(block: Block) -> Iterator[Sentence]:
    if block.shape is Shape.FENCE:
        return
    text = composed(block.text[:BLOCK_CHARACTERS])
    spans = [Span(each.start(), each.end(), " ".join(each[2].split())) for each in _SPAN.finditer(text)]
    masked = _EMPHASIS.sub(lambda mark: " " * len(mark[0]), blank(text, spans))
    ends = [] if block.shape is Shape.ROW else [end.end() for end in _END.finditer(masked)]
    if ends and _NUMBER.fullmatch(masked, 0, ends[0]):  # of a heading, as in "1. `path`"
        del ends[0]
    if not ends:
        yield Sentence(text, masked, tuple(spans), min(block.line, block.end), block, True)
        return
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        inside = tuple(
            Span(each.start - start, each.end - start, each.text) for each in spans if start <= each.start < end
        )
        line = block.line + text.count("\n", 0, start)
        yield Sentence(text[start:end], masked[start:end], inside, min(line, block.end), block, start == 0)


def blank(text: str, spans: list[Span]) -> str:
    """The text with each span, given in order, written over with CODE."""
    pieces: list[str] = []
    at = 0
    for span in spans:
        if span.start >= at:
            pieces += (text[at : span.start], CODE * (span.end - span.start))
            at = span.end
    return "".join(pieces) + text[at:]


@lru_cache(maxsize=4096)
def plain(masked: str) -> str:
    """Masked text as the cues read it: lower case, single spaces, and one CODE for each span."""
    return " ".join(re.sub(f"{CODE}+", CODE, masked).lower().replace("’", "'").split())


@lru_cache(maxsize=1024)
def plain_text(text: str) -> str:
    """The same for a lead or a heading, which has not been masked yet."""
    return plain(_EMPHASIS.sub(" ", _SPAN.sub(CODE, text[:1000])))
