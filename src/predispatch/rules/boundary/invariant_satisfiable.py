"""Every invariant, and every line of "Definition of done", can be made true inside the boundary."""

from collections.abc import Iterator

from predispatch.claims.goals import Goal, find_goals
from predispatch.claims.names.mentions import names_in
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, Status, unverifiable
from predispatch.ground.globs import is_glob
from predispatch.rules.boundary.goal_names import rule_on_named
from predispatch.rules.boundary.goal_paths import rule_on_paths, there
from predispatch.rules.case import Case, Rule
from predispatch.rules.names.promises import counted_on, promise_in


def check(case: Case) -> Iterator[Ruling]:
    boundary = case.reading.boundary
    if not (case.packet.native or boundary.closed):
        yield from _beyond_the_list(case) if boundary.listed else ()
        return
    for goal in case.found(find_goals):
        seen: set[tuple[str, Status]] = set()
        for ruling in _rule(case, goal):
            if (ruling.subject, ruling.status) not in seen:
                seen.add((ruling.subject, ruling.status))
                yield ruling
        if not seen and not _is_command(goal):
            yield unverifiable(
                _claim(goal, goal.invariant.id if goal.invariant else "Definition of done"),
                "This names nothing that can be checked against the repository.",
                fix="Name the function, `Type.field` or file that it is about, in backticks"
                + (", or list the files that decide it in `decided_by`." if goal.invariant else "."),
            )


def _beyond_the_list(case: Case) -> Iterator[Ruling]:
    """A plan's list of files is no limit. All that is worth telling is a member that no task sets out to add."""
    seen = set()
    for goal in case.found(find_goals):
        for named in (each for each in names_in(goal.reading) if each.sentence.block is goal.block):
            is_member = (named.holder or "a")[0].isupper() and (named.owned or not named.owner)
            if is_member and named.name not in seen:
                seen.add(named.name)
                wrong = [each for each in rule_on_named(case, goal, named, ()) if each.status is Status.VIOLATED]
                yield from () if not wrong or promise_in(counted_on(case), named.name, named) else wrong


def _rule(case: Case, goal: Goal) -> Iterator[Ruling]:
    names = [each for each in names_in(goal.reading) if each.sentence.block is goal.block]
    for named in names:
        yield from rule_on_named(case, goal, named, names)
    for sentence in goal.reading.sentences:
        if sentence.block is goal.block:
            yield from rule_on_paths(case, goal, sentence)
    for path in goal.invariant.decided_by if goal.invariant else ():
        if not is_glob(path):
            yield there(case, _claim(goal, path.rstrip("/")))


def _claim(goal: Goal, subject: str) -> Claim:
    quote = next((each.quote for each in goal.reading.sentences if each.block is goal.block), subject)
    return Claim(subject=subject, line=goal.block.line, quote=quote)


def _is_command(goal: Goal) -> bool:
    """A line such as "`make check` passes" is for the rules on commands."""
    spans = (span for each in goal.reading.sentences if each.block is goal.block for span in each.spans)
    return goal.invariant is None and any(" " in span.text or span.text.isalpha() for span in spans)


RULE = Rule(
    "invariant-satisfiable", "Every invariant and line of the definition of done can be met inside the boundary.", check
)
