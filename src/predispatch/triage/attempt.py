"""One failed attempt, as triage reads it."""

from dataclasses import field
from datetime import datetime
from enum import StrEnum

from predispatch.core.records import frozen


class FailureClass(StrEnum):
    """A class names the remedy. Only `unknown` spends the retry budget, or counts against a packet."""

    QUOTA = "quota"
    RATE_LIMIT = "rate_limit"
    OVERLOADED = "overloaded"
    TRANSIENT = "transient"
    AUTH = "auth"
    ENVIRONMENT = "environment"
    FATAL = "fatal"
    UNKNOWN = "unknown"


@frozen
class Attempt:
    """All text in it is masked. To decide on stored attempts, the first three fields are enough."""

    kind: FailureClass
    fingerprint: str
    reset_at: datetime | None = None
    # The reset in the output's own words, which are kept even when they cannot be read as a time.
    reset_text: str | None = None
    # The line that decided the class, where it stands in the output or in standard error, and the sign that it shows.
    excerpt: str = ""
    line: int | None = None
    sign: str | None = None
    cost_usd: float | None = None
    # The lines that the fingerprint covers.
    essence: tuple[str, ...] = field(default=(), repr=False)
