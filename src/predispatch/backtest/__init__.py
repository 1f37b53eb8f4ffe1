"""Replaying history, or a labelled set of plans, to see what the assessor would have caught."""
