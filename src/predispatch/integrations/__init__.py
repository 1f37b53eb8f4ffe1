"""Where plans are written: an agent's hook and tools, a commit hook, an editor's save."""
