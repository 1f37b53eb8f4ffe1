"""A data file that the packet reads or describes is there."""

from collections.abc import Iterator

from predispatch.claims.data.kinds import InputClaim
from predispatch.claims.data.topics import is_written
from predispatch.core.claim import Intent
from predispatch.core.ruling import Ruling
from predispatch.ground.data.formats import Format, format_of
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.judge import claims_of
from predispatch.rules.paths.likely import likely_path
from predispatch.rules.paths.mentioned import out_of_reach
from predispatch.rules.paths.missing import missing
from predispatch.rules.paths.presumption import anchored, firm, presumption


def check(case: Case) -> Iterator[Ruling]:
    for path, claim in {each[0].subject: each[0] for each in reversed(list(claims_of(case, InputClaim)))}.items():
        mentions = [each for each in case.reading.mentions if each.path == path]
        presumed = presumption(case.reading, mentions)
        if presumed and firm(case, presumed):
            continue  # `path-exists` says so
        if is_written(case.reading, path) or any(
            each.stance.intent in (Intent.ABSENT, Intent.HEDGED) for each in mentions
        ):
            continue
        if case.reading.shared and case.after.exists(path):
            continue
        if unreachable := out_of_reach(case, claim, path):
            yield from [unreachable] * unreachable.blocking
        elif case.packet.native or _surely_ours(case, path):
            yield missing(case, claim, path, mentions, True)


def _surely_ours(case: Case, path: str) -> bool:
    """A plan also names files that its program will be given. One that is nearly a real file's name is not such."""
    if format_of(path) is not Format.DELIMITED and not (anchored(case, path) and "data" in path.split("/")):
        return False
    likely = likely_path(case.before, path)
    return bool(likely and likely.path and format_of(likely.path) and (likely.clear or anchored(case, path)))


RULE = Rule("data-input", "A data file that the packet reads or describes is there.", check)
