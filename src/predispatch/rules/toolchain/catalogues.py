"""For each sort of target: which manifests can declare it, how they are read, and how a plan would add one."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from predispatch.claims.commands.targets import Target
from predispatch.core.records import frozen
from predispatch.ground.toolchain import cargo, node, python, runners
from predispatch.ground.toolchain.documents import Entry, Listing, join, own_files, readable, section, texts
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground
from predispatch.rules.toolchain.additions import Addition, spelled


@frozen
class Catalogue:
    noun: str
    files: tuple[str, ...]
    listing: Callable[[Ground, str], Listing]
    shown: str  # a pattern, with NAME for the name
    nouns: str
    upward: bool = True  # the tool looks in the folders above, too
    members: Callable[[Ground], dict[str, str]] | None = None

    def addition(self, target: Target, manifests: list[str]) -> Addition:
        # A Taskfile declares `docs:build` as `build`, in the file that it includes as `docs`.
        name = target.name.rpartition(":")[2] if target.sort == "task" else target.name
        shown = self.shown.replace("NAME", f"(?:{spelled(target.name)}|{spelled(name)})")
        return Addition(target.name, shown, self.nouns, tuple(manifests))

    def everywhere(self, ground: Ground) -> list[str]:
        return [path for name in self.files for path in own_files(ground, name)]

    def homes(self, ground: Ground, target: Target, folder: str) -> list[str] | None:
        """The manifests that the tool would look in. None where the package that it is asked of is not there."""
        if target.sort in ("workspace", "crate") or target.package == "*":
            return self.everywhere(ground)
        if target.package and self.members:
            named = self.members(ground)
            fits = [path for name, path in named.items() if target.package in (name, name.rpartition("/")[2])]
            return fits or [path for name in self.files if ground.is_file(path := join(target.package, name))] or None
        if target.file:
            return [path] if ground.is_file(path := join(folder, target.file)) else []
        return [found] if (found := self._nearest(ground, folder)) else []

    def _nearest(self, ground: Ground, folder: str) -> str | None:
        folders = (folder, *parents(folder)) if self.upward else (folder,)
        return next((path for each in folders for name in self.files if ground.is_file(path := join(each, name))), None)


def _named(*keys: str) -> Callable[[Ground, str], Listing]:
    def listing(ground: Ground, path: str) -> Listing:
        names = texts(section(readable(ground, path), *keys).get("name"))
        lines = enumerate(ground.lines(path), 1)
        entry = Entry(path, next((at for at, line in lines if re.match(r'\s*"?name\b', line)), 1))
        folder = posixpath.dirname(path)
        # npm also takes a workspace's folder, and pnpm its name without the scope.
        others = [] if keys else [folder, *(name.rpartition("/")[2] for name in names)]
        return Listing(entry, dict.fromkeys(filter(None, (*names, *others)), entry))

    return listing


def _cargo_targets(sort: str, ground: Ground, path: str) -> Listing:
    folder = posixpath.dirname(path)
    inside = join(folder, {"bin": "src/bin", "bench": "benches"}.get(sort, f"{sort}s"))
    names = [each.removesuffix("/").removesuffix(".rs") for each in ground.children(inside)]
    names += cargo.stated_targets(ground, path, sort)
    if sort == "bin" and ground.is_file(join(folder, "src/main.rs")):
        names += _named("package")(ground, path).entries
    return Listing(Entry(path), dict.fromkeys(names, Entry(path)))


_CRATE = Catalogue(
    "package",
    (cargo.MANIFEST,),
    _named("package"),
    r"""^\s*name\s*=\s*"NAME"|cargo (?:new|init) .*NAME""",
    r"\bcrate\b|cargo\.toml|workspace member",
    members=cargo.packages,
)
_EXTRA = Catalogue(
    "extra",
    (python.MANIFEST,),
    python.extras,
    r"^\s*\"?NAME\"?\s*=\s*\[|\badd .*--optional[ =]NAME",
    r"\bextras?\b|optional[- ]dependenc",
)
_RULE = r"^\s*+[\"'@]?NAME[\"']?(?: [^:=]*)?:(?!=)"

CATALOGUES = {
    "script": Catalogue(
        "script",
        (node.MANIFEST,),
        node.scripts,
        r"""["']NAME["']\s*:\s*["']|scripts\.NAME""",
        r"\bscripts?\b(?!/)|package\.json",
        members=node.packages,
    ),
    "workspace": Catalogue(
        "package", (node.MANIFEST,), _named(), r'"name"\s*:\s*"[^"]*NAME"', r"\bpackage\b|workspace"
    ),
    "make": Catalogue(
        "target", runners.FILES["make"], partial(runners.targets, "make"), _RULE, "target|makefile", False
    ),
    "just": Catalogue(
        "recipe", runners.FILES["just"], partial(runners.targets, "just"), _RULE, "recipe|target|justfile"
    ),
    "task": Catalogue(
        "task", runners.FILES["task"], partial(runners.targets, "task"), _RULE, r"target|taskfile|` task\b"
    ),
    "turbo": Catalogue("task", node.TURBO, node.turbo_tasks, r"""["'#]NAME["']\s*:\s*\{""", r"turbo|pipeline"),
    "crate": _CRATE,
    "feature": replace(_CRATE, noun="feature", listing=cargo.features, shown=r"^\s*NAME\s*=", nouns="feature"),
    **{
        sort: replace(_CRATE, noun=f"{sort} target", listing=partial(_cargo_targets, sort), nouns=rf"\b{sort}|\.rs\b")
        for sort in ("bin", "test", "example", "bench")
    },
    "extra": _EXTRA,
    "group": replace(
        _EXTRA,
        noun="dependency group",
        listing=python.groups,
        shown=r"^\s*\"?NAME\"?\s*=\s*\[|\badd .*--(?:group[ =])?NAME|poetry\.group\.NAME",
        nouns=r"\bgroups?\b",
    ),
}
