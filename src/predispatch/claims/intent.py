"""The one place that decides what a packet means by naming a path."""

import re
from collections.abc import Sequence
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.lists import file_line_stance, list_stance, reference_stance, row_stance
from predispatch.claims.notes import with_note
from predispatch.claims.path_tokens import Token
from predispatch.claims.sentences import Sentence, Span, blank, plain
from predispatch.claims.stance import (
    CREATE,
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
from predispatch.packet.block import Block, Shape

_ASIDE = r"(?:\([^()]*\) ?)?"
_JOINED = lazy(rf"{_ASIDE}(?:,|,? ?(?:and|or|&|\+|/|plus))?")
_TAG = lazy(r"(?:\[\w{3,8}\]|🆕)$")
_ONWARD = lazy(rf"{_ASIDE}(?:to|into|as|→|->|=>|-->|\|)(?: the)?(?: new)?")
# A label over things that are not this work. "Task 3: Rollback support" and "Fix the examples" are work.
_NO_CLAIMS = lazy(
    r"out of scope|non-?goals?|not in scope"
    r"|^[^a-z]*+(?!task|step|fix|add|update)(?:\w+ )?(?:future|follow-?ups?|deferred|alternatives?|rejected|rollback)\b"
)
_SHOWN = lazy(r"^[^a-z]*+(?:examples?\b|\w+ examples?\W*$|expected\b|(?:revision|change) ?(?:log|history))")
_IF_THERE = lazy(r"\(if (?:it |the file )?(?:exists|(?:is )?present)\)")
_CREATES_IT = lazy(
    r"(?:(?:action|status): )?(?:create (?:this|a new|the new|new)(?: new)?(?: test)? file\b|new file\b)"
)
_EDITS_IT = lazy(
    r"(?:(?:action|change): )?(?:(?:add|append) (?:\w+ ){0,3}to|update|modify|extend|edit)"
    r" (?:the|this) existing (?:test )?file\b"
    r"|(?:current|existing) (?:code|implementation)\b[^.]{0,40}:$"
)
_ELSE_CREATE = lazy(r"\bif (?:it|the file|this file) (?:does not|doesn't) (?:yet )?exist(?: yet)?,? create\b", re.I)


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
        found.append(_weakened(with_note(shared, after), sentence, token, before, after))
    return _with_moves_paired(found)


def with_following(found: list[Stance], sentence: Sentence, following: Sentence | None) -> list[Stance]:
    """After "File: `path`", the next sentence may say what is to be done with it."""
    if len(found) != 1 or not (found[0].listed and found[0].action is Action.WRITE) or following is None:
        return found
    words = plain(following.masked)
    if (
        not plain(sentence.masked).startswith("file")
        or following.line > sentence.block.end + 2
        or cues.hedged("", words)
    ):
        return found
    stated = CREATE if _CREATES_IT.match(words) else EDIT if _EDITS_IT.match(words) else None
    return [replace(stated, listed=True)] if stated and not cues.hedged("", plain(sentence.masked)) else found


def _stated(sentence: Sentence, token: Token, before: str, after: str) -> Stance:
    if token.attached:
        return replace(PRESUME, listed=not before)
    if sentence.block.shape is Shape.ROW:
        return row_stance(sentence, token, after)
    words = cues.unnumbered(before)
    if not words and (tag := _TAG.search(before)) and (tagged := label_stance(tag[0].replace("🆕", "new"))):
        return tagged
    if not words and sentence.first and (listed := list_stance(sentence, after)):
        return listed
    if words.rstrip(" :—–-") != words and (labelled := label_stance(words)):
        return file_line_stance(labelled, sentence)
    stance = verb_stance(words, after)
    return reference_stance(sentence, words) if stance is MENTION else stance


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
    over = cues.labels_over(block)
    if "execution_context" in block.tags or cues.inside_quotation(before, after):
        return EXAMPLE  # the planning tool's own files, or words that the worker is to write somewhere
    if cues.illustrative(before) or cues.elsewhere(f"{before} ¤ {after[:60]}") or any(map(cues.elsewhere, over)):
        return EXAMPLE
    if stance.intent is Intent.ABSENT or stance.forbidden:
        return MENTION if cues.hedged(before, after) and not stance.forbidden else stance
    if not stance.listed and (cues.negated(before) or _claims_nothing((*over, before[:20]), block)):
        return EXAMPLE
    # In a list, what follows the path is a description of the work, and only an aside is about the path.
    aside = after.partition(")")[0] + ")" if after.startswith("(") else after if after[:1].isalpha() else ""
    alternative = re.match(rf"{_ASIDE}\(?or\b", after) or re.search(r"\bor$", before)
    doubtful_list = any(lead.endswith(":") and cues.hedged(lead, "") for lead in over[:1])
    if stance.action is Action.EDIT and _ELSE_CREATE.search(block.text):
        return replace(WRITE, listed=stance.listed)
    if (
        alternative
        or _IF_THERE.search(after[:120])
        or doubtful_list
        or cues.guessed(block)
        or cues.hedged(before, aside if stance.listed else after[:120])
    ):
        if stance.action is Action.CREATE:
            return replace(WRITE, listed=stance.listed)
        return replace(stance, intent=Intent.HEDGED) if stance.intent is Intent.PRESUMED else stance
    return stance


def _claims_nothing(labels: Sequence[str], block: Block) -> bool:
    """An item with a checkbox is work, even under a heading such as "Common examples"."""
    return any(_NO_CLAIMS.search(each) or (block.box is None and _SHOWN.search(each)) for each in labels)


def _with_moves_paired(found: list[Stance]) -> list[Stance]:
    """Something moved to a place that the sentence does not name is only known to exist, and to change."""
    if any(each.action is Action.MOVE and each.intent is Intent.CREATED for each in found):
        return found
    return [replace(each, action=Action.EDIT) if each.action is Action.MOVE else each for each in found]
