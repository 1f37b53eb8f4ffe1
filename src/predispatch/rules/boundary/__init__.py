"""Rules on what a packet may touch, and on what can be done within that."""

from predispatch.rules.boundary import boundary_edit, boundary_overlap, invariant_satisfiable

RULES = (boundary_edit.RULE, invariant_satisfiable.RULE, boundary_overlap.RULE)
