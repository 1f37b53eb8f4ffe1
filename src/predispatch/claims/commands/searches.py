"""A `grep` for plain text whose count the packet states."""

import re
from collections.abc import Iterator

from predispatch.claims.commands.kinds import MatchCountClaim
from predispatch.claims.commands.operands import GREP_OPTIONS
from predispatch.claims.commands.steps import Step, find_steps
from predispatch.claims.counts import NUMBER, ROUGH, number
from predispatch.claims.reading import Reading
from predispatch.core.claim import Intent
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.toolchain.documents import join
from predispatch.syntax.shell_words import arguments, is_literal

_STATED = lazy(
    r"(?:returns?|prints?|outputs?|gives?|finds?|shows?|reports?|lists?|matches|yields?|is|be|expect(?:ed|s)?:?|→|=>|^#)"
    rf"\s*+(?:exactly )?{NUMBER}(?=\s*+(?:$|[.,;()]|match|hit|line|occurrence|result|file|today|now|at ))"
)
_NOW = lazy(r"\b(?:currently|today|now|at present|before|baseline|at head)\b")
_UNDERSTOOD = frozenset("rRnclHFEIws")


@frozen
class Search:
    claim: MatchCountClaim
    now: bool  # said of the tree as it is, rather than of the finished work
    word: bool
    files: bool  # files are counted, not lines
    names: tuple[str, ...]  # globs that a file's name must match


def find_searches(reading: Reading) -> Iterator[Search]:
    for step in find_steps(reading):
        outcome = step.purpose.outcome
        stated = _STATED.search(outcome[:80]) if "grep" in step.statement.text or "rg" in step.statement.text else None
        if stated and not step.script.shown and not ROUGH.search(outcome[: stated.start(1)]):
            yield from _search(step, number(stated[1]), "file" in outcome[stated.end() :][:7])


def _search(step: Step, count: int, of_files: bool) -> Iterator[Search]:
    calls = [each for each in step.calls if not each.move]
    if not calls or [each.words for each in calls[1:]] not in ([], [("wc", "-l")]) or calls[0].folder.path is None:
        return
    given = calls[0].words[calls[0].words[:2] == ("git", "grep") :]
    read = arguments(given[1:], GREP_OPTIONS)
    flags = "".join(name[1:] for name, _ in read.options if name != "--include")
    if given[0] not in ("grep", "rg") or not read.operands or not _UNDERSTOOD.issuperset(flags):
        return
    pattern, *paths = read.operands
    # A dot is nearly always meant as a dot.
    special = r"[\\^$*\[\]|+?(){}]" if "E" in flags or given[0] == "rg" else r"[\\^$*\[\]]"
    text = pattern if "F" in flags else pattern.replace("\\.", ".")
    if ("F" not in flags and re.search(special, text)) or not all(map(is_literal, paths)):
        return
    if "c" in flags and (len(paths) != 1 or len(calls) > 1):
        return
    purpose = step.purpose
    claim = MatchCountClaim(
        subject=text,
        line=step.line,
        quote=step.quote,
        intent=Intent.HEDGED if purpose.hedged else Intent.PRESUMED,
        count=count,
        paths=tuple(join(calls[0].folder.path, each) for each in paths or ["."]),
    )
    now = bool(_NOW.search(f"{step.script.before} {purpose.outcome}")) and "should" not in purpose.outcome
    now = now or not (purpose.ordered or re.search("should|must|will|expect", purpose.outcome))
    yield Search(claim, now, "w" in flags, "l" in flags or of_files, tuple(read.values("--include")))
