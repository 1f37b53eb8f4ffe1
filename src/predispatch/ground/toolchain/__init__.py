"""What the repository's manifests and task runners declare. All of it is read as text, and none of it is run."""
