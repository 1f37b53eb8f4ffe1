"""What the benchmarks on real plans share: the labelled set, and a folder of clones of its repositories."""

from dataclasses import asdict
from pathlib import Path

from predispatch.assess.api import Report
from predispatch.backtest import labelled, past
from predispatch.backtest.manifest import Row, clone_of, read_manifest

__all__ = ["assess_row", "clone_of", "distinct_rulings", "read_rows"]


def read_rows(manifest: Path) -> list[dict]:
    return [asdict(row) for row in read_manifest(manifest)]


def assess_row(repos: Path, row: dict, only: tuple[str, ...] = ()) -> Report:
    place = Row(row["repo"], row["plan"], row["plan_commit"], row["tree_commit"])
    return labelled.assess_row(repos, place, past.Past(only=only))


def distinct_rulings(report: Report) -> list:
    return past.distinct_rulings(report.assessments)
