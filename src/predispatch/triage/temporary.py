"""The part of a path that belongs to one run, as against the part that names a file of the task."""

import re

from predispatch.core.patterns import lazy

_PATH = lazy(r"(?:(?<![\w/\\:.>-])|(?<=file://))(?:[A-Za-z]:|~|\.\.|<tmp>)?(?:[/\\]{1,2}[\w.@+~-]++){2,}+")
_SEPARATOR = lazy(r"[/\\]+")
# Whatever lies directly in one of these was made for the run.
_HOLDER = lazy(r"(?i)\.?(?:te?mp|t|worktrees?|wt|workspaces|sandboxes|attempts)")
_NUMBERED = lazy(
    r"(?i)(?:[\w.]{0,40}[-_])?(?:attempt|try|run(?:ner)?|job|work(?:er|tree|space|dir)?|wt|build|pytest|lease|checkout"
    r"|sandbox|session|popen-gw)[-_.]?\d[\w.-]*"
)
_RANDOM = lazy(
    r"^\.?tmp[\w.-]{6,}|^cc[A-Za-z0-9]{6}$|\d{6}|(?:[A-Za-z]\d{1,5}[A-Za-z]{1,5}\d)"
    r"|[-_.](?=[A-Za-z0-9]{6,10}$)\w{1,9}[A-Z]"
)
_HASH = lazy(r"(?:^|[-_.])(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{8,}(?:$|[-_.])|^tmp[\w.]{8,11}$")


def without_temporary_paths(line: str) -> str:
    return _PATH.sub(_shorten, line)


def _shorten(match: re.Match[str]) -> str:
    *folders, name = _SEPARATOR.split(match[0])
    last, temporary = None, folders[0] == "<tmp>"
    for index, folder in enumerate(folders[1:], 1):
        held = _HOLDER.fullmatch(folders[index - 1])
        if held or _NUMBERED.fullmatch(folder) or _HASH.search(folder) or (temporary and _RANDOM.search(folder)):
            last = index
        temporary = temporary or folder.lower() in ("tmp", "temp", "t")
    stem, dot, suffix = name.rpartition(".") if len(name.rpartition(".")[2]) <= 5 and "." in name else (name, "", "")
    loose = _HOLDER.fullmatch(folders[-1])
    if (_NUMBERED.fullmatch(name) and not dot) or (loose and (not dot or _RANDOM.search(stem))):
        return f"<tmp>{dot}{suffix}"
    if _HASH.search(stem) and (temporary or not dot):
        name = f"<random>{dot}{suffix}"
    return "/".join([*folders, name] if last is None else ["<tmp>", *folders[last + 1 :], name])
