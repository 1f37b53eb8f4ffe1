"""Whether a line of a Python function can run, given the flags that it was called with.

Only a test of one parameter is read, such as `if persist:` or `if dry_run: return`. Any other line may run.
"""

import re
from collections.abc import Mapping, Sequence

from predispatch.core.patterns import lazy
from predispatch.syntax.facts import Definition

Flags = Mapping[str, str]  # parameters known to be "True", "False" or "None"

CONSTANTS = ("True", "False", "None")
_TEST = lazy(r"\s*if (not )?(\w+)(?: is (not )?(None|True|False))?( and [^:]*)?:(.*)")


def defaults(lines: Sequence[str], function: Definition) -> dict[str, str]:
    header = " ".join(lines[function.line - 1 : min(function.line + 2 * len(function.parameters), function.end_line)])
    patterns = (
        (each.name, rf"\b{re.escape(each.name)}\b(?: ?:[^=,]*)? ?= ?(True|False|None)\s*[,)]")
        for each in function.parameters
        if each.optional
    )
    return {name: found[1] for name, pattern in patterns if (found := re.search(pattern, header))}


def can_run(lines: Sequence[str], function: Definition, line: int, flags: Flags) -> bool:
    if not flags or line > len(lines):
        return True
    body = "\n".join(lines[function.line : line - 1])
    flags = {
        name: value
        for name, value in flags.items()
        if value and not re.search(rf"^\s*{re.escape(name)} = ", body, re.M)
    }
    if _outcome(lines[line - 1], flags) is False:
        return False
    depth, in_else, leaves = _depth(lines[line - 1]), False, None
    for text in (lines[at - 1] for at in range(line - 1, function.line, -1)):
        if not text.strip() or text.lstrip().startswith("#"):
            continue
        if _depth(text) > depth:  # a block above ours, whose last line tells whether it leaves the function
            leaves = leaves or (_depth(text), re.match(r"\s*(?:return|raise)\b", text) is not None)
            continue
        outcome, around = _outcome(text, flags), _depth(text) < depth
        returns = re.search(r": (?:return|raise)\b", text) or (leaves and leaves[1] and leaves[0] <= depth + 4)
        if (around and outcome is False) or (not around and outcome is True and (in_else or returns)):
            return False
        in_else = (around or in_else) and text.lstrip().startswith(("else:", "elif "))
        depth, leaves = _depth(text), None
    return True


def _depth(text: str) -> int:
    return len(text) - len(text.lstrip())


def _outcome(text: str, flags: Flags) -> bool | None:
    test = _TEST.match(text)
    if not test or test[2] not in flags:
        return None
    value = (flags[test[2]] == test[4]) != bool(test[3]) if test[4] else flags[test[2]] == "True"
    value = value != bool(test[1])
    return None if test[5] and (value or " or " in test[5]) else value
