"""A tide gauge."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Station:
    name: str
    datum: str = "MSL"
    timeout_seconds: int = 30
