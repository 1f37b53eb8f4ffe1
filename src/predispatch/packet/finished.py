"""The parts of a plan that it records as finished or called off: in a heading, a status line or a list of progress."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.progress import is_ticked

_CHECK = "[✅✔✓☑]"
_DONE = r"(?:already |fully )?(?:done|completed?|implemented|shipped|merged|landed)"
_OFF = r"(?:not needed|no longer needed|cancell?ed|obsolete|superseded|won't do|abandoned)"
# What may follow the word. "Complete the form", "done when" and "implemented in part" go on in some other way.
_ENDS = rf"(?= ?(?:$|[.!]|{_CHECK}|[(,:—–-]? ?(?:(?:on|in|via|by) )?(?:\d{{4}}-\d|commit |pr ?#|#\d|`|main\b)))"
# Set off by a sign and a capital, since "Mark a job complete" and "Add a state (done)" are work to do.
_MARKED = lazy(
    rf"(?:[(\[](?![a-z])|{_CHECK}) ?(?i:(?:status: )?{_CHECK}? ?(?:{_DONE}|{_OFF}))"
    r"(?: [\d-]{8,10})?[ )\]✅✔✓]{0,4}$"
    r"|[:—–-] (?:DONE|COMPLETED?)[ ✅✔✓]{0,2}$|^\[(?:DONE|COMPLETED?)\]|^~~.*~~$"
)
_LABEL = lazy(r"\W{0,6}(task|phase|step|part) #?([a-z]{0,2}\d+(?:\.\d+)*[a-z]?)(?![\w-])", re.I)
_STATUS = lazy(
    rf"(?:(?:plan |task |implementation |execution )?status ?: ?{_CHECK}? ?(?:{_DONE}|{_OFF}){_ENDS}"
    rf"|{_CHECK} ?{_DONE}(?:{_ENDS}|:))",
    re.I,
)
_OUTCOME = lazy(rf"{_CHECK}? ?{_DONE}{_ENDS}", re.I)
_OF_STATUS = lazy(r"\W{0,4}(?:(?:plan|implementation|execution|current) )?(?:status|outcomes?|results?)\W{0,4}$", re.I)
_OF_PROGRESS = lazy(r"\b(?:progress|status|completed)\b", re.I)
_SAYS_DONE = lazy(r" ?[:—–-]? ?(?:DONE|COMPLETED?)\b")
_UNFINISHED = lazy(r"\b(?:partial(?:ly)?|in progress|pending|except|remain\w*|blocked|todo)\b", re.I)

_Label = tuple[str, str]


def finished_lines(blocks: Sequence[Block]) -> list[range]:
    """A section's lines, with those of the sections inside it, or else all of the plan's."""
    headings = [each for each in blocks if each.shape is Shape.HEADING]
    spans = _spans(headings, blocks[-1].end + 1 if blocks else 1)
    labels = {each.line: _label(_bare(each.text)) for each in headings}
    uses, listed = Counter(labels.values()), _listed(blocks)
    found = [
        spans[each.line]
        for each in headings
        if _is_marked(_bare(each.text)) or (labels[each.line] in listed and uses[labels[each.line]] == 1)
    ]
    return found + [spans[line] for line in _under_a_status(blocks)]


def _bare(text: str) -> str:
    """The first line, without emphasis."""
    return text[:300].partition("\n")[0].replace("*", "").replace("\ufe0f", "").strip()


def _label(text: str) -> _Label | None:
    return (found[1].lower(), found[2].lower()) if (found := _LABEL.match(text)) else None


def _spans(headings: Sequence[Block], end: int) -> dict[int, range]:
    """By the line of each heading, and 0 for the whole."""
    spans, above = {0: range(1, end)}, list[Block]()
    for heading in headings:
        while above and above[-1].level >= heading.level:
            line = above.pop().line
            spans[line] = range(line, heading.line)
        spans[heading.line] = range(heading.line, end)
        above.append(heading)
    return spans


def _is_marked(heading: str) -> bool:
    checked = "✅" in (heading[:1], heading[-1:]) and _LABEL.match(heading)
    return bool(checked or _MARKED.search(heading)) and not _UNFINISHED.search(heading)


def _under_a_status(blocks: Sequence[Block]) -> Iterator[int]:
    """The headings that a status line speaks for. Under "Status", it speaks for the heading over that."""
    above: list[Block] = []
    for before, block in zip((None, *blocks), blocks, strict=False):
        if block.shape is Shape.HEADING:
            above = [*(each for each in above if each.level < block.level), block]
        elif block.shape is Shape.PARAGRAPH:
            titled = bool(above) and before is above[-1] and _OF_STATUS.match(_bare(above[-1].text)) is not None
            lines = [_bare(each) for each in block.text.split("\n", 8)[:8]]
            # "Status: done" after "Expected output:" is something that the finished program says.
            quoted = before is not None and before.shape is Shape.PARAGRAPH and _bare(before.text[-4:]).endswith(":")
            said = lines[0] if titled and _OUTCOME.match(lines[0]) else next(filter(_STATUS.match, lines), "")
            quoted = quoted or (said != lines[0] and lines[0].endswith(":"))
            if said and not quoted and not _UNFINISHED.search(said):
                owners = above[:-1] if titled else above
                yield owners[-1].line if owners else 0


def _listed(blocks: Sequence[Block]) -> set[_Label]:
    """What a list of progress has checked off, such as "✅ Task 3". A phase is finished when all its parts are."""
    done, open_ = set[_Label](), set[_Label]()
    for block in blocks:
        if block.shape not in (Shape.ITEM, Shape.PARAGRAPH):
            continue
        text = _bare(block.text)
        if (found := _LABEL.match(text)) is None:
            continue
        says = _SAYS_DONE.match(text, found.end())
        if says or any(map(_OF_PROGRESS.search, block.headings[:1])):
            checked = is_ticked(block) or re.match(_CHECK, text) or (says and block.box is None and text[0].isalpha())
            label = (found[1].lower(), found[2].lower())
            (done if checked and not _UNFINISHED.search(text) else open_).add(label)
    return done - open_
