"""The task's work is not all in the tree already."""

import re
from collections.abc import Iterator

from predispatch.claims.cues import or_edits
from predispatch.core.change import Action, Change, Role
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.ground.evidence import presence
from predispatch.rules.case import Case, Rule

# What tells one piece of work from another: the things that it defines and the titles of its tests, not its locals.
_MARK = lazy(
    r"^(?:[ \t]*+(?:[a-z]++ ){0,3}?(?:def|class|function|func|fn|struct|enum|interface|trait|type)"
    r"|(?:export |pub )?const) (?:\([^()\n]{0,80}\) )?(\w+)|\b(?:it|test)\(['\"]([^'\"\n]{8,200})",
    re.M,
)


def check(case: Case) -> Iterator[Ruling]:
    if case.reading.shared:
        return
    changes = [each for each in case.reading.changes if each.certain and not each.folder]
    made = [each for each in changes if each.action in (Action.CREATE, Action.MOVE) and not or_edits(each.quote)]
    moves = [each for each in case.reading.changes if each.origin]
    if not made or any(case.tree.exists(each.origin or "") for each in moves):
        return
    if not all(_in_place(case, each) for each in changes) or any(
        case.drift(each.path) or _vacated(case, each.path) for each in made
    ):
        return
    shares = [(each.path, share) for each in changes if (share := _share_there(case, each)) is not None]
    there = {path: share > 0.5 for path, share in shares}
    shown = list(there.values())
    # What is shown of an edited file is largely old code, so it cannot vouch for a new file that only has the name.
    if {there[each.path] for each in made if each.path in there} == {False}:
        return
    if shown and sum(shown) * 3 < len(shown) * 2:
        return
    # One file of the same name may be a clash. It is the work itself only if there is no other work, or more proof.
    if (
        not shown
        and len(made) == 1
        and any(each.action is Action.EDIT and each.path != made[0].path for each in changes)
    ):
        return
    from predispatch.claims.finished import orders_nothing

    first = made[0]
    how_much = "the" if all(share == 1 for _, share in shares) and _lines_are_there(case, changes) else "most of the"
    yield violated(
        Claim(subject=first.path, line=first.line, quote=first.quote),
        "This task has already landed: every file that it is to create exists"
        + (f", with {how_much} code that it shows." if shown else "."),
        *(presence(case.tree, each.path) for each in made[:5]),
        fix="Mark the task done, or cut a new one for what remains.",
        blocking=not orders_nothing(case.reading, first.line, first.path),
    )


def _vacated(case: Case, path: str) -> bool:
    """An earlier task takes the file that is there now out of the way."""
    return case.before.origin(path) is None


def _in_place(case: Case, change: Change) -> bool:
    if change.action is Action.DELETE:
        return not case.tree.exists(change.path)
    return case.tree.is_file(change.path)


def _lines_are_there(case: Case, changes: list[Change]) -> bool:
    """A definition of the same name may have another body."""
    try:
        return all(
            set(map(str.strip, snippet.text.split("\n"))) <= {"", *map(str.strip, case.tree.lines(change.path))}
            for change in changes
            for snippet in change.snippets
            if snippet.role is Role.NEW
        )
    except OutOfReach:
        return False


def _share_there(case: Case, change: Change) -> float | None:
    """How much the file has of what the packet shows for it. None if it shows nothing to go by."""
    code = "\n".join(snippet.text for snippet in change.snippets)
    marks = {name or title for name, title in _MARK.findall(code)} or {
        line.strip() for line in code.split("\n") if len(line.strip()) > 8
    }
    try:
        text = case.tree.text(change.path) if marks else ""
    except OutOfReach:
        return None
    return sum(mark in text for mark in marks) / len(marks) if marks else None


RULE = Rule("already-landed", "The task's work is not all in the tree already.", check)
