"""What the rules on names share: the claim that a mention makes, and the name that was probably meant."""

import re
from collections.abc import Iterable, Iterator, Mapping

from predispatch.claims.names.asides import in_commit_message
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.names.use import Use
from predispatch.core.claim import Claim, Intent
from predispatch.core.near import nearest
from predispatch.core.ruling import Edit, Evidence, Excerpt, Ruling, violated
from predispatch.rules.case import Case
from predispatch.syntax.languages import language_of

# How alike two names are, out of 100, when one is a mistyping of the other, a slip for it, or may be meant.
TYPO = 90
SLIP = 84
_ALIKE = 65


def about_the_tree(case: Case) -> Iterator[Named]:
    """What a packet says of the finished work is for `invariant-satisfiable`. A commit's message tells of it too."""
    claimed = (each for each in names_in(case.reading) if each.use is not Use.EXAMPLE and not each.goal)
    return (each for each in claimed if not in_commit_message(each))


def claim_of(named: Named, subject: str | None = None) -> NameClaim:
    return NameClaim(
        subject=subject or named.token.text,
        line=named.line,
        quote=named.sentence.quote,
        intent=Intent.HEDGED if named.hedged else Intent.PRESUMED,
    )


def strongest_first(every: Iterable[Named]) -> list[Named]:
    order = (Use.EXISTING, Use.CHANGED, Use.REMOVED, Use.USED)
    return sorted(every, key=lambda each: (not each.where.said, each.use not in order[:3], each.use not in order))


def likely(name: str, choices: Mapping[str, object], cutoff: int = _ALIKE) -> str | None:
    return next(iter(nearest(name, (each for each in choices if each != name), cutoff=cutoff)), None)


def _respelling(claim: Claim, name: str, choices: Mapping[str, object]) -> tuple[Edit, ...]:
    """An edit, only where one name is far closer than any other."""
    close = nearest(name, choices, cutoff=SLIP, limit=2)
    once = claim.quote.count(name) == 1 and re.search(rf"\b{re.escape(name)}\b", claim.quote)
    return (Edit(claim.line, name, close[0]),) if len(close) == 1 and once and close[0] != name else ()


def not_there(
    claim: Claim, name: str, reason: str, evidence: Evidence, choices: Mapping[str, Excerpt], *, blocking: bool = True
) -> Ruling:
    """A missing name, with the one that was probably meant."""
    meant = likely(name, choices)
    return violated(
        claim,
        reason,
        evidence,
        *([choices[meant]] if meant else []),
        fix=f"Did you mean `{meant}`?" if meant else f"Use a name that is there, or add a step that defines `{name}`.",
        edits=_respelling(claim, name, choices),
        blocking=blocking,
    )


def path_said(named: Named) -> str | None:
    return named.where.file.path if named.where.file else None


def holder_and_name(subject: str) -> tuple[str, str]:
    """The last two parts of a dotted name. A plain name has no holder, and gives ""."""
    *holders, name = re.split(r"\.|::", subject)
    return "".join(holders[-1:]), name


def how_found(path: str) -> str:
    """The end of a reason, for a file in a language that is not parsed."""
    return "" if language_of(path) else ", by a plain text search"
