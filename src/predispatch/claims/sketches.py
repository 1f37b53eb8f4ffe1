"""What a plan does not mean to the letter: code that it calls a sketch or leaves unfinished, and rough line numbers."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from predispatch.claims.sentences import plain_text
from predispatch.claims.spot import Spot, shared_passages, spot_at
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.packet.block import Block, Shape
from predispatch.packet.model import Plan

_CODE = r"(?:code(?: blocks?| samples?| examples?)?|snippets?|samples?|examples?|listings?|signatures?|tests?)"
_LOOSE = (
    r"(?:(?:only|just|purely|merely|intentionally|meant|intended|as|an?|rough) ){0,4}"
    r"(?:illustrative|illustrations?|indicative|schematic|sketch(?:es)?|pseudo-? ?code|approximate|conceptual"
    r"|starting points?|guides?\b|guidance|for illustration|not (?:meant to be )?(?:literal|exact|final|verbatim))"
)
_ALL_LOOSE = lazy(
    rf"\b(?:(?:all |the )?(?:code (?:blocks|samples|examples|snippets)|snippets|listings)(?: \w+){{0,4}}? are"
    rf"|(?:all (?:the )?code|code (?:in this \w+|shown|below|here))(?: \w+){{0,2}}? is) {_LOOSE}"
)
_THIS_LOOSE = lazy(
    rf"\b(?:(?:this|these|the above|the following)(?: {_CODE})?|{_CODE}(?: above| below| here)) (?:is|are) {_LOOSE}"
    rf"|\b(?:adapt|adjust) (?:this|these|the) (?:sketch|{_CODE}(?: above| below)? (?:to|as|accordingly))\b"
    r"|\b(?:(?:shaped|approximately|roughly|something) like(?: this)?|along (?:the|these) lines(?: of)?)\W*+$"
    r"|\b(?:adapt|adjust)(?: \w+){0,3}? (?:accordingly|(?:to match|to|based on) (?:the )?(?:actual|real|whatever))"
    r"|\b(?:find|confirm|verify|check) the (?:exact|actual|real) (?:[\w¤]+ ){0,2}(?:names?|signatures?|api)\b"
    r"|\b(?:exact|actual) (?:[\w¤]+ ){1,3}(?:depends?|(?:may|might|will) (?:differ|vary|depend))\b"
    r"|\((?:illustrative|sketch|pseudo-? ?code|conceptual|simplified|schematic)\b"
    r"|^\W*+(?:pseudo-? ?code|sketch|illustrative|conceptual)\b|\b(?:sketch|pseudo-? ?code)\W*+$"
    rf"|\bthis (?:{_CODE} )?(?:\w+ )?(?:depends|will depend) on (?:your|the actual|the real|how)\b"
)
_ROUGH_LINES = lazy(
    r"\bline (?:numbers?|references?|ranges?)\b[^.]{0,80}?"
    r"\b(?:approximate|indicative|hints?|(?:may|might|will|can) (?:have )?(?:shift|drift|mov|chang|differ|be off)"
    r"|(?:are|is) (?:from|as of|against)\b)|\bnot by (?:line )?number"
)
_COMMENT = lazy(r"(?:^|\s)(?:#|//|/\*) ?(.*)")
_STANDS_FOR_OLD = lazy(r"\s*+(?:#|//)[ .]*+(?:existing|original|current) [\w -]{0,40}(?:logic|code|call|body)\b", re.I)
# An ellipsis where an argument should be. Python has uses for one, as in `Field(...)` and `tuple[int, ...]`.
_NO_ARGUMENTS = lazy(r"[(,{]\s*+(?:\.\.\.|…)\s*+[)}]")
_OPEN_LIST = lazy(
    r"\b(?:exports?|imports?) (?:for |of )?(?:all|each|every|whatever|whichever|only)\b(?: [\w¤]+){0,4}? "
    r"(?:found|present|that (?:actually |really )?exists?)\b"
    r"|\b(?:adapt|adjust|fix|update|trim) (?:(?:the|these|this) )?(?:(?:import|export)(?:s| paths?| list)|list) "
    r"(?:as (?:needed|necessary)|accordingly|(?:to match|to|based on) (?:the )?(?:actual|real|what))"
)
_STATEMENT_LINES = 6


def sketch_mark(spot: Spot) -> Excerpt | None:
    """For a line of code: what shows that it only stands for the real thing."""
    if not spot.in_code:
        return None
    near = (*_until_code(spot.earlier), *_until_code(spot.later))
    return _unfinished(spot) or _said(spot, _THIS_LOOSE, near) or _said_of_all(spot, _ALL_LOOSE)


def open_list(spot: Spot) -> Excerpt | None:
    """For an import: where its code block, or the prose beside that, says to list whatever the worker finds."""
    if not spot.in_code:
        return None
    for line, text in enumerate(spot.block.text.split("\n"), spot.block.line + 1):
        if (comment := _COMMENT.match(text.strip()[:400])) and _OPEN_LIST.search(plain_text(comment[1])):
            return Excerpt(spot.plan.source, line, text.strip())
    return _said(spot, _OPEN_LIST, (*_until_code(spot.earlier), *_until_code(spot.later)))


def rough_lines(spot: Spot) -> Excerpt | None:
    """Where the plan says not to trust its line numbers."""
    return _said_of_all(spot, _ROUGH_LINES)


def _unfinished(spot: Spot) -> Excerpt | None:
    lines = spot.block.text.split("\n")
    at = spot.line - spot.block.line - 1
    if not 0 <= at < len(lines):
        return None

    def cite(number: int) -> Excerpt:
        return Excerpt(spot.plan.source, spot.block.line + 1 + number, lines[number].strip())

    if _NO_ARGUMENTS.search(_statement(lines, at)):
        return cite(at)
    for number in range(at - 1, max(at - 3, -1), -1):
        if not lines[number].strip():
            break
        if _STANDS_FOR_OLD.match(lines[number]):
            return cite(number)
    for number in range(max(at - 3, 0), min(at + 4, len(lines))):
        comment = _COMMENT.search(lines[number][:400])
        if comment and _THIS_LOOSE.search(plain_text(comment[1])):
            return cite(number)
    return None


def _statement(lines: list[str], at: int) -> str:
    """A line and those that close its brackets, without their strings."""
    text = ""
    for line in lines[at : at + _STATEMENT_LINES]:
        text += re.sub(r"\"[^\"]*+\"|'[^']*+'|\bField\(\.\.\.", '""', line[:400])
        if text.count("(") <= text.count(")"):
            break
    return text


def _until_code(blocks: Iterable[Block]) -> Iterable[Block]:
    for block in blocks:
        if block.shape is Shape.FENCE:
            return
        yield block


def _said_of_all(spot: Spot, pattern: re.Pattern[str]) -> Excerpt | None:
    return _said_once(spot.plan, spot.blocks[0].line, pattern)


@lru_cache(maxsize=16)
def _said_once(plan: Plan, start: int, pattern: re.Pattern[str]) -> Excerpt | None:
    """In the prose of the task that starts on a line, or in the prose that is no one task's."""
    spot = spot_at(plan, start)
    return _said(spot, pattern, chain(spot.blocks, *shared_passages(plan))) if spot else None


def _said(spot: Spot, pattern: re.Pattern[str], blocks: Iterable[Block]) -> Excerpt | None:
    prose = (each for each in blocks if each.shape is not Shape.FENCE)
    return next((spot.cite(each) for each in prose if pattern.search(plain_text(each.text))), None)
