"""Rules on a packet as a whole."""

from predispatch.rules.packets import already_landed, open_decision, requires_cycle, requires_exist, spec_unchanged

RULES = (already_landed.RULE, requires_cycle.RULE, requires_exist.RULE, spec_unchanged.RULE, open_decision.RULE)
