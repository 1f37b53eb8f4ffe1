"""What a plan admits that it does not know, in a list of questions for its worker."""

import re

from predispatch.claims.spot import Spot, passages
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.packet.block import Block, Shape

_QUESTIONS = lazy(r"\b(?:questions?|unknowns?)\b", re.I)
_SETTLED = lazy(r"\b(?:resolved|answered|closed|settled|frequently)\b", re.I)
_WHETHER_THERE = lazy(
    r"\b(?:(?:is|are) there|do we (?:already )?have|where (?:exactly )?(?:is|are|does|do)|exists?|existing|already)\b"
)
_TASK = lazy(r"\btask (\w++(?:\.\w++)*+)")
_WORD = lazy(r"[A-Z]?[a-z]{4,}")
_ANY_CODE = frozenset(("test", "package", "index", "file", "main", "component", "util", "type"))


def open_question(spot: Spot, subject: str) -> Excerpt | None:
    """One that asks whether a thing is there: by its name, or by a word of that and the number of the task."""
    task = next((each.id.lower() for each in spot.plan.packets if each.blocks is spot.blocks), None)
    for block in (each for passage in passages(spot.plan) for each in passage if _is_open(each)):
        said = block.text.lower()
        loosely = task in _TASK.findall(said) and not _words(subject).isdisjoint(_words(block.text))
        if _WHETHER_THERE.search(said) and (loosely or f"`{subject}`" in block.text.replace("()", "")):
            return spot.cite(block)
    return None


def _is_open(block: Block) -> bool:
    if block.shape is Shape.FENCE or block.box in ("x", "X") or "?" not in block.text or not block.headings:
        return False
    answer = block.text.rpartition("?")[2].strip("*_ ")
    unanswered = not answer or (answer.startswith("(") and answer.endswith(")"))
    return unanswered and _QUESTIONS.search(block.headings[0]) is not None and not _SETTLED.search(block.headings[0])


def _words(text: str) -> set[str]:
    return {each.lower().removesuffix("s") for each in _WORD.findall(text)} - _ANY_CODE
