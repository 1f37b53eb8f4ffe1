"""A stated count of tests or of matches is what the tree has."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from predispatch.claims.commands.kinds import MatchCountClaim, TestCountClaim
from predispatch.claims.commands.searches import Search, find_searches
from predispatch.claims.counts import When, find_counts
from predispatch.core.errors import OutOfReach
from predispatch.core.limits import SEARCH_HITS
from predispatch.core.ruling import Edit, Evidence, Excerpt, Output, Ruling, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.ground.evidence import cite
from predispatch.ground.globs import covers, is_glob
from predispatch.rules.case import Case, Rule
from predispatch.rules.counts.tallies import tally_tests


def check(case: Case) -> Iterator[Ruling]:
    stated: tuple[TestCountClaim | MatchCountClaim, ...] = (
        *case.declared(TestCountClaim),
        *case.declared(MatchCountClaim),
    )
    found = [(each.claim, each.when is When.NOW) for each in case.found(find_counts)]
    for claim, now in [(each, True) for each in stated] + found:
        if isinstance(claim, TestCountClaim):
            yield _tests(case, claim, now)
        else:
            yield _matches(case, Search(claim, now, word=False, files=False, names=()), exact=False)
    for search in case.found(find_searches):
        yield _matches(case, search, exact=True)


def _recount(claim: TestCountClaim | MatchCountClaim, measured: int, case: Case) -> tuple[Edit, ...]:
    line = "".join(case.reading.bearings.text.split("\n")[claim.line - 1 : claim.line])
    old = f" {claim.count} "
    return (Edit(claim.line, old, f" {measured} "),) if line.count(old) == 1 and not claim.declared else ()


def _tests(case: Case, claim: TestCountClaim, now: bool) -> Ruling:
    path = claim.subject
    changes = (case.before if now else case.after).changes(path)
    planted = None
    if path in case.packet.supplied and not (now and case.tree.is_file(path)):
        planted = next((each for change in case.after.changes(path) for each in change.snippets), None)
    if changes and not now and not planted:
        return unverifiable(claim, f"The plan changes `{path}`, so its tests cannot be counted yet.")
    try:
        tally = tally_tests(case.tree, path, planted.text if planted else None)
    except OutOfReach as error:
        return unverifiable(claim, f"{error}.")
    if tally is None:
        return unverifiable(claim, f"Tests are not counted in the language of `{path}`.")
    measured, last = len(tally.lines), max(tally.lines, default=1)
    evidence = (
        Excerpt(planted.source, last, planted.text.split("\n")[last - 1]) if planted else cite(case.tree, path, last)
    )
    reason = f"`{path}` defines {counted(measured, 'test')}"
    if measured == claim.count:
        return held(claim, f"{reason}.", evidence)
    if tally.multiplied and claim.count > measured:
        return unverifiable(claim, f"{reason}, but some run more than once.", evidence)
    if not planted and (changes or case.drift(path)):
        return unverifiable(claim, f"{reason}, but an earlier task changes it.", evidence)
    return violated(
        claim,
        f"{reason}, not {claim.count}.",
        evidence,
        fix=f"Write {measured}.",
        edits=_recount(claim, measured, case),
        blocking=now or case.packet.native,
    )


def _matches(case: Case, search: Search, *, exact: bool) -> Ruling:
    """A sentence may be counting lines, occurrences or whole words. A command is `exact` about which."""
    claim, ground = search.claim, case.before if search.now else case.after
    paths = [each.rstrip("/") for each in claim.paths if each] if "" not in claim.paths else []
    if absent := [each for each in paths if not is_glob(each) and not case.tree.exists(each)]:
        return unverifiable(claim, f"`{absent[0]}` is not in the tree, so nothing can be counted in it.")
    finished = (change.path for each in case.neighbours.finished() for change in each.changes)
    changed = [
        each for each in (*ground.changed_paths(), *finished) if not paths or any(covers(p, each) for p in paths)
    ]
    if not search.now and (changed or not (case.reading.boundary.closed or all(map(case.tree.is_file, paths or [""])))):
        return unverifiable(claim, "This is a count of the finished work, which may change what is searched.")
    hits = _hits(case, search, paths, search.word)
    measured = len({each.path for each in hits}) if search.files else len(hits)
    readings = {measured}
    if not exact:
        for found in (hits, _hits(case, search, paths, True)):
            readings |= {len(found), sum(max(each.excerpt.count(claim.subject), 1) for each in found)}
    where = ", ".join(f"`{each}`" for each in paths) or "the tree"
    evidence: list[Evidence] = [*hits[:3]] or [
        Output(f"git grep -F -e {claim.subject!r} -- {' '.join(paths) or '.'}", "")
    ]
    if claim.count in readings:
        return held(claim, f"`{claim.subject}` has {counted(claim.count, 'match', 'matches')} in {where}.", *evidence)
    reason = (
        f"`{claim.subject}` is {'in' if search.files else 'on'} {counted(measured, 'file' if search.files else 'line')}"
    )
    if changed or len(hits) >= SEARCH_HITS - 100:
        return unverifiable(claim, f"{reason} of {where}, but {'an earlier task changes that' if changed else 'more'}.")
    return violated(
        claim,
        f"{reason} of {where}, not {claim.count}.",
        *evidence,
        fix=f"Write {measured}, and see whether the task covers them all.",
        edits=_recount(claim, measured, case),
        blocking=search.now or case.packet.native,
    )


def _hits(case: Case, search: Search, paths: list[str], word: bool) -> list[Excerpt]:
    specs = (each if is_glob(each) else f":(literal){each}" for each in paths)
    return [
        each
        for each in case.tree.search(search.claim.subject, *specs, word=word)
        if each.path != case.packet.source
        and not each.path.startswith(".predispatch/")
        and any(fnmatchcase(each.path.rpartition("/")[2], name) for name in search.names or ["*"])
    ]


RULE = Rule(
    "count", "A stated count of tests or of matches is what the tree has.", check, (TestCountClaim, MatchCountClaim)
)
