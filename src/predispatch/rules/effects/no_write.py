"""A function that is said not to write, or to be pure, writes nothing."""

from collections.abc import Iterator

from predispatch.claims.effects.no_writes import NoWrite, find_no_writes
from predispatch.claims.names.kinds import NoWriteClaim
from predispatch.claims.names.tokens import parse_name
from predispatch.core.ruling import Ruling, unverifiable
from predispatch.rules.case import Case, Rule
from predispatch.rules.effects.chains import Question, rule_on_writes
from predispatch.rules.names.stated import claim_of, path_said


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NoWriteClaim):
        token = parse_name(claim.subject)
        ruling = token and rule_on_writes(case, Question(claim, token, claim.path, lambda _: True))
        yield ruling or unverifiable(claim, f"No function called `{claim.subject}` was found.")
    for said in case.found(find_no_writes):
        yield from filter(None, [rule_on_writes(case, _question(said))])


def _question(said: NoWrite) -> Question:
    named, media = said.named, said.media
    return Question(
        claim_of(named),
        named.token,
        path_said(named),
        lambda chain: not media or chain.medium in media,
        wanted=said.wanted,
    )


RULE = Rule("no-write", "A function that is said not to write, or to be pure, writes nothing.", check, (NoWriteClaim,))
