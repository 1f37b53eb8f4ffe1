"""The stance that a sentence's own verb gives a path. It reads `plain` text, in which code and paths are ¤."""

import re

from predispatch.claims.stance import ABSENT, CREATE, DELETE, EDIT, INPUT, MENTION, MOVE_FROM, PRESUME, WRITE, Stance
from predispatch.core.patterns import lazy

_CREATES = "create|scaffold"
_WRITES = (
    "add|write|implement|generate|define|introduce|build|put|place|save|store|append|document|declare|expose|export"
    "|register|make|set up|setup|configure|initialize|initialise|draft|author|rewrite|replace|overwrite|emit|extract"
    "|port|copy|move|split|include|record|test|cover|wire|integrate|insert|regenerate|produce|output|commit"
)
_EDITS = (
    "update|modify|edit|extend|change|refactor|patch|fix|amend|adjust|rework|revise|enhance|simplify|tweak|correct"
    "|expand|clean up|remove|delete|drop|rename|bump|swap|strip|uncomment|migrate|convert"
)
_READS = (
    "read|re-read|see|open|review|study|consult|inspect|follow|mirror|reuse|look at|refer to|copy|clone|load|parse"
    "|import|use|call|match|keep|preserve|find|locate|audit|examine|ingest|start from|compare with"
)
# Only a verb that opens a clause is an instruction. Elsewhere it describes what some program will do.
_CLAUSE = (
    r"(?:^|[:;,—–(.] ?| - |\b(?:and|then|also|first|now|next|finally|please|must|we(?:'ll| will)?|need to"
    r"|you(?: should| will)?) )"
)
_NOUN = r"(?:files?|modules?|scripts?|folders?|director(?:y|ies)|packages?|crates?)"
_DETERMINERS = (
    rf"(?: (?:the|a|an|this|these|both|all|new|existing|current|old|empty|following|entire|unused"
    rf"|obsolete))*(?:(?: \w+)? {_NOUN})?(?: (?:called|named)| ?:)?"
)
_PLACE = (
    rf"\b(?P<place>in|into|to|from|at|inside|within|under|of"
    rf"|as)(?: (?:the|a|both|new|existing))*(?: (?:\w+ )?{_NOUN})?(?: ?:)?$"
)

_DIRECT = (
    (lazy(rf"\bnew (?:\w+ )?{_NOUN}(?: (?:called|named|at)| ?:|,)? ?\(?$"), CREATE),
    (
        lazy(rf"{_CLAUSE}(?:{_CREATES}) ?(?:or|/) ?\w+{_DETERMINERS}$|\b\w+ ?(?:or|/) ?create{_DETERMINERS}$"),
        WRITE,
    ),
    (lazy(rf"{_CLAUSE}(?:{_CREATES}){_DETERMINERS}$"), CREATE),
    (lazy(rf"{_CLAUSE}(?:delete|remove|drop){_DETERMINERS}$"), DELETE),
    (lazy(rf"{_CLAUSE}(?:move|rename|relocate){_DETERMINERS}$"), MOVE_FROM),
    (lazy(rf"{_CLAUSE}(?:{_EDITS}){_DETERMINERS}$"), EDIT),
    (lazy(rf"{_CLAUSE}(?:use|match|keep|preserve|find|locate){_DETERMINERS}$"), INPUT),
    (lazy(rf"{_CLAUSE}(?:{_READS}){_DETERMINERS}$"), PRESUME),
    (
        lazy(
            rf"{_CLAUSE}(?:{_WRITES}){_DETERMINERS}$"
            rf"|\b(?:creat|add|generat|produc|writ|introduc)(?:e?s|ing|e)?{_DETERMINERS}$|\bnew$"
        ),
        WRITE,
    ),
    (lazy(rf"\b(?:read|load|pars|open|ingest|us)(?:e?s|ing|e)?(?: (?:\w+ ){{0,3}}?from)?{_DETERMINERS}$"), INPUT),
    (lazy(r"^there is (?:currently |still )?no$"), ABSENT),
)
_EXISTING = lazy(rf"\b(?:existing|current)(?: (?:\w+ )?{_NOUN})?$")
_IN_PLACE = lazy(_PLACE)
_VERB = lazy(rf"{_CLAUSE}(?:(?P<writes>{_CREATES}|{_WRITES})|(?P<edits>{_EDITS})|(?P<reads>{_READS}))\b")
# Words that tell of the file as it is, so that it is presumed whatever the sentence's verb.
_AS_IT_IS = lazy(
    r"\b(?:(?:existing|already|currently)(?: [\w¤/-]+){0,4}"
    r"|(?<!be )(?<!will )(?:defined|declared|implemented|located|found|described|documented"
    r"|lives?|resides?|sits?)|(?:patterns?|conventions?|style|approach|examples?)(?: used| established)?"
    r"|(?:same|just|exactly) as|as"
    r"|^(?:the|all|our|its) [\w¤ '-]{1,60} (?:is|are)(?: kept| stored| set)?) ?\(?$"
)
_LIKE = lazy(
    r"\b(?:mirroring|mirrors|modell?ed (?:on|after)|based on|similar to|following|see|per|according to)(?: the)?$"
)
_DESCRIBED = lazy(
    r"^(?:file |module )?(?:has|holds|contains|defines|declares|exports|imports|calls|uses|lists|says|reads"
    r"|implements|provides"
    r"|handles|is (?:a|an|the|where)|shows|describes)\b"
)
_PRESENT = lazy(r"(?:already |currently )?(?:[a-z]{2,}[^\Wsu]s|is|has)\b(?! (?:new|created|added|to be))")
_TO_SOMETHING = lazy(r"\bto the (?:¤|\w+) (?:class|struct|interface|enum|function|method|model|dataclass|type)$")


def verb_stance(before: str, after: str) -> Stance:
    direct = next((stance for pattern, stance in _DIRECT if pattern.search(before[-160:])), None)
    if _EXISTING.search(before):
        verb = _last_verb(before)
        return (
            direct
            if direct in (DELETE, MOVE_FROM)
            else EDIT
            if verb in ("writes", "edits") and direct is not PRESUME
            else PRESUME
        )
    if direct in (DELETE, MOVE_FROM) and re.match(r"(?:from|in|imports?|references?|entry|entries|usage|'s)\b", after):
        return MENTION  # what goes is a mention of the path, in some other file
    if direct is not None and not (direct is INPUT and before.endswith("from") and _last_verb(before) == "reads"):
        return direct
    if _LIKE.search(before) or (before in ("", "the", "the file", "the module") and _DESCRIBED.match(after)):
        return PRESUME
    place = _IN_PLACE.search(before[-80:])
    if place is None:
        return MENTION
    return _placed(before[: len(before) - len(place[0])].rstrip(), place["place"], "new" in place[0], after)


def _placed(clause: str, place: str, new: bool, after: str) -> Stance:
    """The path follows a preposition, and `clause` is what comes before that."""
    verb = _last_verb(clause)
    if new:
        return WRITE
    if not clause and place in ("in", "inside", "within"):  # "In `path`, change ..."
        return (
            WRITE
            if re.match(r"\W*(?:create|write|define|implement)\b", after)
            else EDIT
            if _VERB.search(after[:60]) or after[:1] in ":("
            else PRESUME
        )
    if place in ("in", "at", "from", "inside") and _AS_IT_IS.search(clause[-100:]):
        return EDIT if verb == "edits" else PRESUME
    if place == "in" and verb is None and clause.startswith(("the ", "our ", "its ")) and _PRESENT.match(after):
        return INPUT  # "The helper in `path` does the rounding"
    if verb == "writes" and place == "in" and _TO_SOMETHING.search(clause[-80:]):
        return EDIT
    if verb == "writes":
        return PRESUME if place == "from" else MENTION if place == "of" else WRITE
    if verb == "edits":
        return WRITE if place in ("to", "into", "as") else MENTION if place in ("under", "of") else EDIT
    return PRESUME if verb == "reads" and place in ("in", "from", "at", "of", "inside") else MENTION


def _last_verb(clause: str) -> str | None:
    """The kind of the last instruction: "writes", "edits" or "reads"."""
    verbs = list(_VERB.finditer(re.sub(r"\([^()]*\)", "", clause).rpartition("; ")[2]))
    return verbs[-1].lastgroup if verbs else None
