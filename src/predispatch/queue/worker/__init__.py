"""The worker: it runs an agent on each packet, checks the work, and lands it."""
