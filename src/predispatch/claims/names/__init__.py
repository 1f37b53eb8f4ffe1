"""The names of code that a packet's prose speaks of."""
