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
from predispatch.rules.paths.at_root import not_at_root
from predispatch.rules.paths.elsewhere import other_repository
from predispatch.rules.paths.foreign import not_ours
from predispatch.rules.paths.in_comments import signs_in_comments
from predispatch.rules.paths.likely import from_history, laid_out_otherwise, likely_path, misplaced, one_folder_off
from predispatch.rules.paths.lookalike import changes_there, meant_for_another
from predispatch.rules.paths.mentioned import by_path, claim_of, out_of_reach, respelled, who
from predispatch.rules.paths.missing import missing
from predispatch.rules.paths.never_made import called_new
from predispatch.rules.paths.presumption import anchored, firm, presumption
from predispatch.rules.paths.taken_for_granted import may_be_new, sign_of, told_as_it_is
from predispatch.rules.paths.twins import near_twin


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(PathClaim):
        if claim.intent not in (Intent.CREATED, Intent.ABSENT):
            path = claim.subject.rstrip("/")
            yield _present(case, claim, path) or out_of_reach(case, claim, path) or missing(case, claim, path, [], True)
    for path, mentions in by_path(case.reading.mentions).items():
        said = [each for each in mentions if not each.stance.example and each.stance.intent is not Intent.ABSENT]
        if said and not any(each.stance.intent is Intent.CREATED for each in said):
            yield from filter(None, [_rule(case, path, said)])
    for claim, sign in signs_in_comments(case):
        path = claim.subject
        yield from filter(None, [out_of_reach(case, claim, path) or _warning(case, claim, path, sign)])


def _rule(case: Case, path: str, mentions: list[Mention]) -> Ruling | None:
    presumed = presumption(case.reading, mentions)
    mention = presumed or mentions[0]
    claim = claim_of(mention, Intent.PRESUMED if presumed and presumed.stance.intent is Intent.MENTIONED else None)
    if found := _present(case, claim, path, mention.place.others):
        return not_at_root(case, mentions) or _only_written(case, mentions, presumed) or found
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
    return _only_mentioned(case, claim, mentions) if belongs and not mention.stance.forbidden else None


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


def _only_written(case: Case, mentions: list[Mention], presumed: Mention | None) -> Ruling | None:
    """No task does more than write to the file, and this text tells of something that it holds already."""
    path = mentions[0].path
    if case.tree.exists(path) or mentions[0].folder or not anchored(case, path) or case.packet.native:
        return None
    if any(each.action is not Action.WRITE for each in case.after.changes(path)):
        return None
    told = None if not case.reading.shared or called_new(case, path) else told_as_it_is(case, mentions)
    sign = told or changes_there(case, mentions)
    return _warning(case, claim_of(presumed or mentions[0]), path, sign) if sign else None


def _written(case: Case, claim: PathClaim, mentions: list[Mention]) -> Ruling:
    """The packet writes to a file that is not there. That makes a new one, which is wrong if the file has moved."""
    path = mentions[0].path
    history = from_history(case.before, path)
    if history is None or history.path is None:
        if (
            twin := laid_out_otherwise(case.before, path)
            or _one_folder_off(case, mentions)
            or near_twin(case, mentions)
        ):
            reason = f"`{path}` does not exist, so the worker would make a second file beside `{twin}`."
            fix = f"Write `{twin}`, or say that this task creates the file."
            return violated(claim, reason, presence(case.before, twin), fix=fix, blocking=False)
        made = f"`{path}` is not there yet, and this task makes it."
        return _taken_for_granted(case, mentions) or held(claim, made, absence(path))
    return violated(
        claim,
        f"`{path}` does not exist, so the worker would make a new file. {history.story}",
        *history.evidence,
        fix=f"Write `{history.path}`.",
        edits=respelled(mentions, history.path),
        blocking=case.packet.native and any(each.stance.listed and each.stance.action for each in mentions),
    )


def _only_mentioned(case: Case, claim: PathClaim, mentions: list[Mention]) -> Ruling:
    mention = mentions[0]
    history = from_history(case.before, mention.path)
    if history and history.path:
        reason = f"`{mention.path}` does not exist. {history.story}"
        return violated(claim, reason, *history.evidence, fix=f"Write `{history.path}`.", blocking=False)
    if twin := misplaced(case.after, mention.path) or _one_folder_off(case, mentions) or near_twin(case, mentions):
        reason, fix = f"`{mention.path}` does not exist, but `{twin}` does.", f"Write `{twin}`, if that is the one."
        return violated(claim, reason, presence(case.after, twin), fix=fix, blocking=False)
    unsaid = f"`{mention.path}` is not in the tree, but the packet does not say that it should be."
    return _taken_for_granted(case, mentions) or unverifiable(claim, unsaid)


def _one_folder_off(case: Case, mentions: list[Mention]) -> str | None:
    twin = one_folder_off(case.before, mentions[0].path)
    # A plan that names both files means two.
    named = twin and case.reading.bearings.names(twin)
    return twin if twin and not named and not may_be_new(case, mentions) else None


def _taken_for_granted(case: Case, mentions: list[Mention]) -> Ruling | None:
    sign = sign_of(case, mentions) or meant_for_another(case, mentions)
    if not sign or not_ours(case, mentions):
        return None
    return _warning(case, claim_of(mentions[0]), mentions[0].path, sign)


def _warning(case: Case, claim: PathClaim, path: str, sign: str) -> Ruling | None:
    if not (anchored(case, path) and case.tree.is_folder(path.rpartition("/")[0])) and other_repository(case):
        return None
    likely = likely_path(case.before, path)
    likely = None if " in `" in sign else likely  # the sign itself names the file
    meant = f"Write `{likely.path}`, if that is the one." if likely and likely.path else "Name the file that is meant."
    return violated(
        claim,
        f"`{claim.subject}` does not exist, but {sign}. {likely.story if likely else ''}".rstrip(),
        *(likely.evidence if likely else ()),
        absence(path),
        fix=f"{meant} If it is new, say that this task creates it.",
        blocking=False,
    )


RULE = Rule("path-exists", "A path that the packet presumes is there.", check, (PathClaim,))
