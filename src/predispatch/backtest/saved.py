"""A run as JSON, and what has got worse since a saved one."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from predispatch.backtest.labelled import Result, recall
from predispatch.backtest.replay import Replay
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.text import decode
from predispatch.core.validate import validate
from predispatch.packet.json_records import parse_json

VERSION = 1
Document = dict[str, Any]


@frozen
class _Defect:
    token: str
    line: int
    caught: bool
    blocked: bool


@frozen
class _Case:
    packet: str
    before: str | None
    after: str | None
    same_defect: bool
    commit: str = ""
    source: str = ""
    defects: tuple[_Defect, ...] = ()
    false_alarm: bool = False


@frozen
class Saved:
    """What a comparison needs of a run."""

    schema: Literal[1]
    mode: Literal["history", "manifest"]
    cases: tuple[_Case, ...]


def replay_json(replay: Replay) -> Document:
    return {"schema": VERSION, "mode": "history", **asdict(replay)}


def results_json(results: Sequence[Result]) -> Document:
    clean = [each for each in results if each.row.clean]
    return {
        "schema": VERSION,
        "mode": "manifest",
        "cases": [_case_json(each) for each in results],
        "recall": {kind: asdict(each) for kind, each in recall(results).items()},
        "recall_beyond_rules": {kind: asdict(each) for kind, each in recall(results, mechanical=False).items()},
        "clean": {
            "plans": len(clean),
            "blocked": sum(each.false_alarm for each in clean),
            "warned": sum(bool(each.unlabelled) and not each.false_alarm for each in clean),
        },
        "errors": [f"{each.row.name}: {each.error}" for each in results if each.error],
    }


def _case_json(result: Result) -> Document:
    return {
        "packet": result.row.name,
        "source": result.row.plan,
        "commit": result.row.plan_commit,
        "tree": result.row.tree_commit,
        "before": result.before,
        "after": result.after,
        "same_defect": any(each.caught for each in result.defects),
        "false_alarm": result.false_alarm,
        "defects": [
            asdict(each.defect) | {key: value for key, value in asdict(each).items() if key != "defect"}
            for each in result.defects
        ],
        "unlabelled": [asdict(each) for each in result.unlabelled],
    }


def read_saved(path: Path, mode: str) -> Saved:
    try:
        data = parse_json(decode(path.read_bytes(), str(path)), str(path))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", str(path)) from None
    try:
        saved = validate(Saved, data, str(path))
    except InputError as error:
        raise InputError(f"this is not a saved backtest: {error.message}", str(path)) from None
    if saved.mode != mode:
        raise InputError(
            f"this is a backtest of a {saved.mode}, so it cannot be compared with one of a {mode}", str(path)
        )
    return saved


def regressions(saved: Saved, run: Document) -> list[str]:
    now: dict[tuple[str, str, str], list[_Case]] = {}
    for case in validate(Saved, run, "this run").cases:
        # A dropped task and a renumbered one can have the same id in one commit.
        now.setdefault((case.packet, case.source, case.commit), []).append(case)
    alike = ((case, now.get((case.packet, case.source, case.commit))) for case in saved.cases)
    pairs = [(case, same.pop(0) if same else None) for case, same in alike]
    return [f"{old.packet} at {old.commit[:10]}: {what}" for old, new in pairs for what in _worse(old, new)]


def _worse(old: _Case, new: _Case | None) -> Iterator[str]:
    if new is None:
        yield from ["its defect was named, and this run lacks the case"] if old.same_defect else []
        return
    defects = {(each.token, each.line): each for each in new.defects}
    for was in old.defects:
        now = defects.get((was.token, was.line), was)
        if was.caught > now.caught or was.blocked > now.blocked:
            yield f"`{was.token}` on line {was.line} " + ("no longer blocks" if now.caught else "is no longer caught")
    if not old.defects and old.same_defect and not new.same_defect:
        yield "the repaired defect is no longer named"
    elif not old.defects and old.same_defect and old.before != "ready" == new.before:
        yield "the repaired defect no longer blocks"
    if old.after == "ready" and new.after != "ready":
        yield "the repaired version no longer passes"
    if new.false_alarm and not old.false_alarm:
        yield "this clean plan is now blocked"
