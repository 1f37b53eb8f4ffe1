"""Rust's crates, and the file of each module."""

import posixpath

from predispatch.ground.toolchain.documents import join, section
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground
from predispatch.resolve.manifests import settings, strings
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import Module

_ROOTS = ("lib.rs", "main.rs")
_DEPENDENCIES = (("dependencies",), ("dev-dependencies",), ("workspace", "dependencies"))
_TARGETS = ("tests", "examples", "benches", "bin")


def crates(ground: Ground) -> dict[str, str]:
    """The root file of each library, by the name that code knows it by."""
    return ground.memo("crates", lambda: _crates(ground))


def _crates(ground: Ground) -> dict[str, str]:
    found = {}
    for manifest in sorted(ground.named("Cargo.toml"), key=len, reverse=True):
        read, folder = settings(ground, manifest), posixpath.dirname(manifest)
        names = strings([section(read, "lib").get("name"), section(read, "package").get("name")])
        names += [posixpath.basename(folder)] if ground.origin(manifest) is None else []
        root = join(folder, [*strings(section(read, "lib").get("path")), "src/lib.rs"][0])
        if names and ground.is_file(root):
            found[names[0].replace("-", "_")] = root
    return found


def dependencies(ground: Ground) -> set[str]:
    def listed() -> set[str]:
        read = [settings(ground, path) for path in ground.named("Cargo.toml")]
        tables = (section(each, *keys) for each in read for keys in _DEPENDENCIES)
        return {name.replace("-", "_") for each in tables for name in each}

    return ground.memo("dependencies of crates", listed)


def package_of(ground: Ground, path: str) -> str:
    """The folder of the `Cargo.toml` above a file."""
    return next((each for each in parents(path) if ground.is_file(posixpath.join(each, "Cargo.toml"))), "")


def is_root(path: str) -> bool:
    folder, name = posixpath.split(path)
    target = posixpath.basename(folder)
    in_source = "src" in folder.split("/") and target != "bin"
    return name in (*_ROOTS, "build.rs") or (target in _TARGETS and not in_source and name != "mod.rs")


def folder_of(module: Module) -> str:
    """Where the files of a module's children are."""
    folder, name = posixpath.split(module.path)
    own = folder if name == "mod.rs" or is_root(module.path) else module.path.removesuffix(".rs")
    return posixpath.join(own, *module.inner)


def child(ground: Ground, module: Module, name: str) -> Module | None:
    base = posixpath.join(folder_of(module), name)
    return next((Module("rust", path) for path in (f"{base}.rs", f"{base}/mod.rs") if ground.is_file(path)), None)


def above(ground: Ground, module: Module) -> list[Module]:
    """A module's parent. There are two where a folder has both a library and a program."""
    if module.inner:
        return [Module("rust", module.path, module.inner[:-1])]
    if is_root(module.path):
        return []
    folder = posixpath.dirname(module.path.removesuffix("/mod.rs"))
    paths = (f"{folder}/mod.rs", f"{folder}.rs", *(posixpath.join(folder, name) for name in _ROOTS))
    return [Module("rust", path) for path in paths if ground.is_file(path)]


def _including(ground: Ground, path: str) -> list[str]:
    """A file in `tests/` is a crate of its own, unless another there declares it as a module."""
    folder, name = posixpath.split(path)
    if posixpath.basename(folder) not in _TARGETS:
        return []
    beside = (posixpath.join(folder, each) for each in ground.children(folder) if each.endswith(".rs") and each != name)
    return [each for each in beside if mentions(ground, each, f"mod {name.removesuffix('.rs')};")]


def roots(ground: Ground, path: str) -> list[Module]:
    """What `crate` may mean in a file."""
    if is_root(path):
        return [Module("rust", each) for each in _including(ground, path) or [path]]
    for folder in parents(path):
        paths = (posixpath.join(folder, name) for name in _ROOTS)
        if found := [Module("rust", each) for each in paths if ground.is_file(each)]:
            return found
        if ground.is_file(posixpath.join(folder, "Cargo.toml")):
            break
    return []
