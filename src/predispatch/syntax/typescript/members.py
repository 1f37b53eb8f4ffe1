"""A plan often shows a class's new members beside imports and types, with no class around them."""

from predispatch.core.patterns import lazy
from predispatch.syntax.reader import WRAPPER

_MODIFIER = r"(?:private|public|protected|static|readonly|override|abstract) "
_METHOD = lazy(rf"(?:{_MODIFIER}|async |get |set )*+(?!(?:if|for|while|switch|catch|function)\b)[*#]?\w++[(<]")
_FIELD = lazy(_MODIFIER)
_CLOSES = lazy(r"\}\s*+(?://.*)?$")
_ENDS = lazy(r";\s*+(?://.*)?$")


def in_classes(text: str) -> str:
    """Put a class around each member that starts at the margin."""
    lines, start = text.split("\n"), None
    for number, line in enumerate(lines):
        if not line[:1].strip():
            continue
        if line[0] not in ")}]>":
            start = number if _METHOD.match(line) or _FIELD.match(line) else None
        if start is not None and (_CLOSES.match(line) or (_FIELD.match(lines[start]) and _ENDS.search(line[-200:]))):
            lines[number] = line.partition(" //")[0] + "}"
            lines[start], start = f"class {WRAPPER} {{{lines[start]}", None
    return "\n".join(lines)
