"""Words that weaken a statement, whatever it is about. Each function takes `plain` text."""

from predispatch.claims.sentences import Sentence, plain, plain_text
from predispatch.core.patterns import lazy
from predispatch.packet.block import Block

_REACH = 400  # characters either side of a subject that can bear on it

# Only a verb that opens a clause is an instruction. Elsewhere it describes what some program will do.
CLAUSE = (
    r"(?:^|[:;,—–(.|] ?| - |\b(?:and|then|also|first|now|next|finally|please|must|(?:we|i)(?:'ll| will)?|let's|need to"
    r"|you(?: should| will)?) )"
)

_NUMBERING = lazy(r"(?:\[[\w ]{1,8}\]|(?:step|task|phase) [\w.]+\b|t\d+[a-z]?\b|[a-z][.)] |[^a-z¤])*+")
_HEDGE = lazy(
    r"\b(?:if (?:\S+ ){0,4}?(?:exists?|present|needed|necessary|applicable|available|required|any|missing|absent|there)"
    r"|if (?:it|they|one|not|no)\b|(?:as|when|where) (?:needed|necessary|applicable|appropriate)"
    r"|or (?:\S+ ){0,2}?(?:similar|equivalent|wherever|whatever|whichever|however|appropriate|elsewhere|related"
    r"|relevant|nearest|closest)"
    r"|or (?:in )?(?:a |the )?(?:new|existing|create|add|inline|another|its|where)|probably|likely|possibly"
    r"|presumably|perhaps|maybe"
    r"|(?:may|might) (?:be|need|have|not|live|already|differ|exist|require)|tbd|optional(?:ly)?(?=[):,]| —)|assuming"
    r"|whichever|wherever"
    r"|(?:confirm|verify|check|adjust|find|locate) (?:the )?(?:exact|actual|real|correct|name|path|location|first"
    r"|whether|if)"
    r"|(?:find|locate) (?:it |them )?(?:via|with|by|using)|unless)\b|\?\)"
)
_GUESSED = lazy(
    r"\b(?:files?|changes|updates) (?:that |which )?(?:are |will )?(?:most )?(?:likely|probably|possibly|potentially"
    r"|may|might) (?:to )?(?:be )?(?:need|requir|affect|chang|modif|touch|updat|involv)"
    r"|^\W*+(?:likely|probable|possible) (?:affected )?(?:files|changes|updates)\b"
)
_CONDITION = lazy(r"^\W*(?:if|when|whenever|once|should|whether|otherwise|alternatively|option \w\b|consider)\b")
_EXAMPLE = lazy(
    r"(?:\be\.?g\b\.?|\bfor (?:example|instance)\b|\bsuch as\b|\bexamples?\b ?:|\bsay,"
    r"|\b(?:something|names?|paths?|files?) like\b)"
    r"[^;)]{0,120}$"
)
_NEGATION = lazy(
    r"\b(?:not|never|no|nor|without|instead of|rather than|avoid|\w+n't|formerly|previously|was|were|used to)\b"
    r"(?:(?!\b(?:but|instead|then|so)\b)[^;:—()]){0,100}$"
)
_ELSEWHERE = lazy(
    r"\b(?:upstream|third[- ]party|external|sibling|separate|another|other|companion|downstream|consumer|reference"
    r"|user'?s?'?|their)"
    r" (?:\S+ ){0,2}?(?:repo|repos|repository|project|projects|codebase|checkout|library|machine|home|workspace)\b"
    r"|\b(?:in|from|on) (?:the )?\S+ (?:repo|repository"
    r"|branch)\b(?<!this repo)(?<!this repository)(?<!the repo)(?<!the repository)"
)
_OR_EDITS = lazy(r"\bor (?:modify|update|extend|edit|append to)(?: it)?,? if (?:it )?(?:already )?(?:exists|present)")


def around(sentence: Sentence, start: int, end: int) -> tuple[str, str]:
    """The plain text before and after a stretch of a sentence."""
    return plain(sentence.masked[max(start - _REACH, 0) : start]), plain(sentence.masked[end : end + _REACH])


def labels_over(block: Block) -> list[str]:
    """The plain text of the short leads and the heading that stand over a block, nearest first."""
    return [plain_text(text) for text in (*block.leads[:2], *block.headings[:1]) if len(text) < 120]


def unnumbered(text: str) -> str:
    """The text from its first real word, past "Step 2:", "T004 [P]" and the like."""
    return _NUMBERING.sub("", text, count=1)


def hedged(before: str, after: str) -> bool:
    """Whether the writer allows that the subject may not be as stated."""
    return bool(
        _HEDGE.search(f"{before} ¤ {after}")
        or _CONDITION.match(unnumbered(before))
        or after.startswith(("if ", "(if "))
    )


def guessed(block: Block) -> bool:
    """Whether the nearest label over a block offers it as a guess, as "Files likely needing updates" does."""
    return any(map(_GUESSED.search, labels_over(block)[:1]))


def or_edits(text: str) -> bool:
    """Whether an order to create a file allows that it is there: "create (or modify if exists)"."""
    return _OR_EDITS.search(text.lower()) is not None


def illustrative(before: str) -> bool:
    return _EXAMPLE.search(before) is not None


def inside_quotation(before: str, after: str) -> bool:
    """Whether the subject is one of several words between quotation marks."""
    return before.count('"') % 2 == 1 and '"' in after and not (before.endswith('"') and after.startswith('"'))


def negated(before: str) -> bool:
    """Whether the subject's own clause denies it, or puts it in the past."""
    return _NEGATION.search(before) is not None


def elsewhere(text: str) -> bool:
    """Whether the text speaks of another repository or branch."""
    return _ELSEWHERE.search(text) is not None
