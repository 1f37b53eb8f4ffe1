"""A path that the packet says is not there."""

from collections.abc import Iterator

from predispatch.claims.kinds import PathClaim
from predispatch.core.claim import Intent
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.evidence import absence, presence
from predispatch.ground.tree import Kind
from predispatch.rules.case import Case, Rule
from predispatch.rules.paths.mentioned import claim_of

# Under these, "does not exist" is the outcome that the work should have.
_OUTCOMES = ("done", "verif", "accept", "success", "test", "expect", "behavior", "truths", "check")


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(PathClaim):
        if claim.intent is Intent.ABSENT:
            yield _rule(case, claim, claim.subject.rstrip("/"))
    for mention in case.reading.mentions:
        block = mention.sentence.block
        over = " ".join((mention.sentence.masked[:30], *block.tags[:1], *block.leads[:1], *block.headings[:1])).lower()
        written_in_full = mention.path == mention.token.text.rstrip("/")
        if mention.stance.intent is Intent.ABSENT and written_in_full and not any(word in over for word in _OUTCOMES):
            yield _rule(case, claim_of(mention), mention.path)


def _rule(case: Case, claim: PathClaim, path: str) -> Ruling:
    if case.tree.kind(path) in (Kind.SUBMODULE, Kind.OUTSIDE):
        return unverifiable(claim, f"`{path}` is in a submodule or outside the repository.")
    if not (case.tree.exists(path) and case.before.exists(path)):
        return held(claim, f"`{path}` does not exist.", absence(path))
    harmful = not case.drift(path) and case.after.exists(path) and ("/" in path or case.packet.native)
    return violated(
        claim, f"`{path}` does exist.", presence(case.tree, path), fix="Say what is to become of it.", blocking=harmful
    )


RULE = Rule("path-absent", "A path that the packet says is not there really is not.", check, (PathClaim,))
