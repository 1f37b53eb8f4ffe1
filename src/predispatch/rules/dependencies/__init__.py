"""The rule on packages that a packet needs, and the ways in which it comes to need one."""

from predispatch.rules.dependencies import dependency

RULES = (dependency.RULE,)
