"""Rules on the code that a plan shows."""

from predispatch.rules.code import calls, fixtures, imports, members, mock_targets, unused

RULES = (imports.RULE, mock_targets.RULE, calls.RULE, members.RULE, unused.RULE, fixtures.RULE)
