"""Parts of a plan that may never be acted on: fallbacks, options, things put off, and things taken back."""

from predispatch.claims import cues
from predispatch.claims.finished import finished_from
from predispatch.claims.sentences import plain_text
from predispatch.claims.spot import Spot, opens_step
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import split_lines
from predispatch.packet.block import Block, Shape

_CONDITIONAL = lazy(
    r"^(?:only (?:if|when)|if|in case|optionally|optional(?=[:),]| [—–-]|$)|alternatively|otherwise|failing that"
    r"|as a fallback|(?:alternative|fallback)(?: \w+)?(?=:|$)|option [b-d2-4]\b(?!.*(?:recommended|chosen|selected)))\b"
    r"|\((?:only )?(?:if|optional)\b[^()]*+\)\W*+$"
    r"|\bif (?:not )?(?:missing|needed|necessary|required|absent|present|applicable)\W*+$"
    r"|\b(?:you|we) (?:may|might) (?:also )?(?:be able|want|need|have) to\b[^.]*+(?<=:)$"
)
_SET_ASIDE = lazy(
    r"^(?:(?:possible |potential )?(?:future|later|deferred)"
    r"(?: (?:work|ideas?|enhancements?|improvements?|extensions?|considerations?|directions?|phases?))?"
    r"|alternatives? considered|(?:rejected|considered) (?:alternatives?|approach(?:es)?|options?)|non-goals?"
    r"|out[- ]of[- ]scope|not in (?:scope|this \w+))(?:$|:| [(—–-])"
    r"|\((?:future(?: work)?|later|deferred|rejected|not (?:chosen|recommended)|out[- ]of[- ]scope|not in this \w+)\)$"
)
_READING_LIST = lazy(r"(?:references|related(?: (?:work|documents?|docs|plans|links))?|see also|further reading):?")
_CALLED_OFF = lazy(
    r"(?:[(\[]|\s[-–—]\s) ?(?:n/a|not applicable|not needed|no longer needed|skipped|cancell?ed|obsolete|superseded)"
    r"(?:(?: [-–—]|[:;,]) .*|[)\].]*+)$"
)
_TAKES_BACK = lazy(
    r"(?:^|[.!?] )(?:actually[,:]|actually [—–-]|(?:but |no,? )?wait[,:]|wait [—–-]|hmm\b|on second thoughts?\b"
    r"|scratch that|on reflection|correction:|(?:ignore|disregard) the (?:above|previous))"
)
_IN_ITS_PLACE = lazy(
    r"\b(?:instead|simpl(?:er|est|ify)|better|cleaner|rather|wrong|won't work|scratch|ignore|disregard)\b"
)


def condition_over(spot: Spot) -> Excerpt | None:
    """The title or lead that says "if missing", or "Only if"."""
    near = () if spot.earlier[:1] and spot.earlier[0].shape is Shape.FENCE else spot.earlier[:2]
    leads = [each.text for each in near if spot.in_code and _introduces(each)]
    titles = [each.text for each in spot.earlier[-1:] if opens_step(each)]
    # A task that is dispatched is to be done, though its own title calls it optional.
    first = spot.blocks[0]
    own = (first.text, *first.headings) if first.shape is Shape.HEADING else ()
    for text in (each for each in (*leads, *titles, *spot.block.headings[:2]) if each not in own):
        if _CONDITIONAL.search(cues.unnumbered(plain_text(text[-400:]).rpartition(". ")[2])):
            return spot.cite_over(text)
    return None


def is_set_aside(heading: str) -> bool:
    """What stands under "Future work" or "Alternatives considered" is not to be done now."""
    return _SET_ASIDE.search(cues.unnumbered(plain_text(heading))) is not None


def setting_aside(spot: Spot) -> Excerpt | None:
    """The heading or the note that puts it outside the work."""
    block = spot.block
    if heading := next(filter(is_set_aside, block.headings), None):
        return spot.cite_over(heading)
    listed = block.shape is Shape.ITEM and block.headings and block.box is None
    if listed and _READING_LIST.fullmatch(cues.unnumbered(plain_text(block.headings[0]))):
        return spot.cite_over(block.headings[0])
    own = (block.text,) if block.shape in (Shape.ITEM, Shape.HEADING) else ()
    off = next((each for each in (*own, *block.headings[:2]) if _CALLED_OFF.search(plain_text(each))), None)
    return spot.cite_over(off) if off else None


def retraction(spot: Spot) -> Excerpt | None:
    """Where the writer, later in the step, thinks again and chooses another way."""
    for block in spot.later:
        text = "" if block.shape is Shape.FENCE else plain_text(block.text)
        if (found := _TAKES_BACK.search(text)) and _IN_ITS_PLACE.search(text, found.start()):
            return spot.cite(block)
    return None


def record_of_finish(spot: Spot) -> Excerpt | None:
    """The title of the report, or of the part marked done, that it is in. The tree may have moved on since."""
    if spot.plan.packets[0].rendered_from:  # a tracker's lines are not those of its text
        return None
    start = finished_from(spot.plan.source, spot.plan.text, spot.line)
    return Excerpt(spot.plan.source, start, split_lines(spot.plan.text)[start - 1]) if start else None


def _introduces(block: Block) -> bool:
    return block.shape is not Shape.FENCE and block.text.rstrip("* ").endswith(":")
