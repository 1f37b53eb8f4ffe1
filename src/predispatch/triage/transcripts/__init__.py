"""Agents' transcripts, read as a stream of calls and results."""
