"""Tool errors as a chart, a list and JSON."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import asdict

from predispatch.core.text import clip, counted
from predispatch.triage.tool_errors.advice import ADVICE, CHECKED
from predispatch.triage.tool_errors.categories import UNCATEGORISED
from predispatch.triage.tool_errors.chains import KINDS
from predispatch.triage.tool_errors.records import Step, ToolError
from predispatch.triage.tool_errors.scan import Totals
from predispatch.triage.tool_errors.scores import Score, overall

_BAR_WIDTH = 40
_CHAINS_SHOWN = 3
_SKIPPED = {
    "broken_lines": ("broken line", ""),
    "bad_bytes": ("line's bad bytes", "lines' bad bytes"),
    "unknown_records": ("unknown record", ""),
    "copies": ("copy of an error", "copies of errors"),
    "other_files": ("file that is no transcript", "files that are no transcripts"),
}


def error_json(error: ToolError) -> dict[str, object]:
    return {
        "file": error.file,
        "line": error.line,
        "tool": error.tool,
        "category": error.category,
        "excerpt": error.excerpt,
        "preventable": error.preventable,
        "call": _step_json(error.call) if error.call else None,
        "before": [_step_json(step) for step in error.before],
        "after": [_step_json(step) for step in error.after],
    }


def totals_json(totals: Totals, only: Collection[str] = ()) -> dict[str, object]:
    """`only` narrows the categories and chains. Coverage is always that of all errors."""
    return {
        "transcripts": totals.transcripts,
        "total": totals.categories.total(),
        "coverage": totals.coverage,
        "categories": [
            {"category": name, "count": count, "preventable": totals.preventable[name], "advice": ADVICE.get(name)}
            for name, count in _counts(totals, only)
        ],
        "chains": [asdict(chain) for chain in totals.chains if not only or chain.category in only],
        "failed_turns": dict(totals.failed_turns),
        "skipped": {key: totals.skipped[key] for key in _SKIPPED},
    }


def scores_json(scores: Mapping[str, Score]) -> dict[str, object]:
    def row(score: Score) -> dict[str, object]:
        return {"precision": score.precision, "recall": score.recall, "f1": score.f1, "labelled": score.labelled}

    return {**row(overall(scores.values())), "categories": {name: row(score) for name, score in scores.items()}}


def error_text(error: ToolError) -> str:
    lines = [f"{error.file}:{error.line}: {error.category} ({error.tool}): {error.excerpt}"]
    for mark, steps in ((" ", error.before), (">", [error.call] if error.call else []), (" ", error.after)):
        for step in steps:
            outcome = {True: "failed", False: "ok", None: ""}[step.failed]
            lines.append(f"  {mark} {step.line:>6}  {outcome:<6}  {step.tool} {clip(step.target, 100)}".rstrip())
    return "\n".join(lines)


def totals_text(totals: Totals, only: Collection[str] = (), bar: str = "█") -> str:
    total = totals.categories.total()
    head = f"{counted(total, 'tool error')} in {counted(totals.transcripts, 'transcript')}."
    if totals.coverage is not None:
        head += f" Coverage: {totals.coverage:.1%} have a category."
    counts = _counts(totals, only)
    blocks = [head, _chart(counts, total, bar), _advice(counts), _preventable(totals, counts), _chains(totals, only)]
    if totals.failed_turns:
        classes = ", ".join(f"{count:,} {kind}" for kind, count in totals.failed_turns.most_common())
        blocks.append(f"Turns that an API error ended: {classes}.")
    if skipped := [counted(totals.skipped[key], *nouns) for key, nouns in _SKIPPED.items() if totals.skipped[key]]:
        blocks.append(f"Skipped: {', '.join(skipped)}.")
    return "\n\n".join(filter(None, blocks))


def scores_text(scores: Mapping[str, Score]) -> str:
    rows = [*scores.items(), ("all", overall(scores.values()))]
    width = max(len(name) for name, _ in rows)
    lines = [f"{'':<{width}}  precision  recall     F1  labelled"]
    for name, score in rows:
        lines.append(
            f"{name:<{width}}  {score.precision:9.3f}  {score.recall:6.3f}  {score.f1:5.3f}  {score.labelled:8,}"
        )
    return "\n".join(lines)


def _step_json(step: Step) -> dict[str, object]:
    return {"line": step.line, "tool": step.tool, "target": step.target, "failed": step.failed}


def _counts(totals: Totals, only: Collection[str]) -> list[tuple[str, int]]:
    counts = [(name, count) for name, count in totals.categories.items() if not only or name in only]
    return sorted(counts, key=lambda row: (row[0] == UNCATEGORISED, -row[1], row[0]))


def _chart(counts: list[tuple[str, int]], total: int, bar: str) -> str:
    width, most = max((len(name) for name, _ in counts), default=0), max((count for _, count in counts), default=1)
    return "\n".join(
        f"  {name:<{width}} {count:>6,} {count / total:6.1%}  {bar * max(1, round(_BAR_WIDTH * count / most))}"
        for name, count in counts
    )


def _advice(counts: list[tuple[str, int]]) -> str:
    return _section("To recover or prevent", [f"{name}: {ADVICE[name]}" for name, _ in counts if name in ADVICE])


def _preventable(totals: Totals, counts: list[tuple[str, int]]) -> str:
    rows = [(name, totals.preventable[name], count) for name, count in counts if totals.preventable[name]]
    most = sum(preventable for _, preventable, _ in rows)
    lines = [f"{name}: {preventable:,} of {count:,}. It checks {CHECKED[name]}." for name, preventable, count in rows]
    return _section(f"An assessment could have prevented up to {most:,}, where the packet stated the fact", lines)


def _chains(totals: Totals, only: Collection[str]) -> str:
    kinds = Counter[str]()
    for (kind, category), count in totals.chain_counts.items():
        kinds[kind] += count if not only or category in only else 0
    lines = []
    for kind, count in (+kinds).most_common():
        lines.append(f"{KINDS[kind]}: {count:,}")
        chains = [chain for chain in totals.chains if chain.kind == kind and (not only or chain.category in only)]
        for chain in chains[:_CHAINS_SHOWN]:
            lines.append(f"  {chain.file}:{','.join(map(str, chain.lines))}  {clip(chain.subject, 100)}")
    return _section("Chains", lines)


def _section(title: str, lines: list[str]) -> str:
    return "\n  ".join([f"{title}:", *lines]) if lines else ""
