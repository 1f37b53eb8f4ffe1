"""What `package.json` declares."""

import posixpath

from predispatch.ground.toolchain.documents import Listing, document, join, keyed, own_files, readable, section, texts
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

MANIFEST = "package.json"
_LOCKS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
LOCKS = ("package-lock.json", *_LOCKS)
TURBO = ("turbo.json", "turbo.jsonc")
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def scripts(ground: Ground, path: str) -> Listing:
    return keyed(ground, path, list(section(document(ground, path), "scripts")), "scripts")


def turbo_tasks(ground: Ground, path: str) -> Listing:
    """`web#build` declares `build` for one package. Before version 2, the tasks were called the pipeline."""
    read = document(ground, path)
    under = "tasks" if "tasks" in read else "pipeline"
    return keyed(ground, path, [name.rpartition("#")[2] for name in section(read, under)], under)


def dependencies(ground: Ground, path: str) -> Listing:
    read = document(ground, path)
    names = [name for table in _DEPENDENCIES for name in section(read, table)]
    return keyed(ground, path, names, next((key for key in read if key in _DEPENDENCIES), ""))


def packages(ground: Ground) -> dict[str, str]:
    """The manifest of each package in the repository, by its name."""
    named = ((texts(readable(ground, path).get("name")), path) for path in reversed(own_files(ground, MANIFEST)))
    return {names[0]: path for names, path in named if names}


def manager(ground: Ground, path: str) -> str:
    """npm, pnpm, yarn or bun."""
    for folder in parents(path):
        stated = texts(readable(ground, join(folder, MANIFEST)).get("packageManager"))
        locked = [name for lock, name in _LOCKS.items() if ground.is_file(posixpath.join(folder, lock))]
        if stated or locked:
            return [*stated, *locked][0].partition("@")[0]
    return "npm"
