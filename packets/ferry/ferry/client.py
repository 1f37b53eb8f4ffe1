"""Asks a harbour for its timetable."""

from collections.abc import Callable

from .config import FerryConfig


def fetch_timetable(config: FerryConfig, ask: Callable[[str, float], list[str]]) -> list[str]:
    return sorted(ask(config.harbour, config.timeout_seconds))
