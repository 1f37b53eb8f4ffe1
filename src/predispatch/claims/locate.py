"""The one place that decides which path in the tree a packet means."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from predispatch.claims.bearings import Bearings
from predispatch.claims.file_names import has_file_name
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.toolchain.project import project_names
from predispatch.ground.tree import Kind, parents
from predispatch.ground.view import Ground
from predispatch.packet.native import SUPPLIED

MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "Package.swift", "pom.xml")
_FUNCTION = lazy(r"_?[a-z][a-z\d]*+[A-Z_]\w++")


@frozen
class Place:
    path: str  # where it is, or else where it would be
    kind: Kind
    others: tuple[str, ...] = ()  # further files that fit as well, so that `path` is only a guess

    @property
    def found(self) -> bool:
        return self.kind in (Kind.FILE, Kind.FOLDER)


def locate(ground: Ground, text: str, bearings: Bearings, near: Iterable[str] = (), *, new: bool = False) -> Place:
    """`near` are folders that the text around it names. A `new` file is not looked for in other folders."""
    path = posixpath.normpath(text)
    if path.startswith("/"):
        return _in_checkout(ground, path, bearings)
    folder = posixpath.dirname(bearings.source)
    near = tuple(near)
    starts = (*near, "", *bearings.entered, folder) if "/" in path or not new else near or ("",)
    if path.startswith("../"):
        starts = (*near, folder, *bearings.entered)
    tried = [Place(each, ground.kind(each)) for each in _joined(starts, path)]
    if new and "/" in path and (tried := [each for each in tried if _has_home(ground, each.path)][:1]):
        return tried[0]
    if found := next((each for each in tried if each.found), None):
        return found
    if not new and (matches := _by_suffix(ground, path.lstrip("./") if path.startswith("../") else path, bearings)):
        return Place(matches[0], ground.kind(matches[0]), tuple(matches[1:]))
    if (
        "/" in path
        and not new
        and (full := _abbreviated(ground, path) or _module(ground, path) or _defining(ground, path))
    ):
        return Place(full, Kind.FILE)
    if "/" not in path and not new and (sibling := _numbered_sibling(ground, folder, path)):
        return Place(sibling, Kind.FILE)
    if hidden := next((each for each in tried if each.kind in (Kind.UNTRACKED, Kind.SUBMODULE)), None):
        return hidden
    return tried[0] if new and tried else _would_be(ground, path, bearings)


def _joined(starts: Iterable[str], path: str) -> Iterator[str]:
    for start in dict.fromkeys(starts):
        joined = posixpath.normpath(posixpath.join(start, path))
        if not joined.startswith(("/", "~", "../")) and joined not in (".", ".."):
            yield joined


def _abbreviated(ground: Ground, path: str) -> str | None:
    """`cli/commands/stop.py` is short for `tides_cli/commands/stop.py`."""
    top, _, rest = path.partition("/")
    fuller = [each for each in ground.named(rest) if each[: -len(rest)].endswith((f"_{top}/", f"-{top}/"))]
    if len(fuller) != 1 or not ground.is_file(fuller[0]) or ground.is_folder(top):
        return None
    return fuller[0]


def _module(ground: Ground, path: str) -> str | None:
    """An import leaves out the extension."""
    files = () if has_file_name(path) else (f"{path}.{suffix}" for suffix in ("py", "ts", "tsx", "js", "jsx", "rs"))
    return next(filter(ground.is_file, files), None)


def _defining(ground: Ground, path: str) -> str | None:
    """Prose joins a function and its file, as in "follow roundHeight/units.ts"."""
    name, _, file = path.partition("/")
    if "/" in file or not _FUNCTION.fullmatch(name) or ground.named(name):
        return None
    for each in ground.named(file)[:5]:
        with suppress(OutOfReach):
            if re.search(rf"\b(?:def|fn|func|function|const) {name}\b", ground.text(each)):
                return each
    return None


def _numbered_sibling(ground: Ground, folder: str, name: str) -> str | None:
    """Beside `04-02-PLAN.md`, "RESEARCH.md" is short for `04-RESEARCH.md`."""
    names = (each for each in ground.children(folder) if each.lstrip("0123456789.-") == name)
    return next((posixpath.join(folder, each) for each in names), None) if name.endswith(".md") else None


def _has_home(ground: Ground, path: str) -> bool:
    return ground.is_folder(posixpath.dirname(path))


def _in_checkout(ground: Ground, path: str, bearings: Bearings) -> Place:
    """An absolute path may run through the author's own checkout."""
    if tail := _real_tail(ground, path):
        return Place(tail, ground.kind(tail))
    root = ground.base.memo(("checkout", bearings), lambda: _checkout(ground.base, bearings))
    inside = root and path.startswith(root) and path.removeprefix(root)
    inside = inside or _below_project(ground, path)
    return Place(inside, ground.kind(inside)) if inside else Place(path, Kind.OUTSIDE)


def _below_project(ground: Ground, path: str) -> str | None:
    """What follows the project's name in a path through somebody's home, if its folder is here."""
    parts = path.split("/")[:40] if path.startswith(("/home/", "/Users/")) else []
    names = project_names(ground.base) if parts else ()
    tails = ("/".join(parts[at + 1 :]) for at, part in enumerate(parts) if part.lower() in names)
    return next((each for each in tails if "/" in each and _has_home(ground, each)), None)


def _real_tail(ground: Ground, path: str) -> str | None:
    parts = path.split("/")
    if len(parts) <= 4 or parts[1] in ("usr", "etc", "var", "tmp", "api"):
        return None
    return next(filter(ground.exists, ("/".join(parts[start:]) for start in range(3, len(parts) - 1))), None)


def _checkout(ground: Ground, bearings: Bearings) -> str | None:
    """The one folder through which the plan's absolute paths lead to files that are here."""
    tails = ((path, _real_tail(ground, path)) for path in bearings.absolute)
    roots = Counter(path.removesuffix(tail) for path, tail in tails if tail and ground.is_file(tail))
    if len(roots) != 1:
        return None
    root, count = roots.popitem()
    return root if count > 1 or root.endswith(f"/{project_name(ground)}/") else None


def _by_suffix(ground: Ground, path: str, bearings: Bearings) -> list[str]:
    # A planted file is known by where it will land, not by where it is kept.
    matches = [each for each in ground.named(path) if f"/{SUPPLIED}/" not in f"/{each[: -len(path)]}"]
    if "/" in path:
        elsewhere = {each for each in matches if _in_other_package(ground, each[: -len(path) - 1], path, bearings)}
        matches = [each for each in matches if each not in elsewhere or not ground.base.exists(each)]
    if len(matches) > 1:
        matches = [each for each in matches if bearings.names(each) or ground.changes(each)] or matches
    if len(matches) > 1:
        depth = {each: _named_depth(each, bearings) for each in matches}
        deepest = max(depth.values())
        matches = [each for each in matches if depth[each] == deepest]
    return matches


def _named_depth(path: str, bearings: Bearings) -> int:
    return next((folder.count("/") + 1 for folder in parents(path) if folder and bearings.names(folder)), 0)


def _in_other_package(ground: Ground, start: str, path: str, bearings: Bearings) -> bool:
    """Whether `start` is a package that the plan never speaks of, while the path has a better reading."""
    package = next((each for each in (start, *parents(start)) if each and is_package(ground, each)), None)
    if package is None or bearings.names(package) or bearings.names(posixpath.basename(package)):
        return False
    top = path.partition("/")[0]
    return any(ground.is_folder(each) for each in _joined(("", *bearings.entered), top))


def is_package(ground: Ground, folder: str) -> bool:
    return any(ground.is_file(posixpath.join(folder, name)) for name in MANIFESTS)


def _would_be(ground: Ground, path: str, bearings: Bearings) -> Place:
    folder, name = posixpath.split(path)
    if path.startswith("../") or path == "..":
        beside = next(_joined((posixpath.dirname(bearings.source),), path), None)
        return Place(beside, Kind.MISSING) if beside and _has_home(ground, beside) else Place(path, Kind.OUTSIDE)
    if folder and not ground.is_folder(folder):
        top, _, rest = path.partition("/")
        homes = _by_suffix(ground, folder, bearings)
        if len(homes) == 1 and not ground.is_folder(top):
            path = f"{homes[0]}/{name}"
        elif "/" in folder and top.lower() == project_name(ground).lower() and not ground.named(top):
            path = rest if ground.exists(rest) else path  # written from the folder above the checkout
    return Place(path, ground.kind(path))


def project_name(ground: Ground) -> str:
    return ground.tree.repository.folder.name.removesuffix(".git")
