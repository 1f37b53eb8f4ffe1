"""What a packet says that a function does not write."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.goals import find_goals
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

WRITES = r"(?:writ(?:e|es|ing|ten)|persist(?:s|ing|ed)?|sav(?:e|es|ing|ed)|stor(?:e|es|ing|ed)|commit(?:s|ting|ted)?)"
_PLACE = r"(?:disk|file ?system|files?|database|db|network|storage|store)"
_PURE = (
    r"(?:pure|side[- ]effect[- ]free|free (?:of|from) side[- ]effects|read[- ]only"
    r"|(?:purely |entirely )?in[- ]memory(?: only)?)"
)
_ANYTHING = (
    rf"(?= ?(?:$|[^a-z¤ ]|(?:anything|anywhere|at all|itself|yet|so|and|or|but|it|them|state|data"
    rf"|the (?:result|report|output)s?|its \w+)\b"
    rf"|(?:(?:to|on|in|into) )?(?:(?:the|any|a) )?{_PLACE}\b))"
)
_CLAIM = lazy(
    rf"(?:\b(?:is|are|be|stays?|remains?|being) (?:an? |both |all |still |already |now |\w+ and )?"
    rf"|^[(—–:,-] ?(?:an? )?){_PURE}(?![\w-])(?! (?:python|js|go|rust|css))"
    rf"|\b(?:not|never|n't|cannot|without|nor|neither) (?:itself |ever |yet )?{WRITES}{_ANYTHING}"
    rf"|n't {WRITES}{_ANYTHING}|\b(?:not|never|without|\w+n't) (?:touch|hitt?|modify|chang|creat)(?:e?s|e"
    rf"|ing)? (?:the |any )?{_PLACE}\b"
    rf"|\b{WRITES} (?:nothing|no {_PLACE})\b|\bnothing (?:is|gets) {WRITES}\b(?! (?:until|unless|before|if|when))"
    rf"|\b(?:no|without(?: any)?|not have any) (?:\w+ )?(?:writing|changes (?:on|to) (?:the )?{_PLACE}"
    rf"|side[- ]effects?|i/o|io\b|(?:{_PLACE} )?writes"
    rf"|{_PLACE} (?:i/o|access)|persistence)"
    rf"|\bonly \w+s (?:[\w']+ ){{0,4}}in[- ]memory|\bin[- ]memory only|\bleaves the {_PLACE} (?:untouched|alone)"
)
_CONDITIONAL = lazy(
    r"\b(?:if|when|unless|until|on (?:failure|error)|in \S+ mode|with ¤|for (?:an? )?(?:invalid|empty)|twice|again"
    r"|before|dry[- ]run)\b"
)
_WANTED = lazy(r"\b(?:must|should|shall|make|keep|so that|ensure|will|becomes?|no longer|now)\b")
_MEDIA = {"file": r"disk|file", "database": r"database|\bdb\b", "network": r"network"}


@frozen
class NoWrite:
    named: Named
    media: frozenset[str]  # empty for all of them
    wanted: bool  # asked of the finished work, rather than said of the code as it is


def find_no_writes(reading: Reading) -> Iterator[NoWrite]:
    readings = dict.fromkeys((reading, *(goal.reading for goal in find_goals(reading))))
    for each in readings:
        names = names_in(each)
        for named, following in zip(names, (*names[1:], None), strict=False):
            if said := _said(named) or _said_next(each, named, following):
                media = frozenset(medium for medium, pattern in _MEDIA.items() if re.search(pattern, said))
                wanted = named.goal or bool(_WANTED.search(f"{named.before[-40:]} {said}"))
                yield NoWrite(named, frozenset() if re.search(r"pure|effect|anything|nothing", said) else media, wanted)


def _said(named: Named) -> str | None:
    if cues.illustrative(named.before) or re.search(
        r"\b(?:not|never|instead of|rather than|unlike|if|whether)(?: \w+)?$", named.before
    ):
        return None
    if lead := re.search(rf"\b{_PURE}(?: function| helper| method| builder)?$", named.before):
        return lead[0] if "memory" not in lead[0] else None
    if lead := re.search(
        rf"\bnothing (?:is|gets) {WRITES} (?:by|in|during)$|\bin memory,? \(?(?:with|via|using|by calling)$",
        named.before,
    ):
        return lead[0]
    # What follows another name is about that one, unless it only says where this one is.
    after = re.sub(r"^(?:\w+ )?(?:\((?:in |see )?¤\)|(?:in|from|at) ¤) ?", "", named.after)
    after = re.sub(r"\b(returns|takes|gives|yields) (?:an? |the )?¤", r"\1 it", after)
    found = _CLAIM.search(after.partition("¤")[0] + "¤"[: "¤" in after]) or re.match(
        _PURE, after if re.search(r"\b(?:make|keep)$", named.before) else ""
    )
    if not found or found.start() > 90:
        return None
    clause = re.split(r"[;.]|, (?:so|but|and)\b", after[found.end() :])[0]
    between = after[: found.start()]
    if (
        _CONDITIONAL.search(f"{between} {clause}")
        or _CONDITIONAL.search(named.before[-60:].replace("with ¤", ""))
        or cues.negated(between)
    ):
        return None
    other_subject = re.search(
        r"(?:[;:—]|\b(?:and|but|so)) (?:the|this|that|your?|we|do|don't)\b(?! (?:call|function|step))",
        after[: found.end()],
    )
    return None if other_subject else f"{between[-20:]} {found[0]}{clause[:30]}"


def _said_next(reading: Reading, named: Named, following: Named | None) -> str | None:
    """ "Call `build`. It does not write anything.\""""
    if following and following.sentence is named.sentence:
        return None
    sentences = (
        [each for each in reading.sentences if each.block is named.sentence.block]
        if ". " in named.sentence.block.text or "\n" in named.sentence.block.text
        else []
    )
    at = next((at for at, each in enumerate(sentences) if each.text is named.sentence.text), len(sentences))
    text = cues.around(sentences[at + 1], 0, 0)[1] if at + 1 < len(sentences) else ""
    opens = re.match(
        r"(?:it|(?:this|that|the) (?:function|call|method|helper|step)|this)\b|(?=nothing is|no side|pure\b)", text
    )
    found = _CLAIM.search(text.partition("¤")[0]) if opens else None
    return text[: found.end() + 30] if found and found.start() < 70 and not _CONDITIONAL.search(text) else None
