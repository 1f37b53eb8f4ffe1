"""A file that the packet is to create does not exist yet."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from predispatch.claims import cues
from predispatch.claims.kinds import PathClaim
from predispatch.claims.mentions import Mention
from predispatch.core.change import Action, Change
from predispatch.core.claim import Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.ground.tree import Kind
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.mentioned import by_path, claim_of, earlier_changes, out_of_reach, promise, who

# Making one of these again overwrites nothing.
_MARKERS = ("__init__.py", ".gitkeep", "py.typed")
_REPLACES = lazy(
    r"(?<!not )(?<!n't )(?<!never )\b(?:overwrit(?:e|es|ing)\b|(?:replac|rewrit)(?:e|es|ing) (?:it\b|(?:the|its|any) "
    r"(?:(?:existing|current|old|whole|entire) )?(?:file|stub|placeholder|contents?|one)\b))"
    r"|¤\W{1,4}(?:(?:full |complete )?rewrite\b|already exists)"
)
_CHECK_MARKS = ("✅", "✔", "✓", "☑")


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(PathClaim):
        if claim.intent is Intent.CREATED:
            yield _rule(case, claim, claim.subject.rstrip("/"), firm=True)
    for path, mentions in by_path(case.reading.mentions).items():
        created = next((each for each in mentions if each.stance.intent is Intent.CREATED), None)
        if created is None or created.place.kind is Kind.OUTSIDE or (created.folder and case.before.is_folder(path)):
            continue
        if not (created.stance.listed or "/" in created.token.text or case.packet.native):
            continue  # "create `config.json`" does not say where
        # A packet that also edits, moves or deletes the file knows that it is there.
        knows = any(
            each.stance.intent is Intent.PRESUMED
            and each.stance.action
            and (each.stance.listed or each.line < created.line)
            for each in mentions
        )
        knows = knows or any(each.origin == path for each in case.reading.changes)
        knows = knows or cues.or_edits(created.sentence.masked)
        sure = case.packet.native or any(
            each.surely_creates for each in mentions if each.stance.intent is Intent.CREATED
        )
        sure = sure and (case.packet.native or not _is_record(created))
        if not (knows and case.before.exists(path)):
            yield _rule(case, claim_of(created), path, firm=sure and posixpath.basename(path) not in _MARKERS)


def _is_record(mention: Mention) -> bool:
    """A check mark at either end of a sentence tells of finished work. One within it may be text to show."""
    text = mention.sentence.text.strip("*_ .\ufe0f")
    return text.startswith(_CHECK_MARKS) or text.endswith(_CHECK_MARKS)


def _rule(case: Case, claim: PathClaim, path: str, *, firm: bool) -> Ruling:
    kind = case.before.kind(path)
    if kind is Kind.UNTRACKED:
        return unverifiable(
            claim, f"`{path}` is here but untracked, so a worker's checkout will lack it. Is the work begun?"
        )
    if kind in (Kind.SUBMODULE, Kind.OUTSIDE) and (unreachable := out_of_reach(case, claim, path)):
        return unreachable
    if kind is Kind.MISSING:
        return held(claim, f"`{path}` does not exist yet.", absence(path))
    fix = "List it as a file to edit, or give the new file another name."
    earlier = earlier_changes(case, path, but=Action.EDIT)
    if not earlier:
        blocking = firm and (case.packet.native or _overwrites_unawares(case, claim, path))
        return violated(claim, f"`{path}` already exists.", presence(case.before, path), fix=fix, blocking=blocking)
    first = earlier[0]
    if case.reading.shared or first.action is Action.WRITE:
        return unverifiable(claim, f"`{path}` may be there by then: {who(case, first)} writes to it.", promise(first))
    clash = firm and first.certain and (case.packet.native or _written_twice(case, claim, first))
    return violated(
        claim, f"`{path}` exists by then: {who(case, first)} creates it too.", promise(first), fix=fix, blocking=clash
    )


def _overwrites_unawares(case: Case, claim: PathClaim, path: str) -> bool:
    with suppress(OutOfReach):
        if case.before.is_file(path) and not case.before.text(path).strip():
            return False
    return not _is_meant(case, claim, path)


def _written_twice(case: Case, claim: PathClaim, first: Change) -> bool:
    """A task that spells out its steps and shows nothing for a file lists it ahead of time, or repeats its label."""
    if first.source != case.packet.source or _is_meant(case, claim, first.path):
        return False
    if first.snippets and not any(each.snippets for each in case.reading.changes if each.path == first.path):
        return False
    maker = next((each for each in case.neighbours.earlier() if each.packet.key == first.packet), None)
    if maker and _is_repeated(maker.packet.title, case.packet.title):
        return False
    return bool(first.snippets) or maker is None or not maker.snippets


def _is_repeated(one: str, other: str) -> bool:
    """A summary may give a task's title again, with a note such as "(next)"."""
    return bool(one) and one.partition(" (")[0].lower() == other.partition(" (")[0].lower()


def _is_meant(case: Case, claim: PathClaim, path: str) -> bool:
    """Whether the plan knows that the file is there: it has recorded the work as finished, or says to replace it."""
    from predispatch.claims.finished import orders_nothing

    mentions = (each for reading in (case.reading, *case.neighbours.shared()) for each in reading.mentions)
    said = (each.sentence.masked.lower() for each in mentions if each.path == path)
    return any(map(_REPLACES.search, said)) or orders_nothing(case.reading, claim.line, path)


RULE = Rule("path-is-new", "A file that the packet is to create does not exist yet.", check, (PathClaim,))
