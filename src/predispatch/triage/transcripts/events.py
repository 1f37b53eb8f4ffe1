"""What a transcript holds, whichever agent wrote it."""

from typing import Any, NamedTuple

Record = dict[str, Any]


class Call(NamedTuple):
    id: str
    tool: str
    # The file, command or pattern that the call is about. Not masked yet.
    target: str
    # The files that it writes whole, and those that it edits.
    writes: tuple[str, ...] = ()
    edits: tuple[str, ...] = ()


class Result(NamedTuple):
    id: str
    # The text of a failure. None for a success.
    error: str | None
    # What the copies of this record share, if anything.
    identity: str = ""


class FailedTurn(NamedTuple):
    """An error from the API that ended a turn."""

    message: str
    identity: str = ""


Event = Call | Result | FailedTurn


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def text_of(content: object) -> str:
    """Content is a string, or a list of blocks."""
    if isinstance(content, list):
        return "\n".join(string(block.get("text") if isinstance(block, dict) else block) for block in content)
    return string(content)
