"""The summary of a voyage."""

from pathlib import Path

from .archive import remember


def total_legs(miles: list[float]) -> dict[str, float]:
    return {"legs": len(miles), "miles": sum(miles)}


def build_summary(folder: Path, miles: list[float]) -> dict[str, float]:
    summary = total_legs(miles)
    remember(folder, summary)
    return summary


def validate_summary(summary: dict[str, float]) -> None:
    if summary["miles"] < 0:
        raise ValueError("a voyage cannot cover a negative distance")
