"""The one place that decides what a packet means by naming a path."""

import re
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.path_tokens import Token
from predispatch.claims.sentences import Sentence, Span, blank, plain, plain_text
from predispatch.claims.stance import (
    ABSENT,
    CREATE,
    DELETE,
    EDIT,
    EXAMPLE,
    FORBID,
    MENTION,
    MOVE_TO,
    PRESUME,
    WRITE,
    Stance,
    label_stance,
)
from predispatch.claims.verbs import verb_stance
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.packet.block import Shape

_ASIDE = r"(?:\([^()]*\) ?)?"
_JOINED = lazy(rf"{_ASIDE}(?:,|,? ?(?:and|or|&|\+|/|plus))?")
_ONWARD = lazy(rf"{_ASIDE}(?:to|into|as|→|->|=>|-->|\|)(?: the)?(?: new)?")
_NOTE = r"^(?:\([^()]*\) ?)?(?:[(\[:—–|#-]|--|←) ?"
# What may follow a path and say more than anything before it does.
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
    (lazy(r"^(?:,? which )?(?:will|must|should|needs to|is to) be (?:created|added|written|generated)"), WRITE),
    (
        lazy(
            r"^(?:,? ?\(?which )?\(?(?:does not|doesn't|do not|don't) (?:yet |currently )?exist"
            r"|^is (?:absent|not there)"
        ),
        ABSENT,
    ),
    (lazy(r"^\([^()]{0,30}\b(?:generated|git-?ignored|ignored|at runtime|untracked|not committed)"), EXAMPLE),
    (lazy(rf"{_NOTE}(?:deleted?|removed?)(?: (?:this |the |entire )?file| entirely)?(?: ?[),;\]|.]|$)"), DELETE),
    (lazy(rf"{_NOTE}(?:modify|modified|edit|update|extend)(?: ?[),;\]|]|$)"), EDIT),
    (lazy(r"^\((?:existing|exists|already exists)\b|^(?:already|currently) "), PRESUME),
)
_FILE_COLUMN = lazy(r"\b(?:files?|paths?|modules?|locations?)\b")
_ACTION_COLUMN = lazy(r"action|status|change|type|operation|op$|kind|new|mode|disposition|^$")
_TAGS = {"read_first": "read", "files_to_read": "read", "files": "files"}
# A label over things that are not this work. "Task 3: Rollback support" and "Fix the examples" are work.
_NO_CLAIMS = lazy(
    r"out of scope|non-?goals?|not in scope"
    r"|^[^a-z]*+(?!task|step|fix|add|update)(?:\w+ )?(?:future|follow-?ups?|deferred|alternatives?|rejected|rollback)\b"
    r"|^[^a-z]*+(?:examples?\b|\w+ examples?\W*$|expected\b|(?:revision|change) ?(?:log|history))"
)


def stances(sentence: Sentence, tokens: list[Token]) -> list[Stance]:
    """A stance for each path in a sentence."""
    sentence = replace(sentence, masked=blank(sentence.masked, [Span(each.start, each.end, "") for each in tokens]))
    found: list[Stance] = []
    shared = MENTION  # what the words before a run of paths say of them all
    for at, token in enumerate(tokens):
        before, after = cues.around(sentence, token.start, token.end)
        between = plain(sentence.masked[tokens[at - 1].end : token.start]) if at else None
        if between is not None and shared.action is Action.MOVE and _ONWARD.fullmatch(between):
            shared = replace(MOVE_TO, listed=shared.listed)
        elif between is None or not _JOINED.fullmatch(between):
            shared = _stated(sentence, token, before, after)
        found.append(_weakened(_noted(shared, after), sentence, token, before, after))
    return _with_moves_paired(found)


def _stated(sentence: Sentence, token: Token, before: str, after: str) -> Stance:
    if token.attached:
        return replace(PRESUME, listed=not before)
    if sentence.block.shape is Shape.ROW:
        return _in_row(sentence, token, after)
    words = cues.unnumbered(before)
    if not words and sentence.first and (listed := _in_list(sentence, after)):
        return listed
    if words.rstrip(" :—–-") != words and (labelled := label_stance(words)):
        return _file_line(labelled, sentence)
    return verb_stance(words, after)


def _in_list(sentence: Sentence, after: str) -> Stance | None:
    """A path that opens a list item takes its stance from what introduces the list."""
    block = sentence.block
    if block.tags and block.tags[0] in _TAGS and not block.leads:
        return label_stance(_TAGS[block.tags[0]])
    if block.shape is Shape.PARAGRAPH and after[:1].isalpha():
        return None
    if block.leads:
        lead = cues.unnumbered(plain_text(block.leads[0]).rpartition(". ")[2])
        if labelled := label_stance(lead):
            return labelled
        if block.level and not lead.endswith(":"):
            return None
        if lead.endswith(":") and (governed := verb_stance(lead.rstrip(": "), "")) != MENTION:
            return governed
    return label_stance(plain_text(block.headings[0])) if block.headings else None


def _file_line(stance: Stance, sentence: Sentence) -> Stance:
    """`File: path` does not say whether the file is new, unless it is under a heading that does."""
    if (
        stance.action is not Action.WRITE
        or not re.match(r"file\b", plain(sentence.masked))
        or not sentence.block.headings
    ):
        return stance
    heading = cues.unnumbered(plain_text(sentence.block.headings[0]))
    edits = re.match(r"(?:update|modify|extend|fix|remove|change|edit)\b|add .* to \w", heading)
    return replace(EDIT, listed=True) if edits else stance


def _in_row(sentence: Sentence, token: Token, after: str) -> Stance:
    block = sentence.block
    *earlier, words = sentence.masked[: token.start].lstrip("|").split("|")
    header = [plain_text(cell) for cell in block.header]
    column = header[len(earlier)] if len(earlier) < len(header) else ""
    if plain(words) or not (_FILE_COLUMN.search(column) or column in ("from", "old", "source")):
        return verb_stance(plain(words), after.partition("|")[0])
    for name, cell in zip(header, block.cells, strict=False):
        if _ACTION_COLUMN.search(name) and "¤" not in plain_text(cell) and (stated := label_stance(plain_text(cell))):
            return stated
    if re.match(r"[^|]*\| (?:new|create)\b", after):
        return replace(WRITE, listed=True)
    labels = (column, *map(plain_text, block.leads[:1]), *map(plain_text, block.headings[:1]))
    stated = next((each for each in map(label_stance, labels) if each and each.action is not Action.WRITE), None)
    return stated or (replace(WRITE, listed=True) if any("change" in name for name in header) else MENTION)


def _noted(stance: Stance, after: str) -> Stance:
    noted = next((stance for pattern, stance in _NOTES if pattern.search(after)), None)
    if noted is None or (noted is PRESUME and stance.intent is Intent.PRESUMED):
        return stance
    if noted is PRESUME and stance.action:
        noted = EDIT
    return replace(noted, listed=stance.listed, limit=stance.limit, in_passing=stance is WRITE)


def _weakened(stance: Stance, sentence: Sentence, token: Token, before: str, after: str) -> Stance:
    block = sentence.block
    if stance.limit:
        return (
            replace(stance, intent=Intent.HEDGED)
            if cues.hedged(before, after) and stance.action is Action.EDIT
            else stance
        )
    if not stance.listed and re.search(
        r"\b(?:not|never|don't) (?:touch|modify|edit|change)(?: the)?(?: ¤,?| or| and)*$", before
    ):
        return FORBID
    over = [plain_text(text) for text in (*block.leads[:2], *block.headings[:1]) if len(text) < 120]
    if "execution_context" in block.tags or cues.inside_quotation(before, after):
        return EXAMPLE  # the planning tool's own files, or words that the worker is to write somewhere
    if cues.illustrative(before) or cues.elsewhere(f"{before} ¤ {after[:60]}") or any(map(cues.elsewhere, over)):
        return EXAMPLE
    if stance.intent is Intent.ABSENT or stance.forbidden:
        return MENTION if cues.hedged(before, after) and not stance.forbidden else stance
    if not stance.listed and (cues.negated(before) or any(map(_NO_CLAIMS.search, (*over, before[:20])))):
        return EXAMPLE
    # In a list, what follows the path is a description of the work, and only an aside is about the path.
    aside = after.partition(")")[0] + ")" if after.startswith("(") else after if after[:1].isalpha() else ""
    alternative = re.match(rf"{_ASIDE}\(?or\b", after) or re.search(r"\bor$", before)
    doubtful_list = any(lead.endswith(":") and cues.hedged(lead, "") for lead in over[:1])
    if alternative or doubtful_list or cues.hedged(before, aside if stance.listed else after[:120]):
        if stance.action is Action.CREATE:
            return replace(WRITE, listed=stance.listed)
        return replace(stance, intent=Intent.HEDGED) if stance.intent is Intent.PRESUMED else stance
    return stance


def _with_moves_paired(found: list[Stance]) -> list[Stance]:
    """Something moved to a place that the sentence does not name is only known to exist, and to change."""
    if any(each.action is Action.MOVE and each.intent is Intent.CREATED for each in found):
        return found
    return [replace(each, action=Action.EDIT) if each.action is Action.MOVE else each for each in found]
