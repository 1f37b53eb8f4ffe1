"""The model's tools. They only read, only what is in sight, and all that they ask goes into a footprint."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Excerpt, Question
from predispatch.core.text import clip, composed
from predispatch.ground.footprint import record, recording, unrecorded
from predispatch.model.facts import look_up, profile
from predispatch.model.sight import OWN_FOLDER, Sight, clean_path

_ENTRIES = 300
_LINES = 400
_HITS = 60
_WIDTH = 400
_CHARACTERS = 40_000


def list_folder(sight: Sight, path: str = "") -> str:
    """List the files and folders directly inside a folder. The root is "". Names of folders end in a slash."""
    path = clean_path(path)
    sight.require(path)
    if not sight.ground.is_folder(path):
        raise OutOfReach(f"`{path}` is not a folder")
    record("listing", path)
    with unrecorded():
        names = sight.ground.children(path)
    shown = [name for name in names[:_ENTRIES] if not sight.hidden(clean_path(f"./{path}/{name}"))]
    return "\n".join(shown + [f"… and {len(names) - _ENTRIES} more"] * (len(names) > _ENTRIES))


def read_file(sight: Sight, path: str, first_line: int = 1) -> str:
    """Read up to 400 numbered lines of a text file, from `first_line`. The path is from the repository's root."""
    lines, first = sight.lines(clean_path(path)), max(first_line, 1)
    shown, size = [], 0
    for number, line in enumerate(lines[first - 1 : first - 1 + _LINES], first):
        shown.append(f"{number}\t{line[:_WIDTH]}{'…' * (len(line) > _WIDTH)}")
        size += len(shown[-1])
        if size > _CHARACTERS:
            break
    return "\n".join((*shown, f"(the file has {len(lines)} lines)"))


def search(sight: Sight, text: str, path: str = "") -> str:
    """Find the lines that hold some exact text, case-sensitive and not a pattern. `path` is a folder, file or glob."""
    path, text = clean_path(path), composed(text)
    sight.require(path)
    if not text.strip() or set(text + path) & set("\t\n") or path.startswith(":"):
        raise OutOfReach("give some text on one line, with no tabs, and a plain path")
    hits = sight.ground.search(text, path or ".", f":(exclude){OWN_FOLDER}")
    shown = []
    for hit in hits:
        # Matching again after masking keeps a search from spelling out a secret letter by letter.
        if text in (line := _shown_line(sight, hit)):
            shown.append(f"{hit.path}:{hit.line}\t{clip(line, _WIDTH)}")
        if len(shown) == _HITS:
            return "\n".join((*shown, "… there may be more. Narrow the search."))
    return "\n".join(shown) or "No line holds that text."


def _shown_line(sight: Sight, hit: Excerpt) -> str:
    with unrecorded(), suppress(OutOfReach, IndexError):
        return sight.lines(hit.path)[hit.line - 1]
    return ""


_TOOLS: dict[str, Callable[..., str]] = {
    "list": list_folder,
    "read": read_file,
    "search": search,
    "look_up": look_up,
    "profile": profile,
}


def _parameters(tool: Callable[..., str]) -> list[inspect.Parameter]:
    return list(inspect.signature(tool).parameters.values())[1:]


DEFINITIONS = [
    {
        "name": name,
        "description": inspect.getdoc(tool),
        "strict": True,
        "input_schema": {
            "type": "object",
            "properties": {
                each.name: {"type": "integer" if each.annotation is int else "string"} for each in _parameters(tool)
            },
            "required": [each.name for each in _parameters(tool) if each.default is each.empty],
            "additionalProperties": False,
        },
    }
    for name, tool in _TOOLS.items()
]


@dataclass
class Toolbox:
    """The tools of one conversation. `lock` is shared by all, since a ground is not safe between threads."""

    sight: Sight
    lock: AbstractContextManager[Any]
    asked: set[Question] = field(default_factory=set)

    def call(self, name: str, arguments: object) -> tuple[str, bool]:
        """The result, and whether it is an error."""
        if name not in _TOOLS:
            return f"There is no tool `{name}`. The tools are {', '.join(_TOOLS)}.", True
        if not isinstance(arguments, dict) or not _fits(_TOOLS[name], arguments):
            wanted = ", ".join(f"{each.name} ({each.annotation.__name__})" for each in _parameters(_TOOLS[name]))
            return f"`{name}` takes {wanted}.", True
        with self.lock, recording() as asked:
            try:
                result, failed = _TOOLS[name](self.sight, **arguments) or "Nothing.", False
            except OutOfReach as reason:
                result, failed = f"{reason}.", True
        self.asked |= asked
        return result.encode(errors="replace").decode(), failed


def _fits(tool: Callable[..., str], arguments: dict[str, Any]) -> bool:
    parameters = {each.name: each for each in _parameters(tool)}
    return all(each.name in arguments for each in parameters.values() if each.default is each.empty) and all(
        key in parameters and type(value) is parameters[key].annotation and _plain(str(value))
        for key, value in arguments.items()
    )


def _plain(text: str) -> bool:
    return len(text) <= 1000 and "\0" not in text and text.encode(errors="ignore").decode() == text
