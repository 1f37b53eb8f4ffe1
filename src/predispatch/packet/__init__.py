"""Packets, and a reader for each format that they come in."""
