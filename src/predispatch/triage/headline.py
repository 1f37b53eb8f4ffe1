"""The one line that best says what went wrong, in output that no sign explains."""

import re
from collections.abc import Sequence

from predispatch.core.patterns import lazy
from predispatch.triage.subject import is_own_failure

_LAST_LINES = 5_000
_EXCEPTION = lazy(r"E {3}\S|\s*+(?:[\w.]{0,100}(?:Error|Exception)\b[^:]{0,30}|panic): \S|\s++\S+_test\.go:\d+: \S")
_COMPLAINT = lazy(r"\b(?:error|fatal|failed|cannot|not found|no such)\b", re.IGNORECASE)


def headline(lines: Sequence[str]) -> int | None:
    """The line's index. None if all are blank."""
    indexes = [index for index in range(max(0, len(lines) - _LAST_LINES), len(lines)) if lines[index].strip()]
    # A runner's first failure is as good as any, but a traceback ends with its point.
    chained = any(lines[index].startswith("Traceback") for index in indexes)
    for telling in (_EXCEPTION.match, is_own_failure, _COMPLAINT.search):
        for index in reversed(indexes) if chained else indexes:
            if telling(lines[index]):
                return index
    return indexes[-1] if indexes else None
