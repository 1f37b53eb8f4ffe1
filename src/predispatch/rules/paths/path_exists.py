"""A path that the packet presumes is there."""

from collections.abc import Iterator

from predispatch.claims.kinds import PathClaim
from predispatch.claims.mentions import Mention
from predispatch.core.change import Action
from predispatch.core.claim import Intent
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.ground.tree import Kind
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.likely import from_history, laid_out_otherwise, misplaced
from predispatch.rules.paths.mentioned import by_path, claim_of, out_of_reach, respelled, who
from predispatch.rules.paths.missing import missing
from predispatch.rules.paths.presumption import anchored, firm, presumption


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(PathClaim):
        if claim.intent not in (Intent.CREATED, Intent.ABSENT):
            path = claim.subject.rstrip("/")
            yield _present(case, claim, path) or out_of_reach(case, claim, path) or missing(case, claim, path, [], True)
    for path, mentions in by_path(case.reading.mentions).items():
        said = [each for each in mentions if not each.stance.example and each.stance.intent is not Intent.ABSENT]
        if said and not any(each.stance.intent is Intent.CREATED for each in said):
            yield from filter(None, [_rule(case, path, said)])


def _rule(case: Case, path: str, mentions: list[Mention]) -> Ruling | None:
    presumed = presumption(case.reading, mentions)
    mention = presumed or mentions[0]
    claim = claim_of(mention, Intent.PRESUMED if presumed and presumed.stance.intent is Intent.MENTIONED else None)
    if found := _present(case, claim, path, mention.place.others):
        return found
    kind = case.before.kind(path)
    if path == case.packet.source:
        return None
    belongs = mention.stance.listed or anchored(case, path) or kind in (Kind.UNTRACKED, Kind.SUBMODULE)
    if kind is Kind.OUTSIDE and not (mention.stance.listed and mention.stance.action):
        return None
    if not presumed and case.after.exists(path):
        return _written(case, claim, mentions) if belongs or "/" in path else None
    if (belongs or presumed) and (unreachable := out_of_reach(case, claim, path, folder=mention.folder)):
        return unreachable
    if presumed:
        return missing(case, claim, path, mentions, firm(case, presumed))
    return _only_mentioned(case, claim, mention) if belongs and not mention.stance.forbidden else None


def _present(case: Case, claim: PathClaim, path: str, others: tuple[str, ...] = ()) -> Ruling | None:
    ground = case.before
    if not ground.exists(path) and (case.reading.shared or path in case.packet.supplied):
        ground = case.after  # a preamble speaks of the files that the plan will make, and a packet of its planted ones
    if not ground.exists(path):
        return None
    reason = f"`{path}` exists."
    if others:
        reason = f"`{claim.subject}` fits `{path}` and {len(others)} more."
    elif path in case.packet.supplied:
        reason = f"`{path}` is planted for the worker."
    elif not case.tree.exists(path):
        changes = ground.changes(path)
        reason = f"`{path}` is not there yet, but {who(case, changes[0]) if changes else 'an earlier task'} makes it."
    return held(claim, reason, presence(ground, path))


def _written(case: Case, claim: PathClaim, mentions: list[Mention]) -> Ruling:
    """The packet writes to a file that is not there. That makes a new one, which is wrong if the file has moved."""
    path = mentions[0].path
    history = from_history(case.before, path)
    if history is None or history.path is None:
        if twin := laid_out_otherwise(case.before, path):
            reason = f"`{path}` does not exist, so the worker would make a second file beside `{twin}`."
            fix = f"Write `{twin}`, or say that this task creates the file."
            return violated(claim, reason, presence(case.before, twin), fix=fix, blocking=False)
        return held(claim, f"`{path}` is not there yet, and this task makes it.", absence(path))
    return violated(
        claim,
        f"`{path}` does not exist, so the worker would make a new file. {history.story}",
        *history.evidence,
        fix=f"Write `{history.path}`.",
        edits=respelled(mentions, history.path),
        blocking=any(each.stance.listed and each.stance.action is Action.WRITE for each in mentions),
    )


def _only_mentioned(case: Case, claim: PathClaim, mention: Mention) -> Ruling:
    history = from_history(case.before, mention.path)
    if history and history.path:
        reason = f"`{mention.path}` does not exist. {history.story}"
        return violated(claim, reason, *history.evidence, fix=f"Write `{history.path}`.", blocking=False)
    if not case.after.exists(mention.path) and (twin := misplaced(case.after, mention.path)):
        reason, fix = f"`{mention.path}` does not exist, but `{twin}` does.", f"Write `{twin}`, if that is the one."
        return violated(claim, reason, presence(case.after, twin), fix=fix, blocking=False)
    return unverifiable(claim, f"`{mention.path}` is not in the tree, but the packet does not say that it should be.")


RULE = Rule("path-exists", "A path that the packet presumes is there.", check, (PathClaim,))
