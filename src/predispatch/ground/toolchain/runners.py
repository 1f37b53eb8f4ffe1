"""The targets of make, just and task, with those of the files that they include."""

import posixpath
from collections.abc import Callable

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.ground.toolchain.documents import Entry, Listing, document, join, keyed, section, texts
from predispatch.ground.view import Ground

FILES = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile", "JUSTFILE"),
    "task": tuple(
        f"{stem}{dist}.{end}" for dist in ("", ".dist") for stem in ("Taskfile", "taskfile") for end in ("yml", "yaml")
    ),
}
_MAKE_RULE = lazy(r"([^\s#:=][^#:=]*+)::?(?![:=])")
_MAKE_INCLUDE = lazy(r"\s*+[-s]?include\s++([^#]++)")
_JUST_RECIPE = lazy(r"(?:alias\s++([\w-]++)\s*+:=|@?([A-Za-z_][\w-]*+)(?![^:]*+:=)[^:]*+:)")
_JUST_INCLUDE = lazy(r"""(?:import\??\s++["']([^"']++)|mod\??\s++([\w-]++))""")
_MOST_FILES = 100


def runner_file(ground: Ground, runner: str, folder: str) -> str | None:
    return next((path for name in FILES[runner] if ground.is_file(path := join(folder, name))), None)


def targets(runner: str, ground: Ground, path: str) -> Listing:
    def read() -> Listing:
        listing = Listing(Entry(path))
        _READERS[runner](ground, path, listing, "")
        return listing

    return ground.memo(("targets", runner, path), read)


def _include(ground: Ground, runner: str, path: str, listing: Listing, prefix: str = "") -> None:
    if len(listing.sources) > _MOST_FILES:
        listing.doubts.append("its includes go round in a circle, or are too many to follow")
        return
    listing.sources.append(path)
    try:
        _READERS[runner](ground, path, listing, prefix)
    except OutOfReach as reason:
        listing.doubts.append(f"it includes a file that cannot be read: {reason}")


def _make(ground: Ground, path: str, listing: Listing, prefix: str) -> None:
    for at, line in enumerate(ground.lines(path), 1):
        if included := _MAKE_INCLUDE.match(line):
            # A file of variables, such as `.env`, brings no targets.
            for name in (each for each in included[1].split() if ".env" not in each and not each.endswith(".d")):
                pattern = join(posixpath.dirname(listing.home.path), name)
                for each in (ground.glob(pattern) if "*" in name else []) or [pattern]:
                    _include(ground, "make", each, listing)
        elif line.startswith(("$(eval", "$(foreach", "$(call")):
            listing.doubts.append(f"`{path}` computes some of its rules")
        elif rule := _MAKE_RULE.match(line):
            phony = line[rule.end() :].split() if rule[1].strip() == ".PHONY" else []
            _make_rule(listing, rule[1].split(), phony, Entry(path, at))


def _make_rule(listing: Listing, names: list[str], phony: list[str], entry: Entry) -> None:
    for name in names:
        if "$" in name and "/" not in name:
            listing.doubts.append(f"`{entry.path}` names targets through the variable `{name}`")
        elif "%" in name or name == ".DEFAULT":
            listing.patterns["*" if name == ".DEFAULT" else name.replace("%", "*")] = entry
        else:
            listing.entries[name] = entry
    for name in phony:
        listing.entries.setdefault(name, entry)


def _just(ground: Ground, path: str, listing: Listing, prefix: str) -> None:
    for at, line in enumerate(ground.lines(path), 1):
        included = _JUST_INCLUDE.match(line)
        if included and included[1]:
            _include(ground, "just", join(posixpath.dirname(path), included[1]), listing)
        elif included:
            listing.patterns.update(dict.fromkeys((included[2], f"{included[2]}::*"), Entry(path, at)))
        elif line.startswith("set fallback"):
            listing.doubts.append(f"`{path}` falls back on the justfile above it")
        elif recipe := _JUST_RECIPE.match(line):
            listing.entries[recipe[1] or recipe[2]] = Entry(path, at)


def _task(ground: Ground, path: str, listing: Listing, prefix: str) -> None:
    read = document(ground, path)
    tasks = section(read, "tasks")
    for name, entry in keyed(ground, path, list(tasks), "tasks").entries.items():
        for each in (name, *texts(section(tasks[name]).get("aliases"))):
            (listing.patterns if "*" in each else listing.entries)[prefix + each] = entry
        if name == "default" and prefix:
            listing.entries[prefix[:-1]] = entry
    for name, value in section(read, "includes").items():
        options = section(value)
        included = join(posixpath.dirname(path), "".join(texts(options.get("taskfile", value))[:1]))
        included = runner_file(ground, "task", included) or included
        for each in (name, *texts(options.get("aliases"))):
            _include(ground, "task", included, listing, prefix if options.get("flatten") else f"{prefix}{each}:")


_READERS: dict[str, Callable[[Ground, str, Listing, str], None]] = {"make": _make, "just": _just, "task": _task}
