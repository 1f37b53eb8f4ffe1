"""What the rules on data share: opening the file, choosing among readings, and sparing a file that will change."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from predispatch.claims.data.find import find_claims
from predispatch.claims.data.kinds import TableClaim
from predispatch.claims.data.topics import is_settings, is_written
from predispatch.core.claim import Claim, Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.near import did_you_mean
from predispatch.core.ruling import Ruling, Status, unverifiable, violated
from predispatch.core.secrets import MASK, is_secret_file
from predispatch.ground.data.formats import Ambiguous
from predispatch.ground.data.readers import tables_of
from predispatch.ground.data.table import Table, measured
from predispatch.ground.footprint import unrecorded
from predispatch.packet.block import Shape
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.wording import listed
from predispatch.rules.paths.mentioned import out_of_reach, who
from predispatch.rules.paths.missing import missing

C = TypeVar("C", bound=Claim)
T = TypeVar("T", bound=TableClaim)
# Given the path of the real file. None where the claim turns out to say nothing about it.
Judge = Callable[[Case, C, str], Ruling | None]

_BEST_FIRST = (Status.HELD, Status.UNVERIFIABLE, Status.VIOLATED)


def claims_of(case: Case, kind: type[C]) -> Iterator[list[C]]:
    """The readings of each declared claim and of each one in the prose."""
    yield from ([claim] for claim in case.declared(kind))
    for readings in case.found(find_claims):
        if isinstance(readings[0], kind):
            yield [each for each in readings if isinstance(each, kind)]


def best(rulings: Iterable[Ruling | None]) -> Ruling | None:
    """A wording is violated only if every way of reading it is."""
    every = list(rulings)
    made = [each for each in every if each]
    ruling = min(made, key=lambda each: _BEST_FIRST.index(each.status), default=None)
    return None if ruling and ruling.status is Status.VIOLATED and len(made) < len(every) else ruling


def file_rule(name: str, summary: str, kind: type[C], judge: Judge[C]) -> Rule:
    def check(case: Case) -> Iterator[Ruling]:
        seen = set()
        for readings in claims_of(case, kind):
            ruling = best(rule_on(case, claim, judge) for claim in readings)
            if ruling and (ruling.line, ruling.reason) not in seen:
                seen.add((ruling.line, ruling.reason))
                yield ruling

    return Rule(name, summary, check, (kind,))


def table_rule(name: str, summary: str, kind: type[T], judge: Callable[[Case, T, Table], Ruling | None]) -> Rule:
    return file_rule(name, summary, kind, on_tables(judge))


def on_tables(judge: Callable[[Case, T, Table], Ruling | None]) -> Judge[T]:
    """A claim that names no sheet or table may be about any of the file's."""

    def on_file(case: Case, claim: T, path: str) -> Ruling | None:
        tables = tables_of(case.tree, path)
        named = [each for each in tables if claim.table.lower() in ("", each.part.lower())]
        if named or not tables:
            return best(judge(case, claim, table) for table in named)
        parts = [each.part for each in tables]
        reason = f"`{path}` has no table `{claim.table}`. It has {listed(parts)}.{did_you_mean(claim.table, parts)}"
        return violated(claim, reason, measured(path, ", ".join(parts)), fix="Name the table that is meant.")

    return on_file


def rule_on(case: Case, claim: C, judge: Judge[C]) -> Ruling | None:
    path = claim.subject.removeprefix("./")
    real = case.before.origin(path)
    if real is None:
        return _not_there(case, claim, path)
    try:
        ruling = _discreet(judge(case, claim, real), claim, real)
    except OutOfReach as reason:
        needed = case.packet.native and claim.intent is Intent.PRESUMED and not isinstance(reason, Ambiguous)
        # A parser's complaint quotes the text that it stopped at.
        told = f"`{path}` cannot be read as data" if is_secret_file(real) else reason
        return unverifiable(claim, f"{told}.", blocking=needed and not changer(case, path))
    if ruling is None:
        return unverifiable(claim, f"`{path}` has nothing that this could be checked on.") if claim.declared else None
    if ruling.status is Status.HELD or claim.declared:
        return ruling if not (case.drift(path) and ruling.blocking) else replace(ruling, blocking=False)
    if claim.intent is Intent.MENTIONED:
        return None
    changes = changer(case, path) or changer(case, getattr(claim, "other", ""))
    if changes and ruling.status is Status.VIOLATED:
        return unverifiable(claim, f"{ruling.reason} But {changes} changes the file, so this may be how it ends up.")
    return None if _only_inferred(case, claim, path) else ruling


def _discreet(ruling: Ruling | None, claim: Claim, real: str) -> Ruling | None:
    """A ruling on a table quotes its values, which a file of secrets must keep."""
    secret = next(filter(is_secret_file, (real, getattr(claim, "other", ""))), None)
    if ruling is None or secret is None or not isinstance(claim, TableClaim):
        return ruling
    reason = f"This is {ruling.status} by `{secret}`, which holds secrets, so its values are not shown."
    return replace(ruling, reason=reason, fix=None, edits=(), evidence=(measured(secret, MASK),))


def _only_inferred(case: Case, claim: Claim, path: str) -> bool:
    """A plan names a settings file in passing, and its next sentence may be about something else."""
    if case.packet.native or not is_settings(path):
        return False
    name = posixpath.basename(path)
    if any(" " in key for key in getattr(claim, "keys", ())):
        return True  # more likely the title of some document's section
    own = (
        each
        for each in case.reading.blocks
        if 0 <= claim.line - each.line <= each.text.count("\n") + (each.shape is Shape.FENCE)
    )
    return not any(
        each.shape is Shape.FENCE or name in text for each in own for text in (each.text, *each.leads, *each.headings)
    )


def _not_there(case: Case, claim: Claim, path: str) -> Ruling | None:
    """A file that is missing is for `path-exists` and `data-input` to report, once."""
    if case.after.exists(path):
        reason = f"`{path}` is only planned, so it cannot be read."
        return unverifiable(claim, reason) if claim.declared or case.before.exists(path) else None
    unreachable = out_of_reach(case, claim, path)
    if claim.declared:
        return unreachable or missing(case, claim, path, [], True)
    return unreachable if claim.intent is Intent.PRESUMED else None


def changer(case: Case, path: str) -> str | None:
    """Who changes a file between the plan's writing and this task's end, if anyone does."""
    if not path:
        return None
    with unrecorded():
        if is_written(case.reading, path):
            return "this task"
        around = case.neighbours
        others = (
            *around.earlier(),
            *around.finished(),
            *((*around.later(), *around.unrelated()) if case.reading.shared else ()),
        )
        for reading in others:
            changes = [each for each in reading.changes if each.path == path and not each.origin]
            if changes and is_written(reading, path):
                return who(case, changes[0])
        planned = case.after.changes(path) if case.reading.shared else ()
        return next((who(case, each) for each in planned if each.certain), None)
