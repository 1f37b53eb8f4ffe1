"""What a packet promises to do to the tree."""

from enum import StrEnum

from predispatch.core.records import frozen


class Action(StrEnum):
    CREATE = "create"
    EDIT = "edit"
    # "Test: `path`" or "implement X in `path`": an edit if the file is there, and otherwise a new file.
    WRITE = "write"
    DELETE = "delete"
    MOVE = "move"


class Role(StrEnum):
    """What a code block is shown for."""

    NEW = "new"  # code that the worker is to write
    OLD = "old"  # code said to be there now
    EXAMPLE = "example"  # an illustration, expected output, or code from elsewhere


@frozen
class Snippet:
    """A code block. A diff gives two, its old and its new side, each padded so that lines keep their numbers."""

    text: str
    language: str  # the fence's first word in lower case, or ""
    source: str  # the plan that holds it
    line: int  # of the first line of `text`
    role: Role = Role.NEW
    path: str | None = None  # the file that it belongs in, where that can be told
    lead: str = ""  # the prose that introduces it


@frozen
class Change:
    action: Action
    path: str  # for a move, where it ends up
    packet: str  # the key of the packet that promises it
    source: str
    line: int
    quote: str = ""
    origin: str | None = None  # for a move, where it starts
    folder: bool = False
    # Named in a list of files or after a clear verb, rather than inferred from loose prose.
    certain: bool = True
    # The new code shown for this file. It may be only a part of the change.
    snippets: tuple[Snippet, ...] = ()
