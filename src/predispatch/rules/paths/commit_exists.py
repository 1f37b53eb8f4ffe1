"""A commit that the packet cites exists."""

import re
from collections.abc import Iterator

from predispatch.claims.commits import find_commits
from predispatch.claims.kinds import CommitClaim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Output, Ruling, held, unverifiable, violated
from predispatch.ground.history import describe_commit
from predispatch.rules.case import Case, Rule

_USES = lazy(r"\b(?:cherry-pick|revert|git (?:show|checkout|diff)|start from|restore|branch (?:off|from))\b", re.I)


def check(case: Case) -> Iterator[Ruling]:
    claims = {claim.subject: claim for claim in reversed((*case.declared(CommitClaim), *case.found(find_commits)))}
    for claim in claims.values():
        command = f"git log -1 --oneline {claim.subject}"
        if found := describe_commit(case.tree, claim.subject):
            yield held(claim, f"Commit {claim.subject} exists.", Output(command, found))
        elif case.tree.tree.repository.shallow:
            reason = f"Commit {claim.subject} is not in this clone, which is shallow."
            yield unverifiable(claim, reason, fix="Run `git fetch --unshallow`.")
        else:
            # A squash or a rebase loses commits that a plan only gives as background, which does no harm.
            yield violated(
                claim,
                f"This repository has no commit {claim.subject}.",
                Output(command, "unknown revision"),
                fix="Cite a commit that a worker's clone will have.",
                blocking=case.packet.native or _USES.search(claim.quote) is not None,
            )


RULE = Rule("commit-exists", "A commit that the packet cites exists.", check, (CommitClaim,))
