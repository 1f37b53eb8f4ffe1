"""Text that orders nothing: a report on finished work, or a part of a plan that is recorded as finished."""

import posixpath
import re
from functools import lru_cache

from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.text import split_lines
from predispatch.packet.finished import finished_lines
from predispatch.packet.markdown import scan

_HEAD = 1000  # characters in which a document says what it is
_TITLE = lazy(r"^# (.*)", re.M)
_REPORT = lazy(r"\b(?:review|report|summary|retrospective|post-?mortem|write-?up|walkthrough|audit|results|recap)\b")
_FIELD = lazy(
    r"^[*_> -]{0,6}(?:review(?:er|ed)|audit(?:or|ed)|verdict|verified|completed"
    r"|(?:\w{1,20} )?status\W{1,12}(?:approved|pass|complete|done|shipped|merged|implemented))",
    re.M,
)
_PAST_LABEL = lazy(r"^[#* ]{1,8}(?:files (?:created|added)|what (?:was|we) (?:done|built|did)|changes made)\b", re.M)
_LOOKS_BACK = lazy(
    r"^this (?:document|doc|note|page|report|write-?up) (?:explains|describes|documents|records|summari[sz]es) "
    r"(?:how|what|the (?:work|changes|steps))\b[^\n]{0,120}?\b(?:was|were|has been|have been|we (?:did|made|built))\b",
    re.M,
)
_WORD = lazy(r"[\w./-]++")
_CHECKED_OFF = lazy(r"^[ *-]{0,8}(?:\[[xX]\]|✅)[ *]{1,3}(?:Task|Phase) \d.*", re.M)


def orders_nothing(reading: Reading, line: int, path: str) -> bool:
    """Whether a line tells of work that is over, so that no worker would act on it. `path` is what that work makes."""
    if reading.packet.native:
        return False
    source, text = reading.bearings.source, reading.bearings.text
    if finished_from(source, text, line):
        return True
    # A list of progress may name the file, and not the section that makes it.
    named = (word.rstrip(".") for each in _CHECKED_OFF.findall(text) for word in _WORD.findall(each))
    return any(f"/{path}".endswith(f"/{word}") for word in named if "." in word)


def finished_from(source: str, text: str, line: int) -> int | None:
    """The first line of the report, or of the finished part, that has a line."""
    return 1 if _is_report(source, text) else next((each.start for each in _finished(text) if line in each), None)


@lru_cache(maxsize=16)
def _finished(text: str) -> list[range]:
    return finished_lines(list(scan(split_lines(text), 0)))


@lru_cache(maxsize=16)
def _is_report(source: str, text: str) -> bool:
    """A feature may be called a report too, so the name alone is not enough."""
    head = text[:_HEAD].lower()
    title = found[1] if (found := _TITLE.search(head)) else ""
    name = f"{title} {posixpath.basename(source).lower().replace('_', ' ')}"
    if "plan" not in title and _REPORT.search(name) and (_FIELD.search(head) or _PAST_LABEL.search(text.lower())):
        return True
    return _LOOKS_BACK.search(head) is not None
