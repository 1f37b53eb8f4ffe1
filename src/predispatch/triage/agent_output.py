"""The JSON that `claude -p` and `codex exec` print, reduced to how the run ended."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

_CLAUDE_EVENTS = {"system", "assistant", "user", "stream_event", "tool_progress", "rate_limit_event", "result"}
_CODEX_EVENTS = ("thread.", "turn.", "item.")
# Claude Code's own names for API errors, where they differ from the API's.
_CLAUDE_CODES = {"rate_limit": "rate_limit_error", "overloaded": "overloaded_error"}


@dataclass
class Ending:
    """`failed` is None for a plain log, and for a stream that was cut off before its last event."""

    failed: bool | None = None
    message: str = ""
    line: int | None = None
    # Whether `message` comes from the API or the agent's program. If not, it is the agent's account of its work.
    is_error: bool = False
    code: str = ""
    cost_usd: float | None = None
    # A usage limit that refused the run, and its reset in epoch seconds.
    rejected: bool = False
    resets_at: float | None = None
    # The output with each event blanked, so that lines keep their numbers.
    log: list[str] = field(default_factory=list)


def read_ending(text: str) -> Ending:
    ending = Ending(log=text.split("\n"))
    events = list(_events(ending.log))
    if not any(_is_event(event) for _, _, event in events):
        return ending
    for first, last, event in events:
        if _is_event(event) or event.get("type") == "error":
            ending.log[first:last] = [""] * (last - first)
            _take(ending, event, first + 1)
    # What is left of an event that was cut off quotes the task, as whole ones do.
    ending.log = ["" if line.startswith('{"type":') and not line.endswith("}") else line for line in ending.log]
    return ending


def _events(lines: list[str]) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each JSON object with the range of lines that it takes: one a line, in an array, or indented over several."""
    opened = None
    for index, line in enumerate(lines):
        if line in ("{", "["):
            opened = index
        elif line in ("}", "]") and opened is not None:
            yield from _objects("\n".join(lines[opened : index + 1]), opened, index + 1)
            opened = None
        elif line.startswith(("{", "[{")):
            yield from _objects(line, index, index + 1)


def _objects(text: str, first: int, last: int) -> Iterator[tuple[int, int, dict[str, Any]]]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return
    yield from (
        (first, last, each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    )


def _is_event(event: dict[str, Any]) -> bool:
    kind = event.get("type")
    return isinstance(kind, str) and (kind in _CLAUDE_EVENTS or kind.startswith(_CODEX_EVENTS))


def _take(ending: Ending, event: dict[str, Any], line: int) -> None:
    match event:
        case {"type": "result"}:
            _take_result(ending, event, line)
        case {"type": "rate_limit_event"}:
            info = event.get("rate_limit_info")
            info = info if isinstance(info, dict) else event
            ending.rejected = info.get("status") == "rejected" and not info.get("isUsingOverage")
            ending.resets_at = _number(info.get("resetsAt")) if ending.rejected else None
            ending.line = line if ending.rejected else ending.line
        case {"type": "assistant"} if event.get("error") or event.get("isApiErrorMessage"):
            code = _words(event.get("error"))
            ending.code = _CLAUDE_CODES.get(code, code)
            ending.message, ending.line, ending.is_error = _words(event.get("message")), line, True
        case {"type": "turn.failed"}:
            ending.failed = True
            ending.message, ending.line, ending.is_error = _words(event.get("error")) or ending.message, line, True
        case {"type": "error"} if not ending.failed:
            ending.message, ending.line, ending.is_error = _words(event), line, True
        case {"type": "assistant" | "item.completed" | "turn.completed"} if not ending.failed:
            # The run went on, so an earlier error was only a notice of a retry.
            ending.message, ending.is_error, ending.code = "", False, ""
            ending.failed = False if event["type"] == "turn.completed" else None
        case {"type": "turn.started"}:
            ending.failed = None


def _take_result(ending: Ending, event: dict[str, Any], line: int) -> None:
    subtype = _words(event.get("subtype")) or "success"
    ending.failed = bool(event.get("is_error")) or subtype != "success"
    ending.cost_usd = _number(event.get("total_cost_usd", event.get("cost_usd")))
    said = "\n".join(filter(None, [_words(event.get("result")), _words(event.get("errors") or event.get("error"))]))
    if subtype.startswith("error_max_"):
        # The run met a cap of its own, whatever it was saying at the time.
        ending.message, ending.is_error, ending.code, ending.rejected = subtype, False, "", False
    elif ending.failed:
        status = event.get("api_error_status")
        ending.code = f"{ending.code} API Error: {status}" if isinstance(status, int) else ending.code
        ending.message, ending.is_error = said or ending.message or subtype, True
    else:
        ending.message, ending.is_error, ending.code, ending.rejected = said, said.startswith("API Error"), "", False
        ending.failed = ending.is_error
    ending.line = line


def _words(value: object, depth: int = 0) -> str:
    """The text and the codes in a field, whatever its shape."""
    if isinstance(value, str):
        return value
    if depth > 4 or not isinstance(value, list | dict):
        return ""
    if isinstance(value, list):
        return "\n".join(filter(None, (_words(each, depth + 1) for each in value)))
    parts = [value.get(key) for key in ("message", "content", "text", "error", "code")]
    info = value.get("codex_error_info") or value.get("codexErrorInfo")
    parts.append(json.dumps(info) if info else None)
    parts.append(value.get("type") if str(value.get("type")).count("_") else None)
    return " ".join(filter(None, (_words(part, depth + 1) for part in parts)))


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and 0 <= value < 1e15 else None
