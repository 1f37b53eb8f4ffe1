"""Whether a sentence takes a name as known or brings it in, by its grammar rather than by any one wording."""

from enum import IntEnum

from predispatch.claims import cues
from predispatch.claims.names.leanings import KINDS, is_outlined, is_retyped, leans_on
from predispatch.claims.names.mentions import Named, makes
from predispatch.claims.names.use import Use, may_make, says_make
from predispatch.core.patterns import lazy


class Footing(IntEnum):
    INTRODUCED = 0  # made, denied or explained, as a new thing is, or said to be a library's
    NONE = 1
    SPOKEN_OF = 2  # as a thing that the reader knows, which a thing that the plan makes may be too
    BUILT_ON = 3  # the place, the source or the object of some work


_THE = r"(?: (?:the|its|our|both|all))?(?: (?:existing|current|function|method|class|struct|interface|helper))?$"
_PLACE = lazy(rf"\b(?:in|inside|within|above|below|alongside|next to|end of|top of){_THE}")
_KEPT = lazy(rf"\b(?:keep|preserve|retain|leave|inventory|inspect|audit|review|updated){_THE}")
_GOES_TO = lazy(rf"{cues.CLAUSE}(?:add|append|insert) (?:[^;:]{{1,90}} )?(?:to|into|on|after|before){_THE}")
_FOREIGN = lazy(r"\b(?:sdk|library|stdlib|upstream|built-?in|non-?existent)\b")
_OBJECT = lazy(
    rf"\b(?:from|of|by|on|to|into|through|like|per|when|if|because|since|ensure|calls|returns|reads|wraps"
    rf"|after|before|mock|patch|wire){_THE}"
)
_TURN = lazy(
    r"\b(?:for|in|into|to|from|of|on|by|via|using|when|if|that|which|before|after|so|verify\w*|proving|assert\w*"
    r"|call(?:s|ing)?|uses?)\b(?![^()]{0,160}[(:])"
)
_AS_IT_IS = lazy(r"(?:\w+ )?\(?(?:already|currently|still|today|unchanged|stays|remains|at lines?|lines? ~?\d)\b")
_SUBJECT = lazy(r"'s\b|(?:is|are|has|does|doesn't|[a-z]{3,}[^su\W]s)\b")
# "Add `load` timeout tests" adds the tests.
_ABOUT_IT = lazy(
    r"(?:(?!(?:and|with|for|to|in|that|which|plus|class|function|method|helper)\b)[\w-]+ ){0,4}"
    r"(?:tests?|calls|callers|usages?)\b"
)
_EXPLAINS = lazy(r"(?:\w+ ?)?(?:[:=|—–→-]|\(|$)")
_IS_MADE = lazy(r"\b(?:new|add(?:ed|s)?|creat\w+|introduc\w+|implement\w*|renamed|planned|proposed|future)\b")


def footing(named: Named) -> Footing:
    if _ABOUT_IT.match(named.after) and named.use in (Use.MADE, Use.MENTIONED) and not named.hedged:
        return Footing.SPOKEN_OF
    if makes(named) or named.use is Use.ABSENT or (named.token.declaration and not leans_on(named)):
        return Footing.INTRODUCED
    before, after = cues.unnumbered(named.before)[-160:], named.after
    if named.use is Use.EXAMPLE or named.hedged:
        return Footing.INTRODUCED if _is_object_of_making(named, before) else Footing.NONE
    if is_outlined(named) or (_is_annotated(named) and named.use is Use.MENTIONED and not is_retyped(named)):
        return Footing.INTRODUCED
    if _FOREIGN.search(f"{before} {after[:80]}"):
        return Footing.INTRODUCED
    if leans_on(named) or _AS_IT_IS.match(after):
        return Footing.BUILT_ON
    if is_code_unit(named) and (_PLACE.search(before) or _KEPT.search(before) or _GOES_TO.search(before)):
        return Footing.BUILT_ON
    if _is_object_of_making(named, before) or _IS_MADE.search(after[:60]) or (not before and _EXPLAINS.match(after)):
        return Footing.INTRODUCED
    known = named.use is Use.USED or len(named.token.parts) > 1 or named.where.file is not None
    known = known or any(each.search(before) for each in (_PLACE, _KEPT, _OBJECT)) or bool(_SUBJECT.match(after))
    return Footing.SPOKEN_OF if known else Footing.NONE


def _is_annotated(named: Named) -> bool:
    return f"{named.name}: " in named.sentence.text[named.token.start : named.token.end].replace("?", "")


def _is_object_of_making(named: Named, before: str) -> bool:
    """In "Add a test for `load`" it is the test that is made."""
    if not may_make(named.sentence, before):
        return before.endswith("¤ with")
    turns = list(_TURN.finditer(before))
    return not turns or says_make(before[turns[-1].end() :])


def is_code_unit(named: Named) -> bool:
    """Whether it is written as a function or a type, rather than as what may be a variable, a key or a column."""
    first = named.token.parts[0]
    return named.token.called or named.noun in KINDS or first[0] == "_" or (first[0].isupper() and not first.isupper())
