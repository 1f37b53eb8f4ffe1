"""Check a coding agent's task against the repository before paying to run it."""
