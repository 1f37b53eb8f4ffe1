"""What `go.mod` declares."""

import re

from predispatch.ground.toolchain.documents import Entry, Listing
from predispatch.ground.view import Ground

MANIFEST = "go.mod"
_REQUIRED = re.compile(r'\s*+(?:require\s++)?"?([\w.~/-]++)"?\s++v\d')
_MODULE = re.compile(r'module\s++"?([^\s"]++)')


def dependencies(ground: Ground, path: str) -> Listing:
    lines = ground.lines(path)
    found = {each[1]: Entry(path, at) for at, line in enumerate(lines, 1) if (each := _REQUIRED.match(line))}
    return Listing(Entry(path, next((at for at, line in enumerate(lines, 1) if line.startswith("require")), 1)), found)


def module_name(ground: Ground, path: str) -> str | None:
    return next((each[1] for line in ground.lines(path) if (each := _MODULE.match(line))), None)
