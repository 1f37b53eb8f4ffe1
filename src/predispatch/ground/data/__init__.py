"""Measured facts about data files and SQL schemas."""
