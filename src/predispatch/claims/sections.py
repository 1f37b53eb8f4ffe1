"""One code block that is really several: it shows more than one file, or code before and after a change."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from predispatch.core.change import Role, Snippet
from predispatch.core.patterns import lazy

_GOES = lazy(
    r"\s*+(?:#|//)\W*+(?:(?:before|old|was|current(?:ly)?|from|bad|wrong|instead of)\b(?: \w+)?\W*(?:\(.*)?$"
    r"|(?:before|old|was|bad|wrong|current) ?(?:[:(—]|- )|(?:remove|delete)d?(?: (?:this|these|the following"
    r"|old)\b[\w ]*| [\w ]*imports?)?\W*$"
    r"|(?:replace|change)(?: this| these| from)?\W*$)|\s*+(?:#|//) *❌",
    re.I,
)
_COMES = lazy(
    r"\s*+(?:#|//)(?:\W*+(?:after|new|now|to|with|good|correct|add|becomes|replace(?:d)? with|change to|keep"
    r"|use)\b| *✅)",
    re.I,
)
_DROPPED = lazy(r"(?:#|//)\W{0,60}+(?:remove|delete)d?(?: this| these)?(?: line| import)?\W*$", re.I)


def by_file(snippet: Snippet, named: Callable[[str], str | None]) -> Iterator[Snippet]:
    """Cut at each comment that starts another file. `named` gives the path that such a line names."""
    lines, start, path = snippet.text.split("\n"), 0, snippet.path
    for number, line in enumerate(lines):
        if (
            number
            and not lines[number - 1].strip()
            and line.startswith(("# ", "// "))
            and (other := named(line)) not in (None, path)
        ):
            yield replace(snippet, text="\n".join(lines[start:number]), line=snippet.line + start, path=path)
            start, path = number, other
    yield replace(snippet, text="\n".join(lines[start:]), line=snippet.line + start, path=path)


def without_old(snippet: Snippet) -> Snippet:
    """Blank out what its comments say is going away, up to the comment that says what comes, or else a blank line."""
    if snippet.role is not Role.NEW:
        return snippet
    lines = snippet.text.split("\n")
    last_coming = max((number for number, line in enumerate(lines) if _COMES.match(line[:200])), default=-1)
    kept, old = [], False
    for number, line in enumerate(lines):
        if _GOES.match(line[:200]):
            old = True
        elif _COMES.match(line[:200]) or (not line.strip() and number > last_coming):
            old = False
        kept.append("" if old or _DROPPED.search(line[-60:]) else line)
    return replace(snippet, text="\n".join(kept))
