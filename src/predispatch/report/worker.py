"""A worker's progress as it goes, and its summary."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from predispatch.core.text import counted, printable
from predispatch.queue.records import State
from predispatch.queue.worker.job import Outcome, Summary, Watcher
from predispatch.report.queue import entry_lines, pause_json, pause_text
from predispatch.report.styled import Line, print_lines

_STYLES = {"done": "green", "recut": "red", "block": "red", "lost": "red"}
_SENT_BACK = (State.RECUT, State.BLOCKED, State.STALE)
_LISTED = 20


class Progress(Watcher):
    """One line on standard error as each attempt starts and ends."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.running: dict[str, tuple[str, float]] = {}
        self.results: Counter[str] = Counter()
        self.cost_usd = 0.0
        self._said = ""

    def step(self, key: str, doing: str) -> None:
        with self.lock:
            started = self.running.get(key)
            self.running[key] = doing, started[1] if started else time.monotonic()
        if started is None:
            self._print((f"{'started':<11}", "cyan"), f" {key}")

    def ended(self, outcome: Outcome) -> None:
        with self.lock:
            self.running.pop(outcome.id, None)
            self.results[outcome.result] += 1
            self.cost_usd += outcome.cost_usd or 0
        kept = f" The work is kept on {outcome.branch}." if outcome.branch else ""
        result = (f"{outcome.result:<11}", _STYLES.get(outcome.result, "yellow"))
        self._print(result, f" {outcome.id}: {outcome.reason}{kept}")

    def waiting(self, reason: str) -> None:
        if reason != self._said:
            self._print((reason, "dim"))
        self._said = reason

    def status(self) -> str:
        with self.lock:
            now = time.monotonic()
            rows = [f"{key}  {doing}  {now - since:.0f} s" for key, (doing, since) in self.running.items()]
            total = f"{self.results['done']:,} done, {len(rows):,} running, ${self.cost_usd:,.2f}"
        return printable("\n".join([*rows, total]))

    def _print(self, *line: str | tuple[str, str]) -> None:
        self._said = ""
        print_lines([((time.strftime("%H:%M:%S "), "dim"), *line)], sys.stderr)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """On a terminal, what is running stays in view below the lines."""
    progress = Progress()
    if not sys.stderr.isatty():
        yield progress
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    with Live(
        console=Console(stderr=True), transient=True, get_renderable=lambda: Text(progress.status(), style="bold")
    ):
        yield progress


def _sent_back(summary: Summary) -> list[str]:
    return [each.id for each in summary.listing.packets if each.state in _SENT_BACK] if summary.listing else []


def summary_json(summary: Summary) -> dict[str, Any]:
    done = [each for each in summary.outcomes if each.result == "done"]
    return {
        "ended": summary.ended,
        "error": summary.error,
        "branch": summary.branch,
        "done": [each.id for each in done],
        "unverified": [each.id for each in done if not each.verified],
        "sent_back": _sent_back(summary),
        "attempts": sum(each.spent for each in summary.outcomes),
        "cost_usd": round(summary.cost_usd, 6),
        "paused": pause_json(summary.listing.paused if summary.listing else None),
        "outcomes": [vars(each) for each in summary.outcomes],
    }


def summary_lines(summary: Summary) -> Iterator[Line]:
    facts, listing = summary_json(summary), summary.listing
    left = [each for each in listing.packets if each.state is not State.DONE] if listing else []
    yield from entry_lines(sorted(left, key=lambda each: each.state not in _SENT_BACK)[:_LISTED])
    if len(left) > _LISTED:
        yield ((f"… and {len(left) - _LISTED:,} more. `predispatch queue list` shows them.", "dim"),)
    if listing and listing.paused:
        yield ((pause_text(listing.paused), "bold yellow"),)
    if summary.ended == "cost-cap":
        yield (("Stopped at the cap on cost.", "bold yellow"),)
    if summary.behind:
        yield (f"{summary.branch} lacks {counted(summary.behind, 'commit')} of yours, so no agent saw them.",)
    unverified = f" ({len(facts['unverified']):,} unverified)" if facts["unverified"] else ""
    silent = sum(each.spent and each.cost_usd is None for each in summary.outcomes)
    unknown = f" ({silent:,} reported no cost)" if silent else ""
    yield (
        (
            f"{len(facts['done']):,} done{unverified} on {summary.branch}, {len(facts['sent_back']):,} sent back. ",
            "bold",
        ),
        f"Spent {counted(facts['attempts'], 'attempt')} and ${summary.cost_usd:,.2f}{unknown}.",
    )
