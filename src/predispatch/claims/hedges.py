"""Whether a plan, anywhere, allows that a subject may not be there, or may go by another name.

`cues.hedged` reads the one sentence that makes a claim, so any doubt in it will do. These read all of a plan, so the
doubt must be about the subject itself. They are for a ruling that is about to be violated.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from predispatch.claims.sentences import CODE, Sentence, plain, sentences_of
from predispatch.claims.spot import passages
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.packet.block import Block, Passage, Shape
from predispatch.packet.model import Plan

_REACH = 200
_THERE = r"(?:exists?|present|available|defined|exported|configured|missing|absent)\b"
_IS = r"(?:(?:is|are|does|do)(?:n't)? |(?:not|already|still|yet) ){0,3}"
# What may stand between a subject and the words about it: others of its list, and a noun or two.
_GAP = r"(?:(?:[,/]| and| or){0,2} ?¤){0,4}(?: (?!(?:import|and|with|for|to|from|the|an?|\w+s the)\b)[a-z]+){0,3}?"
_AFTER = lazy(
    rf"{_GAP}[ ,;:(—–#/-]*+(?:"
    rf"(?:(?:only|skip|create(?: it)?|add(?: it)?) )?(?:if|when|where|assuming) "
    rf"(?:(?:it|it's|they|one|(?:(?:the|this|that|such an?) )?(?:command|script|target|file|helper)) )?{_IS}{_THERE}"
    r"|(?:in (?:this|the) \w+ )?(?:when|once) (?:it is |it's )?(?:committed|merged)\b"
    r"|(?:add|append) to (?:the )?existing,? or create"
    r"|if (?:any\b|there is one|(?:you|we|the \w+) ha(?:ve|s) (?:it|one))"
    r"|or (?:\w+ ){0,2}?(?:similar|equivalent|however|whatever|wherever|whichever)\b"
    r"|(?:is|are) (?:\w+ ){0,2}?(?:illustrative|placeholders?|hypothetical|stand-ins?|guess(?:es)?|pseudo)"
    r"|stands? (?:in )?for (?:the|what)|(?:with|for|to match) (?:whatever|whichever|the (?:actual|real) )"
    r"|(?:may|might|could) (?:not (?:yet )?(?:exist|be (?:there|present|available|exported))|differ|vary"
    r"|be (?:named|called|spelled|missing|absent)|have (?:moved|another name|a different)|live)\b"
    r"|(?:adjust|adapt|confirm|verify|check) (?:the |its )?(?:(?:exact|actual|real) \w+|name|path|signature)\b)"
)
_IF = lazy(r"\b(?:if|whether|unless|in case) (?:(?:the|an?|¤|and|or),? ){0,5}(?:[a-z]+ )?$")
_IS_THERE = lazy(
    rf"{_GAP} (?:{_IS}{_THERE}|(?:is|are) (?:named|called|spelled|private|not (?:there|found))|differs"
    r"|has (?:another|a different) )"
)
_BEFORE = lazy(
    r"\b(?:(?:if|whether) (?:[\w¤]+ ){1,3}(?:(?:has|have|is|are|exports?|exposes?) no|lacks?"
    r"|do(?:es)?(?:n't| not) (?:yet |already )?(?:have|export|expose|define))"
    r"|assuming|something like|hypothetical|equivalent of"
    r"|(?:verify|confirm|check) the (?:\w+ )?(?:name|signature|location) of) (?:(?:the|an?) )?$"
)


@lru_cache(maxsize=64)
def hedge_about(plan: Plan, *names: str) -> Excerpt | None:
    """Where a plan doubts one of these names, paths or commands."""
    for name in filter(None, names):
        for line, quote, before, after in around_name(passages(plan), name):
            if _AFTER.match(after) or _BEFORE.search(before) or (_IF.search(before) and _IS_THERE.match(after)):
                return Excerpt(plan.source, line, quote)
    return None


def around_name(texts: Iterable[Passage], name: str) -> Iterator[tuple[int, str, str, str]]:
    """Each place in prose or in a comment that has the name: its line, its quote, and the plain text on either side."""
    for block in (each for passage in texts for each in passage if name in each.text):
        yield from (_in_comments if block.shape is Shape.FENCE else _in_prose)(block, name)


def _in_prose(block: Block, name: str) -> Iterator[tuple[int, str, str, str]]:
    for sentence in sentences_of(block):
        for at in _places(sentence.text, name):
            if stretch := _stretch(sentence, at, name):
                before, after = sentence.masked[: stretch[0]][-_REACH:], sentence.masked[stretch[1] :][:_REACH]
                yield sentence.line_at(at), sentence.quote, f"{plain(before)} ", f" {plain(after)}".replace(" ,", ",")


def _stretch(sentence: Sentence, at: int, name: str) -> tuple[int, int] | None:
    """The code span that holds the name. A name that is also a plain word counts only in one."""
    if sentence.masked[at] == CODE:
        return next(((each.start, each.end) for each in sentence.spans if each.start <= at < each.end), None)
    return None if name.isalpha() and name[1:].islower() else (at, at + len(name))


def _in_comments(block: Block, name: str) -> Iterator[tuple[int, str, str, str]]:
    """A comment may have the name, or end a line that has it."""
    for line, text in enumerate(block.text.split("\n"), block.line + 1):
        comment = re.search(r"(?:^|\s)(?:#|//) ", text) if name in text and len(text) < 400 else None
        if comment is None:
            continue
        for at in _places(text, name):
            if at < comment.start():
                yield line, text.strip(), "", f" {plain(text[comment.end() :])}"
            elif not (name.isalpha() and name[1:].islower()) or text[at - 1] in "`.":
                before, after = re.sub(r"\S*$", "", text[comment.end() : at]), text[at:].partition(" ")[2]
                yield line, text.strip(), f"{plain(before)} ", f" {plain(after)}"


def _places(text: str, name: str) -> Iterator[int]:
    """Where a name stands whole. A pattern would have to be compiled for each name."""
    at = text.find(name)
    joins = "_-" if "." in name or "/" in name else "_-/"  # a plain name is not the folder of that name
    while at >= 0:
        beside = text[max(at - 1, 0) : at] + text[at + len(name) : at + len(name) + 1]
        if not any(each.isalnum() or each in joins for each in beside):
            yield at
        at = text.find(name, at + len(name))
