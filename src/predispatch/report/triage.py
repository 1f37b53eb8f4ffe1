"""Attempts side by side, and the decision on them."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import zip_longest

from predispatch.core.records import frozen
from predispatch.core.text import clip, printable
from predispatch.triage.attempt import Attempt
from predispatch.triage.decide import Decision
from predispatch.triage.missing import Mention

_DIFFERENT_LINES = 6
_LABEL_WIDTH = 13
_NARROWEST_COLUMN = 32


@frozen
class Triage:
    files: Sequence[str]
    attempts: Sequence[Attempt]
    decision: Decision
    missing: Sequence[str]
    packet: str | None = None
    mentions: Sequence[Mention] = ()


def to_json(triage: Triage) -> dict[str, object]:
    attempts = [
        {
            "file": file,
            "class": attempt.kind.value,
            "fingerprint": attempt.fingerprint,
            "line": attempt.line,
            "excerpt": attempt.excerpt,
            "sign": attempt.sign,
            "reset_at": _iso(attempt.reset_at),
            "reset_text": attempt.reset_text,
            "cost_usd": attempt.cost_usd,
            "differs": differs[:_DIFFERENT_LINES],
        }
        for file, attempt, differs in zip(triage.files, triage.attempts, _differences(triage.attempts), strict=True)
    ]
    return {
        "schema": 1,
        "attempts": attempts,
        "decision": triage.decision.action.value,
        "reason": triage.decision.reason,
        "until": _iso(triage.decision.until),
        "spent": triage.decision.spent,
        "missing": list(triage.missing),
        "mentions": [{"file": triage.packet, **asdict(mention)} for mention in triage.mentions],
    }


def to_text(triage: Triage, width: int = 120) -> str:
    numbered = zip(triage.files, triage.attempts, _differences(triage.attempts), strict=True)
    columns = [_column(number, *each) for number, each in enumerate(numbered, 1)]
    abreast = max(1, (width - _LABEL_WIDTH) // _NARROWEST_COLUMN)
    blocks = [_table(columns[start : start + abreast], width) for start in range(0, len(columns), abreast)]
    decision = triage.decision
    until = f" until {_local(decision.until)}" if decision.until else ""
    blocks.append(f"{decision.action.value}{until}: {decision.reason}")
    if triage.missing or triage.packet:
        blocks.append(_missing(triage))
    return "\n\n".join(blocks)


def _differences(attempts: Sequence[Attempt]) -> list[list[str]]:
    """For each attempt, its lines that not all attempts of its class have."""
    shared: dict[str, set[str]] = {}
    for attempt in attempts:
        shared.setdefault(attempt.kind, set(attempt.essence)).intersection_update(attempt.essence)
    return [[clip(line) for line in attempt.essence if line not in shared[attempt.kind]] for attempt in attempts]


def _column(number: int, file: str, attempt: Attempt, differs: list[str]) -> dict[str, list[str]]:
    more = len(differs) - _DIFFERENT_LINES
    reset = f"{_local(attempt.reset_at)} ({attempt.reset_text})" if attempt.reset_at else attempt.reset_text
    return {
        "attempt": [f"{number}: {file}"],
        "class": [attempt.kind.value],
        "decided by": [f"line {attempt.line}: {attempt.excerpt}" if attempt.line else attempt.excerpt or "no output"],
        "resets": [reset] if reset else [],
        "cost": [f"${attempt.cost_usd:.2f}"] if attempt.cost_usd is not None else [],
        "fingerprint": [attempt.fingerprint],
        "differs": differs[:_DIFFERENT_LINES] + ([f"and {more:,} more"] if more > 0 else []),
    }


def _table(columns: list[dict[str, list[str]]], width: int) -> str:
    each = max(_NARROWEST_COLUMN, (width - _LABEL_WIDTH) // len(columns))
    rows = []
    for label in columns[0]:
        cells = [
            [
                part
                for text in column[label]
                for part in textwrap.wrap(printable(text), each - 2, subsequent_indent="  ")
            ]
            for column in columns
        ]
        for index, parts in enumerate(zip_longest(*cells, fillvalue="")):
            rows.append(("" if index else label).ljust(_LABEL_WIDTH) + "".join(part.ljust(each) for part in parts))
    return "\n".join(row.rstrip() for row in rows)


def _missing(triage: Triage) -> str:
    if not triage.missing:
        return f"The failures name no missing file, key or name to look for in {triage.packet}."
    lines = [f"Missing: {', '.join(triage.missing)}"]
    lines += dict.fromkeys(f"  {triage.packet}:{mention.line}: {mention.text}" for mention in triage.mentions)
    if triage.packet and not triage.mentions:
        lines.append(f"  No line of {triage.packet} mentions that.")
    return "\n".join(lines)


def _iso(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="seconds") if moment else None


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"
