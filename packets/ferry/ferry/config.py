"""The settings of the timetable client."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FerryConfig:
    harbour: str
    timeout_seconds: float = 5.0
