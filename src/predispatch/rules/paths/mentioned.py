"""What the rules on paths share: one claim for each path, and the rulings for paths that are out of reach."""

from collections.abc import Iterable

from predispatch.claims.kinds import PathClaim
from predispatch.claims.mentions import Mention
from predispatch.core.change import Action, Change
from predispatch.core.claim import Claim, Intent
from predispatch.core.ruling import Edit, Excerpt, Output, Ruling, unverifiable
from predispatch.ground.globs import is_glob
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.rules.case import Case


def by_path(mentions: Iterable[Mention]) -> dict[str, list[Mention]]:
    groups: dict[str, list[Mention]] = {}
    for mention in mentions:
        if not is_glob(mention.path):
            groups.setdefault(mention.path, []).append(mention)
    return groups


def claim_of(mention: Mention, intent: Intent | None = None) -> PathClaim:
    return PathClaim(
        subject=mention.token.text,
        line=mention.line,
        quote=mention.sentence.quote,
        intent=intent or mention.stance.intent,
    )


def earlier_changes(case: Case, path: str, *, but: Action) -> list[Change]:
    """What prerequisites do to a path, finished or not, leaving out one kind of change."""
    return [each for each in (*case.drift(path), *case.before.changes(path)) if each.action is not but]


def promise(change: Change) -> Excerpt:
    return Excerpt(change.source, change.line, change.quote)


def who(case: Case, change: Change) -> str:
    """The packet that promises a change, as its reader would call it."""
    source, mark, task = change.packet.rpartition("#")
    return f"task {task}" if mark and source == case.packet.source else f"`{change.packet}`"


def respelled(mentions: Iterable[Mention], path: str) -> tuple[Edit, ...]:
    """Edits that put `path` in the place of each mention that is written out in full."""
    written = (each for each in mentions if each.token.text in each.sentence.text and not each.token.link)
    return tuple(dict.fromkeys(Edit(each.line, each.token.text.rstrip("/"), path) for each in written))


def out_of_reach(case: Case, claim: Claim, path: str, *, folder: bool = False) -> Ruling | None:
    """For a path that the ground lacks but cannot rule out."""
    kind = case.before.kind(path)
    # A native packet is written for a worker with a fresh checkout. A plan may be run right where it was written.
    needed = case.packet.native and claim.intent is Intent.PRESUMED
    if kind is Kind.SUBMODULE:
        reason = f"`{path}` is inside the submodule `{case.tree.tree.submodule_of(path)}`, whose files are not here."
        return unverifiable(
            claim, reason, fix="Run `git submodule update --init`, and assess the work tree.", blocking=needed
        )
    if kind is Kind.OUTSIDE:
        return unverifiable(claim, f"`{path}` is outside the repository.", blocking=needed)
    ignored = ignored_by(case.tree, path + "/" * folder)
    fix = "Commit it, or list it under `inputs` in the settings if workers do get it."
    if kind is Kind.UNTRACKED:
        reason = f"`{path}` is here but {'ignored' if ignored else 'untracked'}, so a worker's checkout will lack it."
        evidence = ignored or Output(f"git ls-files --others -- {path}", path)
        return unverifiable(claim, reason, evidence, fix=fix, blocking=needed)
    if ignored:
        reason = f"`{path}` is ignored, so a worker's checkout will lack it unless something generates it."
        return unverifiable(claim, reason, ignored, fix=fix, blocking=needed and not _generated(path))
    return None


def _generated(path: str) -> bool:
    return not {"node_modules", ".venv", "venv", "dist", "build", "target", "__pycache__"}.isdisjoint(path.split("/"))
