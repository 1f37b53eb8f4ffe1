"""Codex rollouts, and the stream that `codex exec --json` prints."""

import json
import re

from predispatch.core.patterns import lazy
from predispatch.triage.transcripts.events import Call, Event, FailedTurn, Record, Result, string, text_of

_ROLLOUT = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_PATCHED = lazy(r"^\*\*\* (Add|Update|Delete) File: (.+)", re.MULTILINE)
_EXIT_CODE = lazy(r"^(?:Exit code:?|Process exited with code) (-?\d+)", re.MULTILINE)
# A call that never ran has no exit code, and nothing but its first words marks it as failed.
_REFUSAL = lazy(
    r"(?:apply_patch|exec_command|write_stdin|tool call|shell)(?: \w+)? (?:failed|error)"
    r"|(?:exec command|patch) rejected"
    r"|failed (?:to parse function arguments|in sandbox)|execution error|unsupported (?:custom tool )?call"
    r"|(?:Wall time: .{0,30}\n)?aborted(?: by user|$)|command timed out|invalid patch|err: "
)


def read(record: Record) -> list[Event] | None:
    """None for a record of another kind."""
    kind, payload = string(record.get("type")), record.get("payload")
    if kind in _ROLLOUT and isinstance(payload, dict):
        return _rollout(payload, string(record.get("timestamp")))
    if kind == "item.completed" and isinstance(record.get("item"), dict):
        return _item(record["item"])
    if kind == "turn.failed":
        return [FailedTurn(json.dumps(record.get("error")))]
    return [] if kind.startswith(("thread.", "turn.", "item.")) else None


def _rollout(payload: Record, timestamp: str) -> list[Event]:
    call_id = string(payload.get("call_id"))
    match payload.get("type"):
        case "function_call" | "custom_tool_call" | "local_shell_call":
            given = payload.get("arguments") or payload.get("input") or payload.get("action")
            return [_call(call_id, string(payload.get("name")) or "shell", given)]
        case "function_call_output" | "custom_tool_call_output" | "local_shell_call_output":
            return [Result(call_id, _error(payload.get("output")), timestamp)]
        case "task_complete" if payload.get("error"):
            return [FailedTurn(json.dumps(payload["error"]), timestamp)]
    return []


def _item(item: Record) -> list[Event]:
    id, failed = string(item.get("id")), item.get("status") in ("failed", "declined") or bool(item.get("exit_code"))
    match item.get("type"):
        case "command_execution":
            error = f"Exit code {item.get('exit_code')}\n{string(item.get('aggregated_output'))}"
            return [_call(id, "shell", item), Result(id, error if failed else None)]
        case "mcp_tool_call":
            tool = f"mcp__{item.get('server')}__{item.get('tool')}"
            return [Call(id, tool, ""), Result(id, json.dumps(item.get("error")) if failed else None)]
        case "file_change" if isinstance(item.get("changes"), list):
            changes = [
                (each.get("kind"), string(each.get("path"))) for each in item["changes"] if isinstance(each, dict)
            ]
            return [_patch(id, "apply_patch", changes), Result(id, "The patch failed." if failed else None)]
    return []


def _call(id: str, tool: str, given: object) -> Call:
    given = _parsed(given)
    if isinstance(given, dict):
        given = next((given[key] for key in ("command", "cmd", "input", "path") if key in given), "")
    if isinstance(given, list):
        given = given[2] if len(given) == 3 and given[1] in ("-lc", "-c") else " ".join(map(str, given))
    changes = [(verb.lower(), path.strip()) for verb, path in _PATCHED.findall(string(given))]
    return _patch(id, tool, changes) if changes else Call(id, tool, string(given))


def _patch(id: str, tool: str, changes: list[tuple[object, str]] | list[tuple[str, str]]) -> Call:
    writes = tuple(path for verb, path in changes if verb == "add")
    edits = tuple(path for verb, path in changes if verb != "add")
    return Call(id, tool, " ".join(writes + edits), writes, edits)


def _error(output: object) -> str | None:
    match _parsed(output):
        case {"metadata": {"exit_code": int(code)}, **rest}:
            return f"Exit code {code}\n{string(rest.get('output'))}" if code else None
        case {"success": False, **rest} if isinstance(output, dict):
            return text_of(rest.get("content"))
    text = text_of(output.get("content") if isinstance(output, dict) else output)
    # The code counts only in the header: what follows is whatever the command printed.
    header, mark, printed = text.partition("\nOutput:")
    stated = _EXIT_CODE.search(header[:400]) if mark else _EXIT_CODE.match(text)
    if stated:
        return (
            f"Exit code {stated[1]}\n{(printed if mark else text[stated.end() :]).strip()}"
            if int(stated[1][:9])
            else None
        )
    return text if _REFUSAL.match(text) else None


def _parsed(value: object) -> object:
    """Arguments and outputs are often JSON inside a string."""
    if isinstance(value, str) and value.startswith("{"):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value
