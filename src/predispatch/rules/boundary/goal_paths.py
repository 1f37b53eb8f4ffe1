"""What a goal needs of a file: that it exists, is gone, or has changed."""

import re
from collections.abc import Iterator

from predispatch.claims import cues
from predispatch.claims.file_names import has_file_name, is_source, is_test
from predispatch.claims.goals import Goal
from predispatch.claims.mentions import Mention, files_in
from predispatch.claims.path_tokens import parse_token
from predispatch.claims.sentences import Sentence
from predispatch.core.claim import Claim, Intent
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held
from predispatch.ground.evidence import absence, presence
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.rules.boundary.needs import Need, rule_on_need
from predispatch.rules.case import Case

_IS = r"(?:(?:is|are|has been|have been|must be|should be|gets?) )?"
_GONE = lazy(rf"{_IS}(?:deleted|removed|gone)\b(?! from)|no longer exists?")
_CHANGED = lazy(
    rf"{_IS}(?:updated|changed|modified|extended|edited|rewritten|regenerated|bumped|amended)\b"
    rf"|(?:now|no longer|gains?)\b"
    r"|(?:\w+s|has) (?:a|an|the|two) new\b"
)
_CHANGED_IN = lazy(
    r"\b(?:added|appended|updated|bumped|changed|removed)(?: \w+){0,2} (?:to|in|from)(?: the)?$"
    r"|\bnew\b.{0,60}\b(?:documented|listed|described|registered) in$|^(?:update|edit|modify)$"
)
_THERE = lazy(rf"{_IS}(?:exists?|created|committed|added|checked in|present|passes|pass)\b")
_RUNS_TESTS = lazy(r"\b(?:pytest|vitest|jest|node --test|unittest|mocha)\b")


def rule_on_paths(case: Case, goal: Goal, sentence: Sentence) -> Iterator[Ruling]:
    relaxed = goal.invariant is not None and not goal.invariant.critical

    def claim(path: str) -> Claim:
        return Claim(
            subject=path, line=sentence.line, quote=sentence.quote, intent=Intent.HEDGED if relaxed else Intent.PRESUMED
        )

    for mention in files_in(goal.reading.mentions_in(sentence)):
        path = mention.path if mention.place.found else case.reading.path_of(mention.token.text) or mention.path
        yield from filter(None, [_mentioned(case, claim(path), mention)])
    for span in sentence.spans:
        words = span.text.split() if _RUNS_TESTS.search(span.text) and " " in span.text else []
        for token in (
            token
            for word in words
            for token in parse_token(word)
            if has_file_name(token.text) and "*" not in token.text
        ):
            if (found := case.reading.path_of(token.text)) and is_test(found):
                yield there(case, claim(found))


def _mentioned(case: Case, claim: Claim, mention: Mention) -> Ruling | None:
    path, ground = claim.subject, case.before
    before, after = cues.around(mention.sentence, mention.token.start, mention.token.end)
    if cues.illustrative(before) or ground.kind(path) not in (Kind.FILE, Kind.MISSING):
        return None
    denied = cues.negated(before) or cues.hedged(before, after)
    if ground.is_file(path):
        goes = _GONE.match(after)
        changes = goes or _CHANGED.match(after) or _CHANGED_IN.search(before)
        if denied or not changes or ground.changes(path) or case.drift(path):
            return held(claim, f"`{path}` exists.", presence(ground, path))
        lack, verb = (f"`{path}` has to go", "deletes") if goes else (f"`{path}` has to change", "changes")
        return rule_on_need(case, Need(claim, lack, f"{verb} `{path}`", (path,), (presence(ground, path),), path))
    # Any other kind of file may be what the finished program writes.
    kept = (
        is_source(path)
        or re.match(rf"{_IS}(?:committed|checked in)", after)
        or (path.endswith(".md") and _THERE.match(after))
    )
    wanted = (
        (kept or case.after.is_file(path)) and not denied and not _GONE.match(after) and not ignored_by(case.tree, path)
    )
    return there(case, claim) if wanted else None


def there(case: Case, claim: Claim) -> Ruling:
    """For a file that must exist when the work is done."""
    path = claim.subject
    if case.before.exists(path) or path in case.packet.supplied:
        return held(claim, f"`{path}` exists.", presence(case.after, path))
    return rule_on_need(
        case, Need(claim, f"`{path}` does not exist", f"creates `{path}`", (path,), (absence(path),), path)
    )
