"""Whether a task also speaks of another tree, whose paths it writes as it does this one's."""

import re
from itertools import islice

from predispatch.core.patterns import lazy
from predispatch.ground.toolchain.project import project_names
from predispatch.rules.case import Case

_UNCOMMITTED = lazy(r"\b(?:on top of|builds? on|starts? from|against) (?:\w+ ){0,2}uncommitted\b")
_GOES_TO = lazy(r"\b(?:[Ss]witch|[Mm]ove|[Cc]hange|[Gg]o) (?:over )?to the \W{0,3}([\w-]{3,60}+)\W{0,3} repo")
_OTHER_REVISION = lazy(
    r"(?:\bfile:line|\bline (?:numbers|references|refs|anchors)|\bcitations)[^.;\n]{0,40}?"
    r"\b(?:on|at|as of|against|from|to) (?:the )?(?:(?:branch|commit|tag) `?(?!main\b|master\b)[\w/.-]*[\d/-]"
    r"|`?(?=[a-f]{0,12}\d)[\da-f]{7,40}\b|`(?!origin/ma)\w{1,40}+[/-][\w/-]{1,80}+`)",
    re.I,
)


def other_repository(case: Case) -> str | None:
    names = sorted(name for name in case.reading.bearings.checkouts if not _is_here(case, name))
    names = [name for name in names if name.lower() not in project_names(case.tree)]
    if not names:
        return None
    text = " ".join(text for block in case.reading.blocks for text in (block.text, *block.headings[:-1]))
    # The notes over a group of tasks may send the worker there.
    notes = (block.text for passage in case.packet.context for block in passage)
    text = " ".join((text, *(each for note in notes for each in _GOES_TO.findall(note))))
    # The author's checkout of this repository may have any name. It shows by leading to paths that are here.
    return next((name for name in names if name in text and not _leads_here(case, name)), None)


def cites_other_code(case: Case) -> bool:
    """Whether the plan's short paths may be another repository's. Nobody makes up the lines of three files."""
    bearings = case.reading.bearings
    unknown = (name for name in sorted(bearings.cited_names) if not case.after.named(name))
    return not case.packet.native and (bearings.spans_repositories or len(list(islice(unknown, 3))) == 3)


def cites_other_revision(case: Case) -> bool:
    """Whether its line numbers are said to be those of a branch, a commit or its author's work tree."""
    return not case.packet.native and case.once(_says_other_revision)


def _says_other_revision(case: Case) -> bool:
    return works_on_uncommitted(case) or _OTHER_REVISION.search(case.packet.text) is not None


def works_on_uncommitted(case: Case) -> bool:
    """Then the lines that it cites are in no commit."""
    return not case.packet.native and _UNCOMMITTED.search(case.packet.text) is not None


def _is_here(case: Case, name: str) -> bool:
    """A relative import, such as `../gauge`, leaves out the extension."""
    return any(case.after.named(name + suffix) for suffix in ("", ".ts", ".tsx", ".js"))


def _leads_here(case: Case, name: str) -> bool:
    text = case.reading.bearings.text
    tails = re.findall(rf"/{re.escape(name)}/([\w.-]+/[\w./-]+)", text)
    only_one = len(case.reading.bearings.checkouts) == 1 and f"../{name}" not in text and f"/{name}" in text
    return only_one or any(map(case.tree.exists, tails))
