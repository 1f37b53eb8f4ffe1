"""Text, JSON and other views of results."""
