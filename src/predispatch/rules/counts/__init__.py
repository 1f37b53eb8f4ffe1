"""Rules on stated counts of tests and of matches."""

from predispatch.rules.counts import count, count_agrees

RULES = (count.RULE, count_agrees.RULE)
