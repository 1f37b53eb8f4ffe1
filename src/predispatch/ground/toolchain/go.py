"""What `go.mod` declares."""

from predispatch.core.patterns import lazy
from predispatch.ground.toolchain.documents import Entry, Listing
from predispatch.ground.view import Ground

MANIFEST = "go.mod"
_REQUIRED = lazy(r'\s*+(?:require\s++)?"?([\w.~/-]++)"?\s++v\d')
_MODULE = lazy(r'module\s++"?([^\s"]++)')


def dependencies(ground: Ground, path: str) -> Listing:
    lines = ground.lines(path)
    found = {each[1]: Entry(path, at) for at, line in enumerate(lines, 1) if (each := _REQUIRED.match(line))}
    return Listing(Entry(path, next((at for at, line in enumerate(lines, 1) if line.startswith("require")), 1)), found)


def module_name(ground: Ground, path: str) -> str | None:
    return next((each[1] for line in ground.lines(path) if (each := _MODULE.match(line))), None)
