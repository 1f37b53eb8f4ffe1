"""The one place that decides what a packet means by a name.

It reads `marked` text, in which names are ¤. Before a name, » stands at each verb that gives an order.
"""

import re
from enum import StrEnum

from predispatch.claims import cues
from predispatch.claims.names.tokens import MARK, NameToken, is_code_like, marked
from predispatch.claims.sentences import Sentence, plain_text
from predispatch.core.patterns import lazy


class Use(StrEnum):
    EXISTING = "existing"  # said to be there
    CHANGED = "changed"  # to be updated or extended
    REMOVED = "removed"  # to be deleted, renamed or moved
    USED = "used"  # to be called or read, so it may as well be a library's
    MADE = "made"  # to be written, whether or not it is there
    NEW = "new"  # said not to be there yet, and to be written
    ABSENT = "absent"
    MENTIONED = "mentioned"
    EXAMPLE = "example"  # denied, past, or from elsewhere: nothing is claimed


PRESUMING = frozenset({Use.EXISTING, Use.CHANGED, Use.REMOVED, Use.USED})
MAKING = frozenset({Use.MADE, Use.NEW})

_ADJECTIVE = lazy(r"\b(?:private|public|async|static|internal|shared|pure|typed|optional|pydantic)\b")
_KIND = rf"(?: (?!CALL\b){MARK}){{0,3}}"
_THE = rf"(?: (?:the|its|our|both|this|these))?(?: (?:existing|current|old))?{_KIND}"
_ANY = rf"(?: (?:the|a|an|two|three|\d))?{_KIND}(?: (?:called|named)| ?[:,])?"
_CHANGES = (
    "update|modify|edit|extend|change|refactor|patch|fix|amend|adjust|rework|enhance|simplify|tweak|expand|teach"
    "|improve|optimi[sz]e|deprecate|harden|rewrite"
)
_ORDER = lazy(
    rf"(?:{cues.CLAUSE}|\bshould )(?=(?:{_CHANGES}|create|introduce|remove|delete|drop|rename|replace|move|inline|add"
    r"|wire|HOOK|plug|insert|integrate|thread|extract|convert|split|migrate|put|place|read|get|take)\b)"
)
_MAKES = (
    r"add|creat|implement|defin|introduc|writ|declar|expos|export|extract|generat|build|provid|gain|produc|scaffold"
    r"|regist|emit|deriv|promot|split|port|stub"
)
_BEFORE = (
    (rf"\bnew{_KIND}(?: (?:called|named)| ?[:,])?$|»(?:create|introduce){_ANY}$", Use.NEW),
    (rf"\b(?:there (?:is|are)|has|have|exists?) (?:currently |still |yet )?no(?: existing)?{_KIND}$", Use.ABSENT),
    (rf"\b(?:lacks|(?:does not|doesn't) (?:yet |currently )?(?:have|define)){_ANY}$", Use.ABSENT),
    (rf"»(?:remove|delete|drop|rename|replace|move|inline){_THE}$", Use.REMOVED),
    (rf"»(?:{_CHANGES}){_THE}$", Use.CHANGED),
    (rf"\b(?:extend|augment|update)\w* ¤(?: {MARK})? with{_ANY}$|\ban? (?:\w+ )?(?:HELPER|FUNCTION|CLASS)$", Use.MADE),
    (rf"\b(?:(?:patterns?|style|approach) (?:of|from|in|as)|same as|similar to|see|follow(?:ing)?){_THE}$", Use.USED),
    (rf"\b(?:CALLS?|references?|links?|access|pointer|fallback|calling) to{_THE}$", Use.USED),
    (rf"»(?:add|wire|HOOK|plug|insert|integrate|thread) [^;:]{{1,90}} (?:to|into){_THE}$", Use.CHANGED),
    (rf"\b(?:existing|pre-?existing){_KIND}$|\bre-?us(?:e|es|ing){_THE}$|\bthe current{_KIND}$", Use.EXISTING),
    (rf"\b(?:is|are) already{_ANY}$|^(?:currently|today),?{_THE}$", Use.EXISTING),
    (rf"\balready (?:has|have|defines|exports|provides|contains|exposes|carries){_ANY}$", Use.EXISTING),
    (
        rf"\b(?:{_MAKES})(?:e?s|ed?|ing|er)?{_ANY}$|\b(?:renam|replac)\w+ .{{1,60}} (?:to|with|as){_ANY}$|[→>]$",
        Use.MADE,
    ),
    (
        r"\b(?:(?:call|invok|us|import|read|subclass|instantiat|wrap|overrid|mirror)(?:e?s|e|ing)?|CALLS?|via|through"
        rf"|(?:delegat|pass)\w* (?:\S+ ){{0,3}}to|(?:rel(?:y|ies)|builds?|depends?) on|inherits? from){_THE}$",
        Use.USED,
    ),
)
_ASIDE = rf"^(?:{MARK} ?)?(?:\([^()]*\) ?)?(?:,? ?(?:which|that) )?"
_AFTER = (
    (rf"^(?:{MARK} ?)?[(\[—–|-] ?(?:new|to be (?:added|created))\b(?! \w)|{_ASIDE}(?:is|are) new\b", Use.NEW),
    (
        rf"{_ASIDE}(?:(?:does|do) not|doesn't|don't) (?:yet |currently )?exist\b"
        rf"|{_ASIDE}(?:is|are) not (?:yet )?(?:defined|there)(?: yet| anywhere|\W*$)",
        Use.ABSENT,
    ),
    (
        rf"{_ASIDE}(?:(?:will|must|should|needs to|to) be |is |are )?\(?(?:added|created|introduced|generated)\b"
        r"|^\(?(?:from|in|see) (?:task|plan|phase|step|t\d)",
        Use.MADE,
    ),
    (rf"{_ASIDE}(?:needs to|must|should|will|has to) be (?:updated|modified|extended|refactored)\b", Use.CHANGED),
    (
        rf"^(?:{MARK} ?)?\((?:existing|exists|already)\b|{_ASIDE}(?:(?:is|are) )?(?:already|currently) (?!not\b)\w"
        rf"|{_ASIDE}exists? (?:already|today)",
        Use.EXISTING,
    ),
)
_BEFORE_CUES = tuple((lazy(pattern), use) for pattern, use in _BEFORE)
_AFTER_CUES = tuple((lazy(pattern), use) for pattern, use in _AFTER)
# "Update `retry_limit` docs" is about the docs.
_OWN_SAKE = lazy(
    rf"$|[^a-zA-Z]|(?!VARIANTS|FIELDS|MEMBERS|METHODS)(?:{MARK}|to|so|in|at|from|with|and|or|for|by|on|of|as|that|which"
    rf"|if|when|is|are|into|instead|before"
    r"|after|using|via|inside|rather|then|but|already|currently|first|here|there|it|once|unchanged|logic"
    r"|implementation)\b"
)
_MAY_MAKE = lazy(rf"\b(?:{_MAKES}|renam|mov)(?:e?s|ed?|ing|er)?\b|\bnew\b")
_NO_CLAIMS = lazy(r"out of scope|non-?goals?|future|follow-?ups?\b|deferred|alternatives?\b|rejected|examples?\b")
# Said of a function, these put the work inside it. Said of another name, they may only speak of a value.
_INSIDE = lazy(
    rf"»(?:add|remove|delete|replace|{_CHANGES}) [^;:]{{1,90}} (?:in|inside){_THE}$"
    rf"|»(?:remove|delete|extract) [^;:]{{1,90}} from{_THE}$|»(?:convert|split|migrate){_THE}$"
    rf"|(?:\b(?:is|are)|'s) (?:only |also |currently )?(?:used|called|handled) (?:in|by){_THE}$"
)
_BESIDE = lazy(
    rf"»(?:add|insert|put|place) [^;:]{{1,90}} (?:after|before|above|below){_THE}$|»(?:find|locate){_THE}$"
    rf"|^(?:at the (?:end|start|top|beginning)|»(?:replace|{_CHANGES}) (?:the|all) (?:body|SIGNATURE|callers))"
    rf" of{_THE}$"
)
_OPENS = lazy(rf"(?:in|inside|after|before|above|below){_THE}")
_THEN_EDITS = lazy(
    rf"{_ASIDE}[,:(]? ?(?:(?:add|remove|delete|replace|find|{_CHANGES})\b|(?:around |at |near )?(?:lines? ~?\d|¤\W*$))"
)
_LISTS = (
    (lazy(r"^[^a-z]*+(?:existing (?:\w+ ){0,3}to (?:re-?use|use)|(?:\w+ ){0,3}to re-?use)\W*"), Use.EXISTING),
    (lazy(r"^[^a-z]*+(?:functions|methods|classes) to (?:modify|update|change)\W*"), Use.CHANGED),
)
_FUNCTION = ("FUNCTION", "METHOD")
_READ_FROM = lazy(r"»(?:read|get|take) [^;:]{1,60} from$")
_FOR = lazy(r"(?:CLASS )?(?:for|from|in the new)\b")
_OR_MAKE = lazy(
    r"\b(?:or|else|otherwise),? (?:create|add|define|write|implement)\b|\band add it\b|\bif (?:\S+ ){0,3}not\b"
)


def use_of(sentence: Sentence, token: NameToken, before: str, after: str) -> Use:
    """`before` and `after` surround the whole run of names that the token is in."""
    over = cues.labels_over(sentence.block)
    if cues.illustrative(before) or cues.elsewhere(f"{before} ¤ {after[:60]}") or any(map(_NO_CLAIMS.search, over)):
        return Use.EXAMPLE
    words = cues.unnumbered(before)[-160:]
    if not words and sentence.first and sentence.block.leads and over[:1] and over[0].endswith(":"):
        lead = cues.unnumbered(over[0].rpartition(". ")[2]).rstrip(": ")
        words = re.sub(r" (?:the following|these)\b", " the", lead) if _MAY_MAKE.search(lead) else ""
    following, after = after, marked(after[:160])
    led = _led(token, _as_orders(words), after)
    if led is None and not before and sentence.first and over:
        led = next((use for pattern, use in _LISTS if pattern.fullmatch(over[0])), None)
    noted = next((use for pattern, use in _AFTER_CUES if pattern.match(after)), None)
    use = led if noted is None or (noted is Use.EXISTING and led in (Use.CHANGED, Use.REMOVED)) else noted
    if use in MAKING:
        plainly = token.called or use is noted or _OWN_SAKE.match(after)
        return use if plainly and not (cues.hedged(before, following) or cues.negated(words)) else Use.MADE
    if use is not Use.ABSENT and cues.negated(words):
        return Use.EXAMPLE
    if use and _OR_MAKE.search(f"{words} ¤ {following[:100]}"):
        return Use.MADE
    return use if use and (token.called or use is noted or _OWN_SAKE.match(after)) else Use.MENTIONED


def _as_orders(words: str) -> str:
    return _ORDER.sub(r"\g<0>»", _ADJECTIVE.sub(lambda found: found[0].upper(), marked(words)))


def _led(token: NameToken, words: str, after: str) -> Use | None:
    """What the words before a name say of it."""
    if not words:
        return None
    if led := next((use for pattern, use in _BEFORE_CUES if pattern.search(words)), None):
        base_class = words.endswith("extend") and token.last[0].isupper() and _FOR.match(after)
        return Use.USED if base_class else led
    opens = _OPENS.fullmatch(words) and _THEN_EDITS.match(after)
    if not _is_a_function(token, words, after):
        return Use.CHANGED if opens and words.startswith("in") and token.quoted and is_code_like(token.text) else None
    if _INSIDE.search(words) or (opens and words.startswith("in")):
        return Use.CHANGED
    if opens or _BESIDE.search(words) or (words == "keep" and after.startswith(("unchanged", "as is"))):
        return Use.EXISTING
    return Use.USED if words == "test" or _READ_FROM.search(words) else None


def _is_a_function(token: NameToken, before: str, after: str) -> bool:
    """Or a member of a type, which is as surely a name of code."""
    of_a_type = len(token.parts) == 2 and token.text[0].isupper() and token.last.lstrip("_")[:1].islower()
    return token.called or of_a_type or before.endswith(_FUNCTION) or after.startswith(_FUNCTION)


def says_make(words: str) -> bool:
    return _MAY_MAKE.search(words) is not None or " with" in words


def may_make(sentence: Sentence, before: str) -> bool:
    """Whether a name that has no cue of its own stands where things are being added."""
    texts = (before, *map(plain_text, sentence.block.leads[:2]))
    return any(_MAY_MAKE.search(text) or re.search(r"\b(?:extend|updat)\w+ .{0,300} with\b", text) for text in texts)
