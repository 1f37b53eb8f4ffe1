"""The ruling on a presumed path that is not there: why not, and what to write instead."""

import posixpath
from collections.abc import Iterable, Iterator

from predispatch.claims.file_names import is_test
from predispatch.claims.mentions import Mention
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Change
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence
from predispatch.rules.case import Case
from predispatch.rules.order import needs_first
from predispatch.rules.paths.doubts import doubt_about, is_stand_in
from predispatch.rules.paths.foreign import not_ours
from predispatch.rules.paths.harm import may_do_no_harm
from predispatch.rules.paths.likely import from_history, likely_path
from predispatch.rules.paths.mentioned import earlier_changes, promise, respelled, who

_MAKES = (Action.CREATE, Action.WRITE, Action.MOVE)


def missing(case: Case, claim: Claim, path: str, mentions: list[Mention], firm: bool) -> Ruling:
    # A file that is only cited or spoken of was there when the plan was written.
    needed = (
        firm
        and not case.reading.shared
        and (not mentions or case.packet.native or any(each.stance.action or each.stance.listed for each in mentions))
    )
    if changes := earlier_changes(case, path, but=Action.EDIT):
        return _after_earlier_work(case, claim, path, changes[-1], mentions, needed)
    if maker := _maker((*case.neighbours.later(), *case.neighbours.unrelated()), path):
        fix, edits = needs_first(case, maker.packet)
        reason = f"`{path}` does not exist yet. Only {who(case, maker)} makes it, and nothing puts that first."
        return violated(
            claim, reason, promise(maker), fix=fix, edits=edits, blocking=needed and maker.action is not Action.WRITE
        )
    if doubt := doubt_about(case, path, claim.subject):
        return unverifiable(claim, f"`{path}` is not in the tree, but {doubt}.")
    if not mentions and not case.packet.native and is_stand_in(path):
        return unverifiable(claim, f"`{path}` is not in the tree, but it reads as a stand-in for the reader's own.")
    if not case.packet.native and case.packet.source.startswith(f"{path}/"):
        return unverifiable(claim, f"`{path}` is not in the tree, but it comes with the plan.")
    if sectioned := _maker(_earlier_sections(case, path), path):
        reason = f"`{path}` is not there yet, but an earlier section of the plan makes it."
        return held(claim, reason, promise(sectioned))
    if announced := _maker(case.neighbours.shared(), path):
        reason = f"`{path}` does not exist. The plan calls it new, but no task before this one creates it."
        return violated(
            claim, reason, promise(announced), fix="Say in this task that it creates the file.", blocking=False
        )
    likely = likely_path(case.before, path)
    if (doubt := not_ours(case, mentions)) and not from_history(case.before, path):
        return unverifiable(claim, f"`{claim.subject}` is not in the tree, but {doubt}.")
    if not firm and not ("/" in path and ((likely and likely.clear) or _gets_a_part(case, path))):
        return unverifiable(claim, f"`{path}` is not in the tree, but it may not be a file of this repository.")
    # A bare name that is only cited, and is like no file here, may be a library's.
    foreign = likely is None and "/" not in path and not needed and _only_cited(mentions)
    harmless = not _uses(mentions) and from_history(case.before, path) and not (likely and likely.clear)
    fix = "Name the file that is meant. If it is new, say that this task creates it."
    return violated(
        claim,
        f"`{claim.subject}` does not exist. {likely.story if likely else ''}".rstrip(),
        *(likely.evidence if likely else ()),
        absence(path),
        fix=(f"Write `{likely.path}`" + ("." if likely.clear else ", if that is the one."))
        if likely and likely.path
        else fix,
        edits=respelled(mentions, likely.path) if likely and likely.path and likely.clear else (),
        blocking=firm and not harmless and not foreign and not may_do_no_harm(case, mentions, likely),
    )


def _after_earlier_work(
    case: Case, claim: Claim, path: str, change: Change, mentions: list[Mention], needed: bool
) -> Ruling:
    if change.action is Action.DELETE:
        reason = f"`{path}` is gone by then: {who(case, change)} deletes it."
        return violated(
            claim,
            reason,
            promise(change),
            fix="Do this before the deletion, or drop it.",
            blocking=needed and _uses(mentions),
        )
    if change.action is Action.MOVE and change.origin and f"{path}/".startswith(f"{change.origin}/"):
        now = change.path + path[len(change.origin) :]
        reason = f"`{path}` is gone by then: {who(case, change)} moves it to `{now}`."
        return violated(
            claim,
            reason,
            promise(change),
            fix=f"Write `{now}`.",
            edits=respelled(mentions, now),
            blocking=needed and _uses(mentions),
        )
    reason = f"`{path}` does not exist, although {who(case, change)} promised it and is finished."
    return violated(
        claim, reason, absence(path), promise(change), fix="Name the file that it really made.", blocking=needed
    )


def _earlier_sections(case: Case, path: str) -> Iterator[Reading]:
    """The notes that name a file and belong only to groups of tasks that come before this one."""
    seen = set() if case.reading.shared else {id(each) for each in case.packet.context}
    name = posixpath.basename(path)
    first = min((each.line for each in case.reading.blocks), default=0)
    for reading in (each for each in case.neighbours.earlier() if each.packet.source == case.packet.source):
        for passage in (each for each in reading.packet.context if id(each) not in seen):
            seen.add(id(passage))
            if any(name in block.text and block.line < first for block in passage):
                yield Reading(reading.packet, passage, case.tree, reading.bearings)


def _uses(mentions: list[Mention]) -> bool:
    """Deleting what is already deleted does no harm."""
    return not mentions or any(each.stance.action is not Action.DELETE for each in mentions)


def _gets_a_part(case: Case, path: str) -> bool:
    """The first tests of a new file come with their imports."""
    shown = next((each for each in case.reading.snippets if each.path == path), None)
    return shown is not None and is_test(path) and not any(each in shown.text for each in ("import", "require", "use "))


def _only_cited(mentions: list[Mention]) -> bool:
    return all(each.token.lines and not each.stance.action for each in mentions)


def _maker(readings: Iterable[Reading], path: str) -> Change | None:
    changes = (change for reading in readings for change in reading.changes)
    return next((each for each in changes if each.path == path and each.action in _MAKES and each.certain), None)
