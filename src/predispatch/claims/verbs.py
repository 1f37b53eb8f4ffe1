"""The stance that a sentence's own verb gives a path. It reads `plain` text, in which code and paths are ¤."""

import re

from predispatch.claims.cues import CLAUSE
from predispatch.claims.stance import ABSENT, CREATE, DELETE, EDIT, INPUT, MENTION, MOVE_FROM, PRESUME, WRITE, Stance
from predispatch.core.patterns import lazy

_CREATES = "create|scaffold"
_WRITES = (
    "add|write|implement|generate|define|introduce|build|put|place|save|store|append|document|declare|expose|export"
    "|register|make|set up|setup|configure|initialize|initialise|draft|author|rewrite|replace|overwrite|emit|extract"
    "|port|copy|move|include|record|test|cover|wire|integrate|insert|regenerate|produce|output|commit"
)
_EDITS = (
    "update|modify|edit|extend|change|refactor|patch|fix|amend|adjust|rework|revise|enhance|simplify|tweak|correct"
    "|expand|clean up|remove|delete|drop|rename|bump|swap|strip|uncomment|migrate|convert|improve|optimi[sz]e|disable"
    "|increase|reduce|upgrade|switch|restructure|deprecate|comment out|harden|tighten|split"
)
_READS = (
    "read|re-read|see|review|study|consult|inspect|follow|mirror|reuse|look at|refer to|find|locate|audit|examine"
    "|start from|compare with|analy[sz]e|investigate|leverage|navigate to|go to"
)
# These are nouns too, and name what is being built: "Import command in `path`".
_TAKES = "open|copy|clone|load|parse|import|use|call|match|keep|preserve|ingest"
_NOUN = r"(?:files?|modules?|scripts?|folders?|director(?:y|ies)|packages?|crates?)"
_PART = r"(?:component|class|service|model|page|helper|handler|router|route|hook|view|controller|template|suite)"
_DETERMINERS = (
    rf"(?: (?:the|a|an|this|these|both|all|new|existing|current|old|empty|following|entire|unused"
    rf"|obsolete))*(?:(?: \w+)? {_NOUN})?(?: (?:called|named)| ?:)?"
)
_PLACE = lazy(
    rf"\b(?P<place>in|into|to|from|out of|at|inside|within|under|of"
    rf"|as)(?: (?:the|a|both|new|existing))*(?: (?:\w+ )?{_NOUN})?(?: ?:)?$"
)

_DIRECT = (
    (lazy(rf"\bnew (?:\w+ )?{_NOUN}(?: (?:called|named|at)| ?:|,)? ?\(?$"), CREATE),
    (lazy(rf"{CLAUSE}(?:{_CREATES}) ?(?:or|/) ?\w+{_DETERMINERS}$|\b\w+ ?(?:or|/) ?create{_DETERMINERS}$"), WRITE),
    (lazy(rf"{CLAUSE}(?:{_CREATES}){_DETERMINERS}$"), CREATE),
    (lazy(rf"{CLAUSE}(?:delete|remove|drop){_DETERMINERS}$"), DELETE),
    (lazy(rf"{CLAUSE}(?:move|rename|relocate){_DETERMINERS}$"), MOVE_FROM),
    (lazy(rf"{CLAUSE}(?:{_EDITS}){_DETERMINERS}$"), EDIT),
    (lazy(rf"{CLAUSE}(?:update|modify|edit|extend|refactor|fix) the(?: [\w¤]+){{1,3}}(?: ?\(| {_PART})$"), EDIT),
    (lazy(rf"\b(?:requires?|involves?|means|by) (?:updating|modifying|editing|extending){_DETERMINERS}$"), EDIT),
    (lazy(rf"{CLAUSE}(?:use|match|keep|preserve|find|locate|check){_DETERMINERS}$"), INPUT),
    (lazy(rf"{CLAUSE}(?:{_READS}|{_TAKES}){_DETERMINERS}$"), PRESUME),
    (
        lazy(
            rf"{CLAUSE}(?:{_WRITES}){_DETERMINERS}$"
            rf"|\b(?:creat|add|generat|produc|writ|introduc)(?:e?s|ing|e)?{_DETERMINERS}$|\bnew$"
        ),
        WRITE,
    ),
    (lazy(rf"{CLAUSE}(?:{_CREATES}|write|add|implement)(?: [\w-]+){{0,3}} (?:tests?|{_PART})(?: first)? ?\(?$"), WRITE),
    (lazy(rf"\b(?:read|load|pars|open|ingest|us)(?:e?s|ing|e)?(?: (?:\w+ ){{0,3}}?from)?{_DETERMINERS}$"), INPUT),
    (lazy(r"^there is (?:currently |still )?no$"), ABSENT),
)
_EXISTING = lazy(rf"\b(?:existing|current)(?: (?:\w+ )?{_NOUN}| (?:\w+ ){{0,2}}{_PART} ?\(?)?$")
_VERB = lazy(
    rf"{CLAUSE}(?:(?P<edits>{_EDITS}|(?:replace|wrap)(?= [^,;]{{1,80}} in(?: ¤|$)))|(?P<writes>{_CREATES}|{_WRITES})"
    rf"|(?P<reads>{_READS}|(?:{_TAKES})(?= (?:the|existing|¤|\w+ from)|$)))(?![\w-])"
)
# What follows says what the tests cover, with verbs that are not for the worker.
_NEW_TESTS = lazy(r"(?!the |all |existing |run )(?:[\w/-]+ ){0,2}tests? ?(?:for\b|that\b|covering\b|:)")
_HAS_ITS_PLACE = lazy(r"\b(?:in|into|to|at) ¤|\bthen\b")
# Words that tell of the file as it is, so that it is presumed whatever the sentence's verb.
_AS_IT_IS = lazy(
    r"\b(?:(?:existing|already|currently)(?: [\w¤/-]+){0,4}"
    r"|(?<!be )(?<!will )(?:defined|declared|implemented|located|found|described|documented|specified|outlined"
    r"|lives?|resides?|sits?)"
    r"|(?<!an )(?<!add )(?:patterns?|conventions?|style|approach|examples?)(?: used| established)?"
    r"|(?:same|just|exactly) as|as"
    r"|^(?:the|all|our|its) [\w¤ '-]{1,60} (?:is|are)(?: kept| stored| set)?) ?\(?$"
)
_LIKE = lazy(
    r"\b(?:mirroring|mirrors|model(?:l?ed| it) (?:on|after)|based on|similar to|following|see|per|according to"
    r"|same (?:pattern|way|structure|shape|approach|style) as|^(?:like|currently|today),?)(?: the)?$|\[source:$"
)
_DESCRIBED = lazy(
    r"^(?:file |module )?(?:has|holds|contains|defines|declares|exports|imports|calls|uses|lists|says|reads"
    r"|implements|provides|handles|is (?:a|an|the|where|responsible)|shows|describes)\b"
)
_PRESENT = lazy(r"(?:already |currently )?(?:[a-z]{2,}[^\Wsu]s|is|has)\b(?! (?:new|created|added|to be))")
_TO_SOMETHING = lazy(r"\bto the (?:¤|\w+) (?:class|struct|interface|enum|function|method|model|dataclass|type)$")
_OF_THE_PATH = lazy(r"(?:from|in|imports?|references?|entry|entries|usage|'s)\b")


def verb_stance(before: str, after: str) -> Stance:
    direct = next((stance for pattern, stance in _DIRECT if pattern.search(before[-160:])), None)
    if _EXISTING.search(before[-160:]):
        if direct in (DELETE, MOVE_FROM, PRESUME):
            return direct
        return EDIT if _governing_verb(before) in ("writes", "edits") and before[-1] != "(" else PRESUME
    if direct in (DELETE, MOVE_FROM) and _OF_THE_PATH.match(after):
        return MENTION  # what goes is a mention of the path, in some other file
    if direct is CREATE and re.match(r"(?:unit )?(?:tests|test cases|docs|documentation)\b", after):
        return MENTION
    if direct is not None and not (direct is INPUT and before.endswith("from") and _governing_verb(before) == "reads"):
        return direct
    if _LIKE.search(before) or (before in ("", "the", "the file", "the module") and _DESCRIBED.match(after)):
        return PRESUME
    if before == "for" and re.match(rf", (?:add|append|{_EDITS})\b", after):
        return EDIT
    place = _PLACE.search(before[-80:])
    if place is None:
        return MENTION
    if "new" in place[0]:
        return WRITE
    return _placed(before[: len(before) - len(place[0])].rstrip(), place["place"], after)


def _placed(clause: str, place: str, after: str) -> Stance:
    """The path follows a preposition, and `clause` is what comes before that."""
    if not clause and place in ("in", "inside", "within"):  # "In `path`, change ..."
        if re.match(r"\W*(?:create|write|define|implement)\b", after):
            return WRITE
        return EDIT if _VERB.search(after[:60]) or after[:1] in ":(" else PRESUME
    verb = _governing_verb(f"{clause} {place}")
    if verb is None and re.match(r"(?:the |all )?new\b", clause):
        return WRITE if place == "in" else MENTION  # "The new helpers live in `path`"
    if place in ("in", "at", "from", "inside") and _AS_IT_IS.search(clause[-100:]):
        return EDIT if verb == "edits" else PRESUME
    if place == "from" and clause.endswith(("import", "imports")):
        return PRESUME  # the statement is in some other file
    if place == "in" and verb is None and clause.startswith(("the ", "our ", "its ")) and _PRESENT.match(after):
        return INPUT  # "The helper in `path` does the rounding"
    if verb == "writes":
        if place == "in" and _TO_SOMETHING.search(clause[-80:]):
            return EDIT
        return {"from": PRESUME, "out of": EDIT, "of": MENTION}.get(place, WRITE)
    if verb == "edits":
        return WRITE if place in ("to", "into", "as") else MENTION if place in ("under", "of") else EDIT
    return PRESUME if verb == "reads" and place in ("in", "from", "at", "of", "inside") else MENTION


def _governing_verb(text: str) -> str | None:
    """The kind of the instruction that the end of the text belongs to: "writes", "edits" or "reads"."""
    clause = re.sub(r"\([^()]*\)", "", text).rpartition("; ")[2]
    verbs = list(_VERB.finditer(clause))
    if not verbs:
        return "writes" if _NEW_TESTS.match(clause) else None
    # In "Write a test: connect, change the tools and check the index in `path`", the path is where the test goes.
    making = next((each for each in reversed(verbs[:-1]) if each.lastgroup == "writes"), None)
    if not making and (tests := _NEW_TESTS.match(clause)) and tests.end() <= verbs[-1].start() + 1:
        making = tests if verbs[0].start() else None
    unplaced = making and not _HAS_ITS_PLACE.search(clause, making.end(), verbs[-1].end())
    return "writes" if unplaced and not clause.endswith(" from") else verbs[-1].lastgroup
