"""What one line of code shows of a name, in any language, with no parsing and no pattern made for that name."""

from collections.abc import Iterator

from predispatch.core.patterns import lazy

_COMMENT = lazy(r"\s*+(?:#(?!\[|define|\w)|//|/\*|\* |--\s|\"\"\")")
_DECLARED = lazy(
    r"\b(?:def|class|fn|func|function\*?|struct|type|enum|interface|trait|const|static|let|var|val|fun|message|rpc"
    r"|signal) (?:\([^()]{0,80}\) )?(?=(\w++))"
)
_MEMBER = lazy(
    r"[ \t]*+(?:(?:pub(?:\(\w++\))?|public|private|protected|static|readonly|async|override|get) |self\.)*+(\w++)"
    r"(?:\??:|\s++:?=|=|[,<]|\s++[\w*\[]|\(.*[{(,]\s*$|\($|\s*$)"
)


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def declared(line: str) -> Iterator[str]:
    """The names that follow a keyword such as `def`."""
    return (each[1] for each in _DECLARED.finditer(line))


def declares(name: str, line: str) -> bool:
    """Whether a line surely defines a name."""
    return name in line and (line.startswith((f"{name}:", f"{name} = ")) or name in declared(line))


def may_define(name: str, line: str) -> bool:
    """It spares parsing the files that only use a name."""
    if name not in line:
        return False
    member = _MEMBER.match(line)
    return (member is not None and member[1] == name) or name in declared(line)


def block_end(lines: list[str], first: int) -> int:
    """The last line of the definition that starts at a line. By indentation, which tells in any language."""
    depth, last = len(lines[first - 1]) - len(lines[first - 1].lstrip()), first
    for at in range(first + 1, len(lines) + 1):
        text = lines[at - 1].lstrip()
        if text and len(lines[at - 1]) - len(text) <= depth and not text.startswith((")", "}", "]", "{", "end")):
            break
        last = at if text else last
    return last
