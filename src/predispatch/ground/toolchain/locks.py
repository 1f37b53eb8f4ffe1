"""Which lock file a package's tools write."""

import posixpath
from fnmatch import fnmatchcase

from predispatch.core.patterns import lazy
from predispatch.ground.toolchain import node
from predispatch.ground.toolchain.documents import join, readable, section, texts
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

_LOCK = lazy(r"[.-]lockb?\b|go\.sum$")


def is_lock(path: str) -> bool:
    return _LOCK.search(path) is not None


def lock_in_place_of(ground: Ground, path: str) -> str | None:
    """For a lock file that is missing: its workspace's, or that of the package manager which the project uses."""
    own, name = posixpath.split(path)
    alike = node.LOCKS if name in node.LOCKS else (name,)
    for folder in () if ground.exists(path) else parents(path):
        found = next(filter(ground.is_file, (join(folder, each) for each in alike)), None)
        inside = own.removeprefix(folder).lstrip("/")
        if found and (
            not inside or any(fnmatchcase(inside, join("", each)) for each in _members(ground, folder, name))
        ):
            return found
    return None


def _members(ground: Ground, folder: str, lock: str) -> list[str]:
    if lock == "Cargo.lock":
        return texts(section(readable(ground, join(folder, "Cargo.toml")), "workspace").get("members"))
    if lock == "uv.lock":
        read = readable(ground, join(folder, "pyproject.toml"))
        return texts(section(read, "tool", "uv", "workspace").get("members"))
    if lock not in node.LOCKS:
        return []
    listed = readable(ground, join(folder, node.MANIFEST)).get("workspaces")
    return texts(listed) or texts(readable(ground, join(folder, "pnpm-workspace.yaml")).get("packages"))
