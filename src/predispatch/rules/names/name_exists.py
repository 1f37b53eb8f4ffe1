"""A name that the packet presumes is there, in the file where it is said to be."""

import builtins
import sys
from collections.abc import Iterator

from predispatch.claims.file_names import is_source
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.mentions import Named, is_distinct, makes
from predispatch.claims.names.use import PRESUMING, Use
from predispatch.core.claim import Intent
from predispatch.core.ruling import Ruling, Status
from predispatch.rules.case import Case, Rule
from predispatch.rules.names.existence import rule_on_name
from predispatch.rules.names.lists import no_such_list
from predispatch.rules.names.stated import (
    about_the_tree,
    claim_of,
    path_said,
    strongest_first,
)
from predispatch.rules.names.strays import stray
from predispatch.rules.names.suspects import shown_suspects, suspect


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NameClaim):
        if claim.intent not in (Intent.CREATED, Intent.ABSENT) and claim.subject.isidentifier():
            yield rule_on_name(case, claim, claim.subject, claim.path)
    wrong: set[str] = set()
    # A name that is not found plainly wrong gets a second, looser look, which takes the place of its first ruling.
    for named, ruling in _stated(case):
        if ruling.status is not Status.VIOLATED and named.name not in wrong:
            ruling = _second_look(case, named) or ruling
        if ruling.status is Status.VIOLATED:
            wrong.add(named.name)
        yield ruling
    for named in about_the_tree(case):
        if named.name not in wrong and not _presumes(named) and (found := _second_look(case, named)):
            wrong.add(named.name)
            yield found
    yield from shown_suspects(case, wrong)


def _second_look(case: Case, named: Named) -> Ruling | None:
    member = len(named.token.parts) > 1 or named.owned  # for `name-member`
    return suspect(case, named) or (None if member else stray(case, named, named.name) or no_such_list(case, named))


def _stated(case: Case) -> Iterator[tuple[Named, Ruling]]:
    seen = set()
    for named in strongest_first(filter(_presumes, about_the_tree(case))):
        path = path_said(named) if named.where.said else None
        # A missing file is for `path-exists` to report.
        if (named.name, path) not in seen and (path is None or case.before.is_file(path)):
            seen |= {(named.name, path), (named.name, None)}
            yield named, rule_on_name(case, claim_of(named), named.name, path, named)


def _presumes(named: Named) -> bool:
    if len(named.token.parts) > 1 or named.owned or makes(named) or named.use is Use.ABSENT:
        return False
    if named.where.said:
        return is_source(path_said(named) or "") and (is_distinct(named) or named.use in PRESUMING)
    library = hasattr(builtins, named.name) or named.name in sys.stdlib_module_names
    return named.use in PRESUMING and not library and (is_distinct(named) or named.use is Use.EXISTING)


RULE = Rule(
    "name-exists", "A name that the prose presumes is there, in the file where it is said to be.", check, (NameClaim,)
)
