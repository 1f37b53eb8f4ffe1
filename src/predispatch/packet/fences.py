"""Where a code fence ends. Agents nest fences of one length, which CommonMark would close early."""

import re

from predispatch.core.patterns import lazy

_OPENER = lazy(r"(?P<indent>[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?)(?P<marks>`{3,}+|~{3,}+)(?P<info>[^`]*)$")
_PROSE = ("markdown", "md", "mdx")


def fence_opener(line: str) -> re.Match[str] | None:
    return _OPENER.match(line) if "```" in line or "~~~" in line else None


def fence_end(lines: list[str], start: int, *, nesting: bool) -> int | None:
    """The index of the line that closes the fence opened at `start`, or None if nothing does."""
    opener = fence_opener(lines[start])
    assert opener is not None
    holds_prose = opener["info"].strip().lower() in _PROSE
    depth = 0
    for index in range(start + 1, len(lines)):
        found = fence_opener(lines[index])
        if not found or not found["marks"].startswith(opener["marks"]) or found["indent"].strip(" \t>"):
            continue
        if len(found["indent"].expandtabs(4)) > len(opener["indent"].expandtabs(4)) + 3:
            continue
        if found["info"].strip() or (holds_prose and not depth and _opens_bare(lines, index)):
            depth += nesting
            if found["info"].strip() or nesting:
                continue
        if not depth:
            return index
        depth -= 1
    return None


def _opens_bare(lines: list[str], index: int) -> bool:
    """A bare fence that follows "like this:" and has text right under it opens a block rather than closing one."""
    above = lines[index - 1].strip() or lines[index - 2].strip()
    return above.rstrip("*").endswith(":") and index + 1 < len(lines) and bool(lines[index + 1].strip())


def fence_text(lines: list[str], start: int, end: int) -> str:
    """The fence's content, less the indentation and quote marks of its opener."""
    opener = fence_opener(lines[start])
    assert opener is not None
    body = lines[start + 1 : end]
    if ">" in opener["indent"]:
        return "\n".join(re.sub(r"^(?:\s*>)+ ?", "", line) for line in body)
    margin = min([len(opener["indent"]), *(len(line) - len(line.lstrip()) for line in body if line.strip())])
    return "\n".join(line[margin:] for line in body)
