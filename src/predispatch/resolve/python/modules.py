"""Where a Python module is: at the root, in `src/`, or in one of a monorepo's projects."""

import posixpath
import sys

from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind, parents
from predispatch.ground.view import Ground
from predispatch.resolve.sources import text_of
from predispatch.resolve.values import Foreign, Missing, Module, Unknown, Value, either

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "manage.py")
_SOURCE_FOLDERS = ("src", "lib", "python")
_NOT_SOURCE = frozenset({"fixtures", "testdata", "vendor", "_vendor", "site-packages", "node_modules", "docs", "stubs"})


def join(*parts: str) -> str:
    return "/".join(part for part in parts if part)


def find_module(ground: Ground, name: str, importer: str | None) -> Value | Missing:
    dots = len(name) - len(name.lstrip("."))
    parts = name[dots:].split(".") if name[dots:] else []
    if dots:
        folders = list(parents(importer or ""))
        if dots > len(folders):
            return Unknown("a relative import needs the file that it is in")
        return descend(ground, _package(ground, folders[dots - 1]), parts, name)
    if parts[0] in sys.stdlib_module_names:
        return Foreign(name)
    sure, doubtful = _tops(ground, parts[0], importer)
    answers = [descend(ground, top, parts[1:], name) for top in sure]
    for tried in (answers, [descend(ground, top, parts[1:], name) for top in doubtful if parts[1:] or _is_file(top)]):
        if found := [each for each in tried if not isinstance(each, Missing)]:
            return either(found[:1] if importer and tried is answers else found)
    if parts[1:] and sure and all(folder_of(top) is None and not ground.base.exists(top.path) for top in sure):
        # A lone file has no modules inside it, so a new one is more likely named after the library that it wraps.
        return Unknown(f"`{parts[0]}` may be a library, or the planned file `{sure[0].path}`")
    if answers or not doubtful:
        return answers[0] if answers else Foreign(name)
    if own := next((top for top in doubtful if _is_imported(ground, top)), None):
        return descend(ground, own, parts[1:], name)
    return Unknown(f"`{parts[0]}` may be a library, or the folder `{doubtful[0].path}`")


def _is_file(module: Module) -> bool:
    return module.path.endswith((".py", ".pyi"))


def folder_of(module: Module) -> str | None:
    """The folder of a package."""
    if not _is_file(module):
        return module.path
    folder, name = posixpath.split(module.path)
    return folder if name.startswith("__init__.") else None


def _package(ground: Ground, folder: str) -> Module:
    marker = join(folder, "__init__.py")
    return Module("python", marker if ground.is_file(marker) else folder)


def child(ground: Ground, folder: str, name: str) -> Module | None:
    base = join(folder, name)
    for path in (f"{base}/__init__.py", f"{base}.py", f"{base}.pyi", f"{base}/__init__.pyi"):
        if ground.is_file(path):
            return Module("python", path)
    return Module("python", base) if ground.is_folder(base) else None


def descend(ground: Ground, module: Module, parts: list[str], name: str) -> Value | Missing:
    for part in parts:
        folder = folder_of(module)
        inner = None if folder is None else child(ground, folder, part)
        if inner is None:
            base = join(module.path.removesuffix(".py") if folder is None else folder, part)
            return built(ground, base) or shared(ground, module, part) or Missing(name, path=f"{base}.py")
        module = inner
    return module


def shared(ground: Ground, package: Module, name: str) -> Unknown | None:
    """Several distributions may each supply a part of one namespace package."""
    folder = folder_of(package)
    if folder is None or (package.path != folder and "__path__" not in text_of(ground, package.path)):
        return None
    dotted = f"{posixpath.basename(folder)}.{name}"
    used = any(hit.excerpt.startswith(("from ", "import ")) for hit in ground.search(dotted, "*.py", word=True))
    return Unknown(f"`{dotted}` is imported elsewhere, so another distribution may supply it") if used else None


def built(ground: Ground, base: str) -> Unknown | None:
    """A module that is no Python file in the tree, and may still be there when the code runs."""
    folder, name = posixpath.split(base)
    if ground.kind(base) in (Kind.SUBMODULE, Kind.OUTSIDE):
        return Unknown(f"`{base}` is in a submodule, or outside the repository")
    compiled = (each for each in ground.children(folder) if each.partition(".")[0] == name)
    if name.endswith(("_pb2", "_pb2_grpc")) or any(
        each.endswith((".pyx", ".so", ".pyd", ".c", ".in")) for each in compiled
    ):
        return Unknown(f"`{base}` is compiled or generated")
    if ignored_by(ground, f"{base}.py"):
        return Unknown(f"`{base}.py` is ignored by git, so it may be generated")
    return None


def _tops(ground: Ground, name: str, importer: str | None) -> tuple[list[Module], list[Module]]:
    """What a top-level name may be, nearest first: those that are surely on the path, and those that may be."""
    above = list(parents(importer or ""))
    roots = {posixpath.dirname(path) for path in (*ground.named(name), *ground.named(f"{name}.py"))}
    sure, doubtful = [], []
    for root in sorted(
        roots, key=lambda root: (-len(posixpath.commonprefix([root + "/", importer or ""]).split("/")), len(root), root)
    ):
        module = child(ground, root, name)
        if module is None or not (_is_file(module) or any(path.endswith(".py") for path in ground.files(module.path))):
            continue
        if _in_a_package(ground, root, module) or module.path == importer:
            continue
        if posixpath.basename(root) == name and root not in above:
            continue
        in_source = posixpath.basename(root) == "src" and _is_root(ground, root)
        if in_source or (_is_file(module) and (root in above or _is_root(ground, root))):
            sure.append(module)
        elif root in above or not _NOT_SOURCE.intersection(root.split("/")):
            doubtful.append(module)
    return sure, doubtful


def _in_a_package(ground: Ground, root: str, module: Module) -> bool:
    """A lone file in a package's subfolder is a part of it even with no `__init__.py` beside it."""
    lone = folder_of(module) is None and not _is_root(ground, root)
    folders = [root, *(each for each in parents(root) if lone and posixpath.basename(each) != "tests")]
    inner = (each for each in folders if each and posixpath.basename(each) not in _SOURCE_FOLDERS)
    return any(ground.is_file(f"{each}/__init__.py") for each in inner)


def _is_root(ground: Ground, root: str) -> bool:
    project = posixpath.dirname(root) if posixpath.basename(root) in _SOURCE_FOLDERS else root
    if _NOT_SOURCE.intersection(root.split("/")):
        return False
    return not project or any(ground.is_file(join(project, manifest)) for manifest in _MANIFESTS)


def _is_imported(ground: Ground, top: Module) -> bool:
    """A folder with no `__init__.py` may share a library's name. It is a package if code imports from it."""
    folder = folder_of(top)
    if folder is None:
        return False
    name = posixpath.basename(folder)
    inside = {each.removesuffix("/").removesuffix(".py") for each in ground.children(folder)}
    used = {
        hit.excerpt.partition(f"from {name}.")[2].replace(" ", ".").partition(".")[0]
        for hit in ground.search(f"from {name}.", "*.py")
    }
    return name in ("src", "tests") or (bool(used) and len(used & inside) * 2 > len(used))
