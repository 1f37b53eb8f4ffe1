"""Wordings that suggest a name is there without quite saying so. They are never grounds to block."""

from predispatch.claims import cues
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.use import Use
from predispatch.core.patterns import lazy

KINDS = ("class", "struct", "interface", "enum", "function", "method", "fixture", "dataclass", "trait", "component")

_THE = r"(?: (?:the|its|our))?(?: (?:function|method|helper|class|struct|interface|fixture|test))?"
_CHANGE = r"(?:update|modify|edit|extend|refactor|fix|patch|adjust|rework|rewrite|simplify)"
_CODE = (
    r"(?:function|method|helper|class|struct|interface|type|enum|fixture|handler|callback|test|constructor|hook)s?\b"
)
_MODEL = lazy(
    r"\b(?:(?:patterns?|style|approach|structure|shape|logic) (?:of|from|in|as|used (?:in|by))|similar to|analogous to"
    rf"|follow(?:s|ing)?|mirror(?:s|ing)?|modell?ed (?:on|after)|(?:check|see|look at|note) how|just like){_THE}$"
)
_WORKED_ON = lazy(
    rf"{cues.CLAUSE}(?:{_CHANGE} [^;:]{{1,90}} (?:in|inside|within)|(?:add|append) (?:\w+ )?(?:to|inside)){_THE}$"
)
_SOUGHT = lazy(rf"{cues.CLAUSE}(?:{_CHANGE}(?: \w+ and)?|find|locate|in|inside){_THE}$")
_ORDERS = lazy(rf"{cues.CLAUSE}(?:{_CHANGE}|add|insert|register|replace|remove|set|start|wire|change|populate)\b")
_INSIDE = lazy(rf"\b(?:in|inside|within|(?:end|start|top) of){_THE}$")
_BESIDE = lazy(rf"\b(?:after|before|above|below|next to|alongside|near){_THE}$")
_IS_CODE = lazy(_CODE)
_AT_A_LINE = lazy(rf"(?:{_CODE} ?)?(?:\((?:at |around |near )?|(?:at|around|near) )~?lines? ~?\d")
_LOOK_IN = lazy(r"\b(?:in|from|of|at) ¤ ?[(—:,-] ?(?:(?:check|see|note) how|see|specifically|especially)(?: the)?$")
_DEFINED = lazy(rf"(?:{_CODE} ?)?[(,]? ?(?:which )?(?:is |are )?(?:already )?(?:defined|declared|lives) (?:in|at) ¤")
_IMPORTED = lazy(rf"(?:{_CODE} ?)?(?:from \S+ ?)?(?:\(|is |are |, which is )already imported\b(?P<file> (?:in|by) ¤)?")
_IMPORTS = lazy(r"¤ already imports(?: the)?$")
_LANDMARK = lazy(
    rf"{cues.CLAUSE}(?:find|locate|open|look for) the (?:\w+ ){{1,3}}"
    rf"(?:containing|holding|calling|(?:that|which) (?:contains|has|holds|calls|defines)){_THE}$"
)
_THEN_ADDS = lazy(r"[^.;:]{0,80}, (?:add|insert)\b")
_A_FUNCTION = lazy(r"(?:[a-z]++ )?(?:function|method)\b|(?:route )?(?:handler|endpoint)\b")
_ADDS_BESIDE = lazy(rf"\b(?:add|insert|put|place)\b[^;:]{{0,90}} (?:after|before|above|below){_THE}$")
_A_MEMBER = lazy(r"(?:property|field|attribute|getter|constant|variant)\b")
_AT_A_CITED_LINE = lazy(r"\((?:around|near) ¤\)")
_HAS_NOW = lazy(rf"(?:{_CODE} )?(?:already|currently) ")


def leans_on(named: Named) -> bool:
    """Whether it is a thing to be changed, found or copied."""
    if named.use in (Use.EXISTING, Use.CHANGED, Use.REMOVED):
        return True
    if named.use not in (Use.USED, Use.MENTIONED):
        return False
    if is_said_defined(named) or is_place_of_edit(named):
        return True
    before, after = cues.unnumbered(named.before)[-160:], named.after
    if _MODEL.search(before) or is_pointed_at(named) or _HAS_NOW.match(after) or _AT_A_LINE.match(after):
        return True
    if named.where.citation and named.where.next_to and after.startswith(("(¤", "at ¤")):
        return True
    if _LANDMARK.search(before) or (named.token.called and _BESIDE.search(before) and _THEN_ADDS.match(after)):
        return True
    if is_retyped(named) or (_ADDS_BESIDE.search(before) and _A_MEMBER.match(after)):
        return True
    called_code = _IS_CODE.match(after) is not None
    return is_worked_on(named) or (called_code and _BESIDE.search(before) is not None)


def is_retyped(named: Named) -> bool:
    """As in "`Gauge.level: int` → `level: float`"."""
    token = named.token
    annotated = f"{named.name}: " in named.sentence.text[token.start : token.end]
    return annotated and len(token.parts) == 2 and not named.before and named.after.startswith(("→ ¤", "-> ¤"))


def is_changed_in_place(named: Named) -> bool:
    """A thing to change that is given a line, or is called a type and listed after its file."""
    if named.use is not Use.CHANGED or not named.token.quoted or len(named.token.parts) > 1:
        return False
    listed = named.noun in ("type", "interface", "class", "struct", "enum") and named.before.startswith("¤ ")
    return listed or bool(_AT_A_LINE.match(named.after) or _AT_A_CITED_LINE.match(named.after))


def is_worked_on(named: Named) -> bool:
    if named.use is not Use.MENTIONED:
        return named.use is Use.CHANGED
    before = cues.unnumbered(named.before)[-160:]
    return bool(_WORKED_ON.search(before) or (_IS_CODE.match(named.after) and _SOUGHT.search(before)))


def is_place_of_edit(named: Named) -> bool:
    """A function that the work goes into, however the order is worded."""
    function = named.token.called or named.noun in ("function", "method") or bool(_A_FUNCTION.match(named.after))
    before = cues.unnumbered(named.before)
    if named.use not in (Use.MENTIONED, Use.CHANGED, Use.USED) or len(named.token.parts) > 1:
        return False
    if is_outlined(named):
        return False
    if before.endswith("in ¤") and named.where.file:  # the file, and then the function in it
        return bool(_ORDERS.search(before)) and (function or named.after.startswith(":"))
    return function and bool(_INSIDE.match(before) or (_INSIDE.search(before[-60:]) and _ORDERS.search(before)))


def is_outlined(named: Named) -> bool:
    """ "In `on_tick(delta)`: poll the queue" gives the parameters, and then a body that is still to be written."""
    if not (named.token.arguments and named.after.startswith(":") and _INSIDE.match(cues.unnumbered(named.before))):
        return False
    return not _ORDERS.match(named.after[1:].lstrip())


def is_pointed_at(named: Named) -> bool:
    """As in "Follow the style in `path` (see `load`)"."""
    return named.use in (Use.USED, Use.MENTIONED) and _LOOK_IN.search(named.before[-60:]) is not None


def is_said_defined(named: Named) -> bool:
    return named.where.said and _DEFINED.match(named.after) is not None


def is_said_imported(named: Named) -> bool:
    return named.use is not Use.ABSENT and bool(_IMPORTED.match(named.after) or _IMPORTS.search(named.before[-40:]))


def importer(named: Named) -> str | None:
    """The file that is said to import it. Another file in the sentence may be the one that it comes from."""
    found = _IMPORTED.match(named.after)
    return named.where.file.path if named.where.file and (not found or found["file"]) else None
