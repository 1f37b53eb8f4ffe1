"""A read-only view of one tree, with planned changes laid over it."""
