"""What a packet means by a command: whether it checks the work, and what it should answer."""

import re

from predispatch.claims import cues
from predispatch.claims.commands.scripts import Script
from predispatch.claims.sentences import plain_text
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.packet.block import Shape
from predispatch.syntax.shell import Statement

_TAGS = frozenset({"verify", "automated", "verification", "acceptance_criteria"})
_VERIFIES = lazy(r"\b(?:verif\w+|validat(?:e|ion)|acceptance|done when|definition of done|how to test|checks?)\b")
_LABEL = lazy(r"(?:final |automated )?(?:verif\w+|validat(?:e|ion)|acceptance|done when|definition of done)\b")
_RUNS = lazy(r"\b(?:re-?)?(?:run|execute|verify|confirm|ensure|check|test)\b[^.;]{0,60}$")
_PASSES = lazy(r"^\W{0,20}(?:\S+ ){0,3}?(?:pass(?:es)?|succeeds?|exits?|is (?:green|clean)|green|clean|compiles)\b")
_FAILS = lazy(
    r"\b(?:should|must|will|to|expect(?:ed|s)?|it|they|tests?|may)\W+(?:(?:still|all|now|both|\d+|tests?)\W+){0,3}fail"
    r"|\b(?:verify|confirm|see|expect(?:ed)?)\W+(?:the |a )?(?:failures?|red)\b|\bfailing tests?\b|\(red\)|\bred phase"
    r"|^\W*fails?\b|\b(?:exits?|returns?) (?:with )?(?:code |status )?(?:1\b|non-?zero)"
    r"|\bexpected\W+(?:\w+ )?(?:\w*errors?)\b(?<!no errors)(?<!no error)(?<!0 errors)(?<!zero errors)"
)
_NOTHING = lazy(
    r"\b(?:no|zero|0) (?:\w+ )?(?:match|result|hit|output|line|occurrence|reference|file)|\b(?:nothing|empty)\b"
    r"|(?:returns?|prints?|outputs?|is|be|expected:?|==?|→) (?:exactly )?(?:0|zero)\b|\bno such\b|\bnot (?:exist|find)"
)
_MANUAL = lazy(r"\b(?:manual(?:ly)?|by hand|human|browser|visual(?:ly)?|(?:another|separate|second) terminal)\b")
_DESCRIBES = lazy(r"\b(?:via|future|usage|will|would|can|could|enables?|allows?)\b")
_OUTCOME = lazy(r"\W*(?:expect|should|result|output|this should|it should|all )", re.I)


@frozen
class Purpose:
    verifies: bool = False  # it stands under "Verify" or the like
    ordered: bool = False  # the worker is told to run it
    fails: bool = False  # it is expected to, for now
    finds_nothing: bool = False  # a search or a listing that should come up empty
    manual: bool = False
    hedged: bool = False
    note: str = ""  # the comment above it
    outcome: str = ""  # what the packet says that it will answer
    offered: bool = False  # as something that can be run, or as one of two ways


def purpose_of(script: Script, statement: Statement) -> Purpose:
    block, following = script.block, script.following
    labels = [
        cues.unnumbered(plain_text(each)) for each in (script.step, *block.leads[:2], *block.headings[:2]) if each
    ]
    above, below = _comments(script, statement)
    said = plain_text(following.text) if following and _OUTCOME.match(following.text) else ""
    outcome = " ".join(filter(None, (script.after, below, said)))
    step = next((each for each in labels[:2] if len(each) < 100), "")
    verifies = (
        not _TAGS.isdisjoint(block.tags)
        or any(map(_LABEL.match, (*labels, cues.unnumbered(script.before))))
        or any(_VERIFIES.fullmatch(each.strip(": ")) for each in labels)
    )
    # An item that opens with a bare command is an order in any language.
    opens = block.shape is Shape.ITEM and block.text.startswith(script.text)
    told = script.sentence is None or opens or bool(_RUNS.search(script.before) or _PASSES.match(script.after))
    return Purpose(
        verifies,
        not script.shown and (verifies or told),
        any(map(_FAILS.search, (script.before, script.after, above, below, said, step))),
        _NOTHING.search(f"{above} {outcome}") is not None,
        any(map(_MANUAL.search, (script.before, above, *labels[:3]))) or "how-to-verify" in block.tags,
        cues.hedged(script.before, script.after) or cues.hedged(above, below.lstrip("# ")),
        above,
        outcome,
        script.after.startswith(("(or ", "or ¤", ", or ¤")) or (_is_described(script) and not (verifies or said)),
    )


def _is_described(script: Script) -> bool:
    lead = script.before.rpartition(". ")[2]
    return script.block.shape is Shape.FENCE and bool(_DESCRIBES.search(lead)) and not _RUNS.search(lead)


def _comments(script: Script, statement: Statement) -> tuple[str, str]:
    """The comment just above a statement, and those beside and just below it."""
    lines = script.lines
    above = lines[statement.line - 1].strip() if statement.line else ""
    beside = lines[statement.end_line].rpartition(statement.text.rpartition("\n")[2])[2]
    below = "".join(lines[statement.end_line + 1 : statement.end_line + 2]).strip()
    below = below if below.startswith("#") and _OUTCOME.match(below) else ""
    above = above if above.startswith("#") and not (_OUTCOME.match(above) and statement.line > 1) else ""
    return above.lower(), f"{beside} {below}".strip().lower()
