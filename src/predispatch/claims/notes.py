"""What may follow a path and say more than anything before it does, such as "(new)"."""

from dataclasses import replace

from predispatch.claims.stance import ABSENT, CREATE, DELETE, EDIT, EXAMPLE, INPUT, MENTION, PRESUME, WRITE, Stance
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy

_NOTE = r"^\*?(?:\([^()]*\) ?)?(?:[(\[:—–|#-]|--|←) ?"
_NOTES = (
    (
        lazy(
            r"^[^.;]{0,60}\b(?:create|add) (?:\w+ ){0,3}(?:if|when|unless|otherwise)\b"
            r"|^[^.;]{0,60}\b(?:or|else|otherwise),? (?:create|new)\b"
        ),
        WRITE,
    ),
    (lazy(rf"{_NOTE}(?:new|create) ?(?:or|/|if)"), WRITE),
    (
        lazy(
            rf"{_NOTE}(?:a )?(?:new|create|created|to be created"
            rf"|to create)(?: (?:test )?(?:file|module|package|folder|directory))?(?: ?[),;\]|—–:.]| - |$)"
        ),
        CREATE,
    ),
    (lazy(r"^(?:new|🆕)$|^🆕"), CREATE),
    (lazy(rf"{_NOTE}(?:(?:a )?new|add(?=\))|create|(?:moved|renamed|extracted) from)\b"), WRITE),
    (lazy(r"^, (?:a|the) new\b"), WRITE),
    (lazy(r"^(?:needs to|must|should|will|has to) be (?:updated|modified|edited|extended|refactored|changed)\b"), EDIT),
    (lazy(r"^(?:,? which )?(?:will|must|should|needs to|is to) be (?:created|added|written|generated)"), WRITE),
    (
        lazy(
            r"^(?:,? ?\(?which )?\(?(?:does not|doesn't|do not|don't) (?:yet |currently )?exist"
            r"|^is (?:absent|not there)"
        ),
        ABSENT,
    ),
    (lazy(r"^\([^()]{0,30}\b(?:generated|git-?ignored|ignored|at runtime|untracked|not committed)"), EXAMPLE),
    (lazy(rf"{_NOTE}(?:the |an? )?(?:untracked|uncommitted)\b"), EXAMPLE),
    (lazy(rf"{_NOTE}(?:deleted?|removed?)(?: (?:this |the |entire )?file| entirely)?(?: ?[),;\]|.]|$)"), DELETE),
    (lazy(rf"{_NOTE}(?:modify|modified|edit|update|extend)(?: ?[),;\]|]|$)"), EDIT),
    (lazy(r"^\((?:existing|exists|already exists)\b|^(?:already|currently) "), PRESUME),
)
# The writer of "create" knows that the file is there.
_REPLACES = lazy(
    r"\((?:overwrit|rewrit|update existing|extend existing)"
    r"|(?:\(|, |that |which )replac\w+ (?:the )?(?:existing|old|current|stub|placeholder)(?: file| one| version|\))"
)
_AT_LINE = lazy(r"[,(] ?(?:at |around )?lines? ~?\d")
_AS_IT_IS = lazy(r"(?:[:—–-]|--) ?(?:(?:the )?(?:existing|current)|already|currently)\b")


def with_note(stance: Stance, after: str) -> Stance:
    noted = next((stance for pattern, stance in _NOTES if pattern.search(after)), None)
    if noted is None and stance is MENTION:
        return PRESUME if _AS_IT_IS.match(after) else INPUT if _AT_LINE.match(after) else stance
    if stance.action is Action.CREATE and noted in (None, WRITE) and _REPLACES.match(after):
        return replace(stance, intent=Intent.MENTIONED)  # written anew, with no claim that it is new
    if noted is WRITE and stance.action in (Action.CREATE, Action.MOVE):
        return stance
    if noted is None or (noted is PRESUME and stance.intent is Intent.PRESUMED):
        return stance
    if noted is PRESUME and stance.action:
        noted = EDIT
    return replace(noted, listed=stance.listed, limit=stance.limit, in_passing=stance is WRITE)
