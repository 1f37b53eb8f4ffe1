"""The `[triage]` table of the settings."""

import re
from collections.abc import Mapping
from dataclasses import field

from predispatch.core.records import frozen
from predispatch.triage.attempt import FailureClass


@frozen
class TriageSettings:
    # Exact codes and regular expressions for each class. They come before the built-in signs.
    codes: Mapping[FailureClass, tuple[str, ...]] = field(default_factory=dict)
    phrases: Mapping[FailureClass, tuple[re.Pattern[str], ...]] = field(default_factory=dict)
    # Regular expressions for categories of tool errors, new or built in. They come first too.
    tool_errors: Mapping[str, tuple[re.Pattern[str], ...]] = field(default_factory=dict)
    # This many rate limits in a row are taken for a quota.
    rate_limit_repeats: int = 3


DEFAULTS = TriageSettings()
