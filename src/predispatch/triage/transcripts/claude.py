"""Claude Code's transcripts, and the stream that `claude -p` prints."""

from predispatch.core.patterns import lazy
from predispatch.triage.transcripts.events import Call, Event, FailedTurn, Record, Result, string, text_of

# `progress` repeats what a subagent's own file holds.
_BOOKKEEPING = frozenset(
    {"summary", "system", "progress", "file-history-snapshot", "queue-operation", "pr-link", "attachment", "result"}
    | {"custom-title", "ai-title", "last-prompt", "permission-mode", "agent-name", "stream_event", "rate_limit_event"}
)
_TARGETS = ("file_path", "notebook_path", "command", "path", "pattern", "url", "query", "description")
_EDITORS = ("Edit", "MultiEdit", "NotebookEdit")
_UNFLAGGED_ERROR = lazy(r"\s*<tool_use_error>|Exit code [1-9]\d{0,2}(?:\n|$)")


def read(record: Record) -> list[Event] | None:
    """None for a record of another kind."""
    kind = string(record.get("type"))
    message = record.get("message")
    if kind not in ("user", "assistant") or not isinstance(message, dict):
        return [] if kind in _BOOKKEEPING else None
    content, identity = message.get("content"), string(record.get("uuid"))
    if record.get("isApiErrorMessage"):
        return [FailedTurn(text_of(content), identity)]
    events: list[Event] = []
    for block in content if isinstance(content, list) else ():
        if isinstance(block, dict) and block.get("type") == "tool_use":
            events.append(_call(block))
        elif isinstance(block, dict) and block.get("type") == "tool_result":
            events.append(Result(string(block.get("tool_use_id")), _error(block), identity))
    return events


def _call(block: Record) -> Call:
    tool, given = string(block.get("name")), block.get("input")
    target = ""
    for key in _TARGETS:
        if isinstance(given, dict) and key in given:
            target = string(given[key])
            break
    writes, edits = (target,) if tool == "Write" else (), (target,) if tool in _EDITORS else ()
    return Call(string(block.get("id")), tool, target, writes, edits)


def _error(block: Record) -> str | None:
    flag = block.get("is_error")
    if flag is False:
        return None
    text = text_of(block.get("content"))
    return text if flag or _UNFLAGGED_ERROR.match(text) else None
