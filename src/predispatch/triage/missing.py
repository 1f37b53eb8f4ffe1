"""The files, keys and names that a failure says are missing, and where a packet mentions them."""

import re
from collections.abc import Iterable, Sequence

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip, composed, split_lines

_QUOTED = r"""[`'"‘]([^`'"’\n]{1,300})[`'"’]"""
_BARE = r"""([^\s:'"`]{1,300})"""
_PATTERNS = [
    lazy(pattern, re.IGNORECASE)
    for pattern in (
        rf"no such file or directory(?:, \w+|:) (?:{_QUOTED}|{_BARE})",
        rf"(?:{_QUOTED}(?: for reading)?|(?<!\S){_BARE})(?:: open)?: (?:no such file"
        rf"|(?:command |directory )?not found)",
        rf"(?:(?:path|file|directory) (?:does not exist|not found)|command not found"
        rf"|no such (?:table|column)): {_BARE}",
        rf"(?:KeyError:|no module named|cannot import name|has no attribute|unexpected keyword argument|undefined name"
        rf"|undefined reference to|cannot find (?:module|name|package|value|function|type)|unresolved import"
        rf"|can't open file"
        rf"|has no exported member(?: named)?|no (?:method|field)(?: named)?|missing (?:key|field|column|script):?"
        rf"|\(reading|(?:could not|can't|failed to) resolve(?: import)?|no rule to make target|pathspec"
        rf"|unknown column) {_QUOTED}",
        rf"(?:name|property|column|relation|fixture|key|file) {_QUOTED} (?:is not defined|does not exist|not found)",
        rf"error: {_QUOTED} (?:undeclared|was not declared)",
        r"(?:undefined:|has no field or method|unknown field) ([\w.]{1,200})",
        r"Error: ([\w.$]{1,200}) is not (?:defined|a function)",
    )
]
_HINT = lazy(r"no |not |n't|unde(?:fin|clar)ed|KeyError|un(?:known|resolved|expected)|missing|reading|resolve", re.I)
_MOST = 20


@frozen
class Mention:
    subject: str
    line: int
    text: str


def missing_things(lines: Iterable[str]) -> list[str]:
    found = (
        match[match.lastindex or 0].rstrip(".,")
        for line in lines
        if _HINT.search(line)
        for pattern in _PATTERNS
        for match in pattern.finditer(line[:2_000])
    )
    # A shell puts its own name and a line's number where other programs put the missing file.
    named = (thing for thing in found if re.search(r"[^\W\d]", thing) and thing not in ("ENOENT", "zsh", "bash", "<n>"))
    return list(dict.fromkeys(named))[:_MOST]


def mentions(things: Sequence[str], packet: str) -> list[Mention]:
    """For each thing, the lines that hold the fullest spelling of it that the packet has."""
    lines = split_lines(composed(packet))
    found = []
    for thing in things:
        for spelling in _spellings(thing):
            pattern = re.compile(rf"(?<![\w-]){re.escape(spelling)}(?![\w-])")
            numbers = [number for number, line in enumerate(lines, 1) if pattern.search(line.replace("\\", "/"))]
            found += [Mention(spelling, number, clip(mask(lines[number - 1]))) for number in numbers]
            if numbers:
                break
    return sorted(set(found), key=lambda mention: (mention.line, mention.subject))


def _spellings(thing: str) -> list[str]:
    """A path with less and less of its folders. A dotted name as it is, as a module's path, and by its last part."""
    parts = [part for part in re.split(r"[/\\]+", thing) if part not in ("", ".", "..", "<tmp>")]
    spellings = ["/".join(parts[index:]) for index in range(len(parts))]
    if len(parts) == 1 and "." in thing.strip("."):
        last = thing.rpartition(".")[2]
        spellings += [thing.replace(".", "/"), *([last] if len(last) > 4 or not last.islower() else [])]
    return spellings
