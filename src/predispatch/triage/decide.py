"""What to do after a packet's attempts so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import takewhile

from predispatch.core.text import counted
from predispatch.triage.attempt import Attempt, FailureClass
from predispatch.triage.settings import DEFAULTS, TriageSettings

_FIRST_WAIT_SECONDS = {FailureClass.RATE_LIMIT: 60, FailureClass.OVERLOADED: 60, FailureClass.TRANSIENT: 15}
_LONGEST_WAIT_SECONDS = 900


class Action(StrEnum):
    RETRY = "retry"
    WAIT = "wait"  # this packet, until `until`
    PAUSE = "pause"  # the whole queue, until `until` or until a person resumes it
    BLOCK = "block"
    RECUT = "recut"


@dataclass(frozen=True)
class Decision:
    action: Action
    reason: str
    until: datetime | None = None
    # How many of the attempts count against the retry budget.
    spent: int = 0


def decide(
    attempts: Sequence[Attempt],
    *,
    max_attempts: int = 3,
    now: datetime | None = None,
    settings: TriageSettings = DEFAULTS,
) -> Decision:
    """`attempts` are those of one text of a packet, oldest first. `now` is when the last one ended."""
    spent = sum(attempt.kind == FailureClass.UNKNOWN for attempt in attempts)
    if not attempts:
        return Decision(Action.RETRY, "Nothing has been tried.")
    last = attempts[-1]
    if last.kind == FailureClass.UNKNOWN:
        return Decision(*_after_own_failure(attempts, spent, max_attempts), spent=spent)
    streak = len(list(takewhile(lambda attempt: attempt.kind == last.kind, reversed(attempts))))
    now = (now or datetime.now()).astimezone(UTC)
    return Decision(*_after_mishap(last, streak, now, settings), spent=spent)


def _after_own_failure(attempts: Sequence[Attempt], spent: int, max_attempts: int) -> tuple[Action, str]:
    last = attempts[-1]
    for number, attempt in enumerate(attempts[:-1], 1):
        if attempt.kind == last.kind and attempt.fingerprint == last.fingerprint:
            return Action.RECUT, f"Attempts {number} and {len(attempts)} failed in the same way, and so would another."
    if spent >= max_attempts:
        return Action.BLOCK, f"The budget of {counted(max_attempts, 'attempt')} is spent."
    return Action.RETRY, f"This failure is new. The budget has {counted(max_attempts - spent, 'attempt')} left."


def _after_mishap(
    last: Attempt, streak: int, now: datetime, settings: TriageSettings
) -> tuple[Action, str, datetime | None]:
    match last.kind:
        case FailureClass.QUOTA:
            return Action.PAUSE, "A usage or spend limit was reached.", last.reset_at
        case FailureClass.AUTH:
            return Action.PAUSE, "The credentials were refused. A person must renew them.", None
        case FailureClass.FATAL:
            return Action.BLOCK, "The request itself was refused, and would be again.", None
        case FailureClass.ENVIRONMENT if streak > 1:
            return Action.PAUSE, "The machine failed again. A person must repair it.", None
        case FailureClass.ENVIRONMENT:
            return Action.RETRY, "The machine failed, which is worth one more try.", None
    backoff = min(_FIRST_WAIT_SECONDS[last.kind] * 2 ** min(streak - 1, 10), _LONGEST_WAIT_SECONDS)
    if last.kind == FailureClass.RATE_LIMIT and streak >= settings.rate_limit_repeats:
        # No reset is known, and the waits that the service named have proved too short.
        until = max(filter(None, [now + timedelta(seconds=_LONGEST_WAIT_SECONDS), last.reset_at]))
        return Action.PAUSE, f"{counted(streak, 'rate limit')} in a row are taken for a quota.", until
    reason = "The service or the network failed, which says nothing of the packet."
    return Action.WAIT, reason, last.reset_at or now + timedelta(seconds=backoff)
