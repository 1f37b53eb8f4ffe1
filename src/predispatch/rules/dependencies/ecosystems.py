"""For each language: which package an import needs, and the manifests that could declare it."""

import posixpath
import re
import sys
from collections.abc import Callable

from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.ground.toolchain import cargo, distributions, go, node, python
from predispatch.ground.toolchain.documents import Listing, join, own_files
from predispatch.ground.view import Ground

_NODE_OWN = words(
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain "
    "events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl "
    "stream string_decoder timers tls tty url util v8 vm wasi worker_threads zlib bun vscode k6"
)
_RUST_OWN = words("std core alloc proc_macro test crate self super")


def _first_part(package: str) -> list[str]:
    return re.findall(r"[^\W_]+", package.lower())[:1]


@frozen(eq=False)
class Ecosystem:
    names: tuple[str, ...]  # of its manifests
    locks: tuple[str, ...]
    package: Callable[[str], str | None]  # that an import needs; None for the language's own
    declared: Callable[[Ground, str], Listing]
    provides: Callable[[str, str], bool]  # whether a declared name provides that package
    install: str  # a pattern for a command that adds one
    uses: tuple[str, ...]  # how code that imports it reads, with {} for the package
    pathspecs: tuple[str, ...]
    inherits: bool  # a package may use what the manifests above its own declare
    # A name that provides a package holds one of these, once its dashes, dots and underscores are taken out.
    stems: Callable[[str], list[str]] = _first_part

    def manifests_in(self, ground: Ground, folder: str) -> list[str]:
        if python.MANIFEST in self.names:
            return python.manifests_in(ground, folder)
        return [path for name in self.names if ground.is_file(path := join(folder, name))]

    def everywhere(self, ground: Ground) -> list[str]:
        folders = ["", *(posixpath.dirname(path) for name in self.names for path in own_files(ground, name))]
        return [path for folder in dict.fromkeys(folders) for path in self.manifests_in(ground, folder)]


def _python(module: str) -> str | None:
    top = module.partition(".")[0]
    return top if top and top not in sys.stdlib_module_names and top not in distributions.AMBIENT else None


def _node(module: str) -> str | None:
    name = "/".join(module.split("/")[: 1 + module.startswith("@")])
    return name if re.fullmatch(r"(?:@[\w.-]+/)?[a-z\d][\w.-]*", name) and name not in _NODE_OWN else None


def _rust(module: str) -> str | None:
    head = module.removeprefix("::").partition("::")[0]
    return head if head.islower() and head not in _RUST_OWN else None


ECOSYSTEMS = {
    "python": Ecosystem(
        (python.MANIFEST, "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "environment.yml"),
        python.LOCKS,
        _python,
        python.dependencies,
        distributions.provides,
        r"\b(?:uv|poetry|pdm|rye) add\b|\b(?:pip3?|pipenv|conda) install\b|--with\b",
        ("import {}", "from {}"),
        ("*.py",),
        inherits=True,
        stems=distributions.stems,
    ),
    "typescript": Ecosystem(
        (node.MANIFEST,),
        node.LOCKS,
        _node,
        node.dependencies,
        lambda name, package: name in (package, "@types/" + package.lstrip("@").replace("/", "__")),
        r"\b(?:npm|pnpm|yarn|bun|expo)\b.{0,80}\b(?:add|install|i)\b",
        ("from '{}", 'from "{}', "require('{}", 'require("{}'),
        ("*.ts", "*.tsx", "*.js", "*.jsx", "*.mjs", "*.cjs", "*.vue", "*.svelte"),
        inherits=True,
    ),
    "go": Ecosystem(
        (go.MANIFEST,),
        (),
        lambda module: module if "." in module.partition("/")[0].strip(".") else None,
        go.dependencies,
        lambda name, package: f"{package}/".startswith(f"{name}/"),
        r"\bgo get\b",
        ('"{}"',),
        ("*.go",),
        inherits=False,
    ),
    "rust": Ecosystem(
        (cargo.MANIFEST,),
        (),
        _rust,
        cargo.dependencies,
        lambda name, package: name.replace("-", "_") == package.replace("-", "_"),
        r"\bcargo add\b",
        ("use {}::",),
        ("*.rs",),
        inherits=False,
    ),
}
