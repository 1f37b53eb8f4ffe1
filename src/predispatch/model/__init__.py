"""A language model, its read-only tools, and the check on its evidence. Nothing here runs unless one is asked for."""
