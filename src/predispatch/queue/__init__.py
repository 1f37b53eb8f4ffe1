"""The queue behind the gate, and the worker that drains it."""
