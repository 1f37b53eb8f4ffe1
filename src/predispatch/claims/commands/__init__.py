"""The commands in a packet: where each runs, what it needs, and which of them verify the work."""
