"""The Claude Code hook that assesses a plan as plan mode ends.

It only ever denies or stays out of the way: to answer `allow` would be to approve the plan in the user's place.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from predispatch.assess.api import Report, assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.shelf import STDIN
from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_BYTES
from predispatch.core.ruling import Ruling
from predispatch.core.text import clip, counted, decode, printable
from predispatch.integrations.rounds import Rounds
from predispatch.report.findings import distinct_rulings, findings, message
from predispatch.report.text import counts_text

TOOL = "ExitPlanMode"
# Claude Code caps a hook's strings at 10,000 characters.
_REPLY_CHARACTERS = 8_500
_RULING_CHARACTERS = 1_200

Reply = dict[str, Any]


def answer(payload: bytes, *, repo: str | None = None, rounds: int = 3, options: Options | None = None) -> Reply:
    event = _event(payload)
    name = event.get("hook_event_name") or "PreToolUse"
    if event.get("tool_name", TOOL) != TOOL:
        return {}
    if name not in ("PreToolUse", "PermissionRequest"):
        raise InputError(f"it is set up for {name}, which cannot send a plan back. Use PreToolUse.")
    folder = Path(str(event.get("cwd") or "."))
    plan = _plan(event.get("tool_input"), folder)
    with Assessor.open(repo or folder, options) as assessor:
        # As standard input, so that other projects' plans in the same folder are not taken for its series.
        report = assess_selection(assessor, assessor.targets.select(["-"], plan))
        count = Rounds(assessor.repository.git_dir, str(event.get("session_id", "")), rounds)
    if report.errors:
        raise InputError(str(report.errors[0]).replace(STDIN, "the plan"))
    blocking = [ruling for _, ruling in findings(report.assessments) if ruling.blocking]
    if not blocking:
        count.clear()
        return _told(f"nothing blocks this plan. Claims: {_counts(report)}.")
    number = count.take({each.id for each in blocking})
    if number is None:
        left = _listed([f"- line {each.line}: {clip(each.reason, 300)}" for each in blocking], "\n")
        return _told(f"the plan still has {counted(len(blocking), 'blocking ruling')}. It is yours to judge:\n{left}")
    notice = _told(f"sent the plan back with {counted(len(blocking), 'blocking ruling')}, round {number} of {rounds}.")
    return {"hookSpecificOutput": _denial(name, _feedback(blocking)), **notice}


def _event(payload: bytes) -> dict[str, Any]:
    try:
        event = json.loads(decode(payload, "standard input"))
    except json.JSONDecodeError as error:
        raise InputError(f"standard input is not the JSON of a hook event: {error.msg}") from None
    if not isinstance(event, dict):
        raise InputError("standard input is not the JSON of a hook event")
    return event


def _plan(tool_input: object, folder: Path) -> bytes:
    given = tool_input if isinstance(tool_input, Mapping) else {}
    text, path = given.get("plan"), given.get("planFilePath")
    if isinstance(text, str) and text.strip():
        return text.encode(errors="replace")
    if not isinstance(path, str) or not path:
        raise InputError("the event holds no plan, as text or as a path")
    file = folder / Path(path).expanduser()
    if not file.is_file():
        raise InputError("no such file", path)
    with file.open("rb") as stream:
        return stream.read(PLAN_BYTES + 1)


def _counts(report: Report) -> str:
    return counts_text(ruling for _, ruling in distinct_rulings(report.assessments))


def _feedback(blocking: list[Ruling]) -> str:
    entries = [
        clip(f"Line {each.line} [{each.rule}]: {clip(each.quote)}\n{message(each)}", _RULING_CHARACTERS)
        for each in blocking
    ]
    listing = _listed(entries, "\n\n").replace(f"{STDIN}:", "the plan, line ")
    return printable(
        f"predispatch checked this plan against the repository, and these claims block it.\n\n{listing}\n\n"
        f"Look at the evidence, correct the plan, and call {TOOL} again. If a file or a name is meant to be new, "
        "say in the plan that it creates it."
    )


def _listed(entries: list[str], between: str) -> str:
    shown: list[str] = []
    room = _REPLY_CHARACTERS
    for entry in map(printable, entries):
        room -= len(entry) + len(between)
        if room < 0:
            return between.join((*shown, f"And {len(entries) - len(shown):,} more."))
        shown.append(entry)
    return between.join(shown)


def _denial(event: str, reason: str) -> Reply:
    if event == "PermissionRequest":
        return {"hookEventName": event, "decision": {"behavior": "deny", "message": reason}}
    return {"hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": reason}


def _told(text: str) -> Reply:
    return {"systemMessage": printable(f"predispatch: {text}")}
