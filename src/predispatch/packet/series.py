"""The plans that come before one, where nothing orders them but their dates and numbers."""

import posixpath
import re

from predispatch.core.patterns import lazy
from predispatch.core.text import encoding_of
from predispatch.packet.model import Source

_DATE = lazy(r"(?<!\d)(20\d\d)-?([01]\d)-?([0-3]\d)(?!\d)")
_NUMBERED = lazy(r"(\D*+)(\d++(?:[._-]\d++)*+[a-z]?(?![a-z]))", re.I)
# These describe the same work as a plan beside them, and nobody carries them out.
_COMPANION = lazy(r"(?:^|[-_.])(?:design|spec|readme|index|summary|research|review|report|notes|prd)\.\w+$", re.I)


def natural(name: str) -> list[str]:
    """A sort key that puts 2 before 10."""
    return [part.zfill(12) if part.isdigit() else part.lower() for part in re.split(r"(\d+)", name)]


def is_companion(name: str) -> bool:
    return _COMPANION.search(name) is not None


def earlier_files(source: Source) -> list[str]:
    """For a plan that is one file among others: in one folder, or in a folder for each day."""
    folder, name = posixpath.split(source.path)
    by_day = not _DATE.search(name) and _DATE.match(posixpath.basename(folder)) is not None
    if not folder or not (by_day or _NUMBERED.match(name)):
        return []
    top = posixpath.dirname(folder) if by_day else folder
    names = {
        path: path[len(top) :].lstrip("/")
        for path in source.nearby(top, 1 + by_day)
        if path.lower().endswith(".md")
        and path.count("/") == source.path.count("/")
        and not is_companion(posixpath.basename(path))
    }
    own = source.path[len(top) :].lstrip("/")
    return sorted((path for path, other in names.items() if _comes_before(other, own)), key=natural)


def earlier_folders(source: Source) -> list[str]:
    """For a plan with a folder of its own. Those with no date or number come first if this one's papers name them."""
    folder, name = posixpath.split(source.path)
    top, own = posixpath.split(folder)
    if not top:
        return []
    papers = (source.files.read(f"{folder}/{paper}") or b"" for paper in ("proposal.md", "design.md"))
    said = " ".join([source.text, *(data.decode(encoding_of(data) or "latin-1", "replace") for data in papers)])
    named = {word for word in re.findall(r"[\w-]++", said) if "-" in word}
    others = {path: path[len(top) + 1 :].partition("/") for path in source.nearby(top, 2)}
    return sorted(
        (
            path
            for path, (other, _, rest) in others.items()
            if rest == name and other != own
            if _comes_before(other, own) or (other in named and not _comes_before(own, other))
        ),
        key=natural,
    )


def is_later(path: str, other: str) -> bool:
    """Whether dates or numbers plainly put one plan after another, where their paths first differ."""
    parts = zip(path.split("/"), other.split("/"), strict=False)
    own, theirs = next((pair for pair in parts if pair[0] != pair[1]), ("", ""))
    return _comes_before(theirs, own) and not _comes_before(own, theirs)


def _comes_before(other: str, own: str) -> bool:
    other_day, own_day = _DATE.search(other), _DATE.search(own)
    if other == own or bool(other_day) != bool(own_day):
        return False
    if not other_day or not own_day:
        return _numbered_before(other, own)
    if other_day.groups() != own_day.groups():
        return other_day.groups() < own_day.groups()
    # The alphabet says nothing of the order within a day, so only a higher number puts a plan later.
    return not _numbered_before(own[own_day.end() :], other[other_day.end() :])


def _numbered_before(other: str, own: str) -> bool:
    first, second = _NUMBERED.match(other), _NUMBERED.match(own)
    return bool(first and second and first[1].lower() == second[1].lower() and natural(first[2]) < natural(second[2]))
