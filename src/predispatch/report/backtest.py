"""A backtest, for people."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from predispatch.assess.verdict import NOTHING_CHECKED
from predispatch.backtest.labelled import Result, Scored, recall
from predispatch.backtest.past import Finding
from predispatch.backtest.replay import Replay
from predispatch.backtest.revision import Repair, SentBack
from predispatch.core.text import clip, counted
from predispatch.report.styled import Line, Piece

# Past this many of a sort, the rest are only counted, unless all are asked for.
_LISTED = 20


def show_progress(done: int, total: int) -> None:
    """On standard error: one line that counts up on a terminal, and a line for each tenth in a log."""
    count = f"{done:,} of {total:,} versions of plans"
    if sys.stderr.isatty():
        print(f"\r{count}" if done < total else "\r\x1b[K", end="", file=sys.stderr, flush=True)
    elif done * 10 // total > (done - 1) * 10 // total:
        print(count, file=sys.stderr, flush=True)


def replay_lines(replay: Replay, *, verbose: bool = False) -> Iterator[Line]:
    named = [each for each in replay.cases if each.same_defect]
    others: dict[tuple[str, str], list[Repair]] = {}
    for each in replay.cases:
        if not each.same_defect:
            others.setdefault((each.commit, each.packet if verbose else each.source), []).append(each)
    yield from _section("Repairs whose defect was named", [_repair(each) for each in named], verbose=True)
    yield from _section("Other repairs", [_repairs(each) for each in others.values()], verbose)
    unchecked = [each for each in replay.sent_back if all(one.rule == NOTHING_CHECKED for one in each.rulings)]
    sent_back = [_sent_back(each) for each in replay.sent_back if verbose or each not in unchecked]
    yield from _section("Never repaired, and would have been sent back", sent_back, verbose)
    stopped = sum(any(one.blocking for one in each.named) for each in named)
    commits = counted(len({each.commit for each in replay.cases}), "commit")
    yield (
        (f"{counted(len(replay.cases), 'repair')} in {commits}. ", "bold"),
        f"The defect was named in {len(named):,}, by a ruling that blocks in {stopped:,}.",
    )
    why = f", {len(unchecked):,} of them because nothing in the plan could be checked" if unchecked else ""
    packets = counted(replay.packets, "packet")
    yield (f"Of {packets} as they were left, {len(replay.sent_back):,} would have been sent back{why}.",)


def _repair(repair: Repair) -> list[Line]:
    verdicts = (f"{repair.before:<6} -> {repair.after:<6}", "bold green" if repair.same_defect else "")
    return [(verdicts, f"  {repair.packet}  ", _commit(repair)), *_found(repair.named)]


def _repairs(repairs: Sequence[Repair]) -> list[Line]:
    """One commit's repairs to one plan. A rewrite touches dozens of tasks, and gets one line."""
    first = repairs[0]
    if len(repairs) == 1:
        return _repair(first)
    return [(f"{counted(len(repairs), 'task'):<16}  {first.source}  ", _commit(first))]


def _commit(repair: Repair) -> Piece:
    return f"{repair.commit[:10]} {clip(repair.message, 60)}", "dim"


def _sent_back(packet: SentBack) -> list[Line]:
    head = ((f"{packet.verdict:<6}", "bold red"), f"  {packet.packet}  ", (packet.commit[:10], "dim"))
    return [head, *_found(packet.rulings[:3])]


def results_lines(results: Sequence[Result], *, verbose: bool = False) -> Iterator[Line]:
    scored = [(result, each) for result in results for each in result.defects if each.defect.mechanical or verbose]
    yield from _section("Missed", [_defect(*pair) for pair in scored if not pair[1].caught], verbose=True)
    warned = [_defect(*pair) for pair in scored if pair[1].caught and not pair[1].blocked]
    yield from _section("Caught, but not blocked", warned, verbose=True)
    noisy = [each for each in results if each.unlabelled]
    yield from _section(
        "Findings on clean plans", [_unlabelled(each) for each in noisy if each.row.clean], verbose=True
    )
    further = [_unlabelled(each) for each in noisy if verbose and not each.row.clean]
    yield from _section("Further findings on defective plans", further, verbose)
    yield from recall_lines(results)


def recall_lines(results: Sequence[Result]) -> Iterator[Line]:
    yield ((f"{'kind':<12}{'defects':>8}{'caught':>13}{'blocked':>13}", "bold"),)
    for kind, row in recall(results).items():
        shares = "".join(f"{count:>8}{count / max(row.defects, 1):>5.0%}" for count in (row.caught, row.blocked))
        yield (f"{kind:<12}{row.defects:>8}{shares}",)
    beyond, clean = recall(results, mechanical=False)["all"], [each for each in results if each.row.clean]
    if beyond.defects:
        yield (
            f"Of {counted(beyond.defects, 'further defect')} that rules alone cannot decide, {beyond.caught} caught.",
        )
    blocked = sum(each.false_alarm for each in clean)
    warned = sum(bool(each.unlabelled) for each in clean) - blocked
    yield ((f"Clean plans blocked: {blocked} of {len(clean)}. ", "bold"), f"With a warning only: {warned}.")
    claims, unknown = sum(each.claims for each in results), sum(each.unverifiable for each in results)
    yield (f"{counted(claims, 'claim')}, {unknown / max(claims, 1):.0%} of them unverifiable.",)


def _defect(result: Result, scored: Scored) -> list[Line]:
    defect = scored.defect
    head = (f"{result.row.name}:{defect.line}  {defect.kind}  ", (defect.token, "bold"))
    return [head, *([(("    " + defect.truth, "dim"),)] if defect.truth else []), *_found(scored.rulings[:2])]


def _unlabelled(result: Result) -> list[Line]:
    return [(f"{result.row.name}  {result.row.plan}",), *_found(result.unlabelled)]


def _found(findings: Iterable[Finding]) -> Iterator[Line]:
    for each in findings:
        word, style = ("error", "red") if each.blocking else ("warning", "yellow")
        yield (f"    line {each.line}: ", (f"{word}[{each.rule}]", style), f": {each.reason}")


def _section(title: str, entries: list[list[Line]], verbose: bool) -> Iterator[Line]:
    if not entries:
        return
    yield ((title, "bold underline"),)
    for entry in entries if verbose else entries[-_LISTED:]:
        yield from entry
    if len(entries) > _LISTED and not verbose:
        yield ((f"… and {len(entries) - _LISTED:,} earlier. --verbose lists them.", "dim"),)
    yield ()


def regression_lines(regressions: Sequence[str]) -> Iterator[Line]:
    for each in regressions:
        yield (("regression", "bold red"), f": {each}")
    yield (f"{counted(len(regressions), 'regression')} since the saved run.",)
