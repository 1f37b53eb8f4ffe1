"""Where a TypeScript or JavaScript module is: beside the importer, behind an alias, or in a workspace's package."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from predispatch.core.patterns import lazy
from predispatch.ground.ignore import ignored_by
from predispatch.ground.toolchain.documents import join, section
from predispatch.ground.tree import Kind, parents
from predispatch.ground.view import Ground
from predispatch.resolve.manifests import settings, strings
from predispatch.resolve.values import Foreign, Missing, Module, Unknown, Value, either

_SUFFIXES = (".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".svelte")
_COMPILED = lazy(r"(?:\.d)?\.[cm]?[jt]sx?$")
_OUTPUT = lazy(r"(^|/)(?:dist|build|lib|out)(?:/(?:esm|cjs|types|src))?/")
_CONFIGS = ("tsconfig.json", "jsconfig.json")


def find_module(ground: Ground, name: str, importer: str | None) -> Value | Missing:
    specifier = name.partition("?")[0]
    if specifier.startswith("."):
        if importer is None:
            return Unknown("a relative import needs the file that it is in")
        return _first(ground, name, [join(posixpath.dirname(importer), specifier)])
    answers = [_aliased(ground, specifier, config) for config in _configs(ground, importer)]
    if found := [each for each in answers if isinstance(each, Module)]:
        return either(found[:1] if importer else found)
    packaged = _in_package(ground, specifier, importer)
    if isinstance(packaged, Module):
        return packaged
    if answer := next((each for each in answers if each), packaged):
        return answer
    if specifier.startswith("$lib") and (folder := _svelte_project(ground, importer)) is not None:
        return _first(ground, name, [join(folder, "src/lib" + specifier.removeprefix("$lib"))])
    aliased = specifier.startswith(("@/", "~", "#", "/", "$"))
    return Unknown(f"no `tsconfig.json` says where `{name}` leads") if aliased else Foreign(name)


def _svelte_project(ground: Ground, importer: str | None) -> str | None:
    """SvelteKit writes its alias in a `tsconfig.json` that is not committed."""
    return next((each for each in parents(importer or "") if ground.is_file(join(each, "svelte.config.js"))), None)


def source(ground: Ground, base: str) -> Module | None:
    stem = _COMPILED.sub("", base)
    tried = (*(stem + each for each in _SUFFIXES), base, *(f"{base}/index{each}".lstrip("/") for each in _SUFFIXES))
    exact = base.endswith((".mjs", ".cjs")) and ground.is_file(base)
    path = base if exact else next((each for each in tried if ground.is_file(each)), None)
    return None if path is None else Module("typescript", path)


def _first(ground: Ground, name: str, bases: list[str]) -> Module | Missing | Unknown:
    for base in bases:
        if found := source(ground, base):
            return found
    for base in bases:
        if ground.kind(base) in (Kind.SUBMODULE, Kind.OUTSIDE) or ground.is_file(f"{base}/package.json".lstrip("/")):
            return Unknown(f"`{base}` is a package of its own, or outside the repository")
        if "+types/" in base or "$types" in base or any(ignored_by(ground, base + end) for end in ("", ".ts")):
            return Unknown(f"`{base}` may be generated")
    return Missing(name, path=bases[0])


def _configs(ground: Ground, importer: str | None) -> list[str]:
    """Those beside the nearest one above a file, or all of them for a snippet whose file is not known."""
    if importer is None:
        return [path for name in _CONFIGS for path in sorted(ground.named(name), key=len)[:50]]
    for folder in parents(importer):
        names = [name for name in ground.children(folder) if re.fullmatch(r"[tj]sconfig(\.[\w.-]+)?\.json", name)]
        if names:
            return [posixpath.join(folder, name) for name in sorted(names, key=len)]
    return []


def _options(ground: Ground, config: str, depth: int = 0) -> dict[str, tuple[Any, str]]:
    """The compiler's options, each with the folder of the file that sets it."""
    found: dict[str, tuple[Any, str]] = {}
    read, folder = settings(ground, config), posixpath.dirname(config)
    for parent in strings(read.get("extends")) if depth < 8 else ():
        path = join(folder, parent if parent.endswith(".json") else parent + ".json")
        found |= _options(ground, path, depth + 1) if ground.is_file(path) else {}
    return found | {key: (value, folder) for key, value in section(read, "compilerOptions").items()}


def _aliased(ground: Ground, specifier: str, config: str) -> Module | Missing | Unknown | None:
    options = ground.memo(("tsconfig", config), lambda: _options(ground, config))
    (paths, folder), (base, base_folder) = options.get("paths", ({}, "")), options.get("baseUrl", (None, ""))
    root = join(base_folder, base) if isinstance(base, str) else folder
    for pattern, targets in _matches(section(paths), specifier):
        answer = _first(ground, specifier, [join(root, each) for each in targets])
        # `*` and `@*` match libraries too.
        return answer if isinstance(answer, Module) or len(pattern.rstrip("*")) > 1 else None
    return source(ground, join(root, specifier)) if isinstance(base, str) else None


def _matches(patterns: Mapping[str, Any], specifier: str) -> Iterator[tuple[str, list[str]]]:
    """Each pattern that fits, the most exact first, with its targets filled in."""
    for pattern in sorted(patterns, key=lambda each: ("*" in each, -each.find("*"))):
        head, star, tail = pattern.partition("*")
        fits = specifier.startswith(head) and specifier.endswith(tail) if star else specifier == pattern
        if fits and (targets := strings(patterns[pattern])):
            yield pattern, [each.replace("*", specifier[len(head) : len(specifier) - len(tail)]) for each in targets]


def _packages(ground: Ground) -> dict[str, str]:
    paths = (path for path in ground.named("package.json") if not {"node_modules", "fixtures"} & set(path.split("/")))
    named = ((settings(ground, path).get("name"), path) for path in sorted(paths, key=len, reverse=True))
    return {name: posixpath.dirname(path) for name, path in named if isinstance(name, str)}


def _in_package(ground: Ground, specifier: str, importer: str | None) -> Module | Missing | Unknown | None:
    if specifier.startswith("#"):
        folder = next((each for each in parents(importer or "") if ground.is_file(join(each, "package.json"))), "")
        mapped = section(settings(ground, join(folder, "package.json")), "imports")
        targets = next((targets for _, targets in _matches(mapped, specifier)), [])
        return _built_from(ground, specifier, folder, targets) if targets else None
    name = "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])
    packages = ground.memo("packages", lambda: _packages(ground))
    if name not in packages:
        return None
    folder = packages[name]
    manifest, inner = settings(ground, join(folder, "package.json")), "." + specifier[len(name) :]
    exports = manifest.get("exports")
    mapped = section(exports) if any(key.startswith(".") for key in section(exports)) else {".": exports}
    targets = next((targets for _, targets in _matches(mapped, inner)), [])
    if inner == ".":
        targets += [
            *strings([manifest.get(key) for key in ("source", "types", "module", "main")]),
            "src/index",
            "index",
        ]
    answer = _built_from(ground, specifier, folder, [*targets, inner, f"src/{inner}"] if inner != "." else targets)
    return Unknown(f"the entry of `{name}` is built") if inner == "." and isinstance(answer, Missing) else answer


def _built_from(ground: Ground, specifier: str, folder: str, targets: list[str]) -> Module | Missing | Unknown:
    """A package points at what it builds, and that is made from the same path in `src/`."""
    sources = [join(folder, _OUTPUT.sub(r"\1src/", each, count=1)) for each in targets]
    plain = (source(ground, join(folder, each)) for each in targets)
    return next((each for each in plain if each), None) or _first(ground, specifier, sources)
