"""What makes a finding less than sure, or less than grave."""

import re
from collections.abc import Callable
from itertools import takewhile

from predispatch.claims import asides, cues
from predispatch.claims.sentences import plain, plain_text
from predispatch.core.change import Action
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Evidence, Excerpt
from predispatch.ground.evidence import cite
from predispatch.packet import whole
from predispatch.packet.series import is_companion
from predispatch.resolve.borrowed import shows_imports
from predispatch.resolve.sources import facts_of
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Sort

_ADAPT = lazy(
    r"\b(?:adapt|adjust|sketch|illustrative|pseudo\w*|conceptual|approximate|roughly|something like|placeholder|"
    r"or (?:similar|whatever|equivalent)|hypothetical|assum\w+ (?:this|it|that)|if (?:it )?exists)\b",
    re.I,
)
_DOUBTS = lazy(r"\S +(?:#|//) *(?:confirm|check (?:the )?(?:name|path|export)|or else)\b", re.I)
_UNSURE = lazy(
    r"\bexact (?:\S+ ){1,4}(?:depends?|will depend|(?:may|might|will) (?:differ|vary))\b"
    r"|\b(?:verify|confirm|check) the (?:exact|actual|real|variable|attribute|method) (?:\S+ )?(?:name|signature)s?"
    r"(?:$|[.,;:)]| (?:during|before|first|when|against|in|at|and)\b)"
)
_MARKED_NEW = lazy(r"(?:#|//)[ =<-]{0,6}NEW\b")
_RETYPES = lazy(r"\b(?:change|replace|switch|migrate)\b[^.]{0,60}\btypes?\b[^.]{0,60}\b(?:to|with)\b")
_FIXES_TYPES = lazy(r"\b(?:fix|resolve) (?:\S+ ){0,3}(?:type|typescript|compile|compiler|compilation) errors\b")


def against_a_sketch(site: Site, first: Evidence) -> bool:
    """Whether a design contradicts only a draft: another plan's, or a block of its own that goes in no file."""
    packet = site.case.packet
    if packet.native or not isinstance(first, Excerpt):
        return False
    if first.path != packet.source:
        return is_companion(packet.source) and any(each.packet.source == first.path for each in site.readings)
    snippets = (each for reading in site.readings for each in reading.snippets if each.source == first.path)
    shown = [each for each in snippets if each.line <= first.line <= each.line + each.text.count("\n")]
    return packet.format == whole.FORMAT and all(map(is_guessed, shown))


def is_a_sketch(site: Site) -> bool:
    """A design's block with no file and no imports shows how things could be."""
    adrift = site.unit.path is None and not shows_imports(site.unit)
    return adrift and site.case.packet.format == whole.FORMAT


def is_marked_new(site: Site, line: int) -> bool:
    """A design marks the lines that it adds to old code, and leaves the members that they need to its tasks."""
    if site.case.packet.format != whole.FORMAT:
        return False
    paragraph = takewhile(str.strip, reversed(site.lines[:line]))
    return any(map(_MARKED_NEW.search, paragraph))


def is_set_aside(site: Site) -> bool:
    """Code under "Future work" or "Alternatives considered" is not to be written now."""
    over = (each.headings for each in site.case.reading.blocks if each.line <= site.snippet.line <= each.end)
    return any(map(asides.is_set_aside, next(over, ())))


def expects_type_errors(site: Site, reason: str) -> bool:
    """Whether the task changes a type that a finding names, and says to fix the errors that follow."""
    sentences = site.case.reading.sentences
    about = (each for each in sentences if any(f"`{span.text}`" in reason for span in each.spans))
    return any(_RETYPES.search(plain(each.masked)) for each in about) and any(
        _FIXES_TYPES.search(plain(each.masked)) for each in sentences
    )


def may_be_local(site: Site, name: str) -> bool:
    """A fragment may go inside a function of its file, and so see what that function declares."""
    try:
        scopes = facts_of(site.case.tree, site.unit.path, bodies=True).scopes if site.unit.path else ()
    except OutOfReach:
        return False
    return any(name in each.names for each in scopes[1:] if each.sort is not Sort.CLASS)


def already_there(site: Site, line: int, mended: Callable[[Site], bool]) -> Excerpt | None:
    """A plan shows a file's lines around its change. One that was odd before is not the plan's fault."""
    path, tree, text = site.unit.path, site.case.tree, site.lines[line - 1].strip()
    try:
        lines = [each.strip() for each in tree.lines(path)] if path else []
    except OutOfReach:
        return None
    if path is None or text not in lines or mended(site.on(tree)):
        return None
    # One line of a longer statement says little by itself.
    start, before = lines.index(text), site.lines[max(line - 2, 0) : line + 1]
    whole = text.endswith((")", ";", "{", ":")) or all(
        each.strip() in lines[max(start - 1, 0) : start + 2] for each in before
    )
    return cite(tree, path, start + 1) if whole or text.startswith(("import ", "from ")) else None


def taken_away_later(site: Site, mended: Callable[[Site], bool]) -> Excerpt | None:
    """A long task may use a file in one step, and move or delete it in another."""
    changes = site.case.reading.changes
    later = [each for each in changes if each.action in (Action.MOVE, Action.DELETE) and each.line > site.snippet.line]
    if not later or not mended(site.on(site.case.before.with_changes(each for each in changes if each not in later))):
        return None
    return Excerpt(later[0].source, later[0].line, later[0].quote)


def is_hedged(site: Site, claim: Claim) -> bool:
    reading, snippet, line = site.case.reading, site.snippet, site.own_line(claim)
    near = " ".join(site.lines[max(line - 2, 0) : line])
    comments = " ".join(re.findall(r"(?:#|//) .*", near))
    after = snippet.line + len(site.lines)
    following = [
        each.text
        for each in reading.sentences
        if after <= each.line <= after + 3 and not each.text.startswith("**Step")
    ]
    if any(_ADAPT.search(text) for text in (comments, plain_text(snippet.lead), *following)):
        return True
    if any(_UNSURE.search(plain_text(text)) for text in (snippet.lead, *following)):
        return True
    if _DOUBTS.search(site.lines[line - 1]) or is_set_aside(site):
        return True
    nearby = (each for each in naming(reading, claim.subject) if snippet.line - 15 <= each.line <= after + 15)
    return any(cues.hedged(plain(each.masked), "") for each in nearby)
