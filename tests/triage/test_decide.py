from datetime import UTC, datetime, timedelta

import pytest

from predispatch.triage.attempt import Attempt, FailureClass
from predispatch.triage.decide import decide

NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)


def attempts(history):
    """A class's name, or a single letter for the fingerprint of an unknown failure."""
    return [Attempt(FailureClass("unknown" if len(word) == 1 else word), word) for word in history.split()]


@pytest.mark.parametrize(
    ("history", "action", "spent", "seconds"),
    [
        ("", "retry", 0, None),
        ("a", "retry", 1, None),
        ("a b", "retry", 2, None),
        ("a b c", "block", 3, None),
        ("a a", "recut", 2, None),
        ("a b a", "recut", 3, None),
        ("a quota a", "recut", 2, None),
        ("quota overloaded transient a", "retry", 1, None),
        ("a quota", "pause", 1, None),
        ("auth", "pause", 0, None),
        ("fatal", "block", 0, None),
        ("environment", "retry", 0, None),
        ("environment environment", "pause", 0, None),
        ("environment a environment", "retry", 1, None),
        ("transient", "wait", 0, 15),
        ("overloaded overloaded", "wait", 0, 120),
        ("transient " * 99, "wait", 0, 900),
        ("rate_limit rate_limit", "wait", 0, 120),
        ("rate_limit rate_limit rate_limit", "pause", 0, 900),
    ],
)
def test_decision(history, action, spent, seconds):
    decision = decide(attempts(history), now=NOW)
    assert (decision.action, decision.spent) == (action, spent)
    assert decision.until == (seconds and NOW + timedelta(seconds=seconds))


@pytest.mark.parametrize("kind", [FailureClass.QUOTA, FailureClass.RATE_LIMIT])
def test_a_stated_reset_is_waited_for(kind):
    reset = NOW + timedelta(seconds=7)
    assert decide([Attempt(kind, "", reset)], now=NOW).until == reset
