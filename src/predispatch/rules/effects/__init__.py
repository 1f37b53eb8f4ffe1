"""Rules on what the code that a packet calls really writes."""

from predispatch.rules.effects import no_write, write_order

RULES = (no_write.RULE, write_order.RULE)
