"""What a Python project declares, in any of the places where it may."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from predispatch.core.patterns import lazy
from predispatch.ground.toolchain.documents import Entry, Listing, document, keyed, section, texts
from predispatch.ground.view import Ground

MANIFEST = "pyproject.toml"
LOCKS = ("uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock")
_MANIFEST_NAME = lazy(
    r"pyproject\.toml|setup\.(?:py|cfg)|Pipfile|environment\.ya?ml|[\w.-]{0,40}requirements[\w.-]{0,40}\.(?:txt|in)"
)
_NAME = lazy(r"[A-Za-z0-9][\w.-]*+")
_LISTED = lazy(r"""(?:^[\s-]*+|["']|#egg=|=\s)([A-Za-z][\w.-]*+)(?=\s*+(?:$|[\["'<>=~!;@#,\\]))""")


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def is_manifest(path: str) -> bool:
    folder, name = posixpath.split(path)
    return bool(_MANIFEST_NAME.fullmatch(name)) or (folder.endswith("requirements") and name.endswith((".txt", ".in")))


def manifests_in(ground: Ground, folder: str) -> list[str]:
    names = ground.children(folder)
    paths = [posixpath.join(folder, name) for name in names]
    paths += ground.files(posixpath.join(folder, "requirements")) if "requirements/" in names else []
    return sorted(filter(is_manifest, paths), key=lambda path: (not path.endswith(MANIFEST), len(path)))


def dependencies(ground: Ground, path: str) -> Listing:
    """By canonical name. Outside `pyproject.toml`, all that looks like a requirement counts."""
    if path.endswith(MANIFEST):
        found = (_NAME.match(each.strip()) for each in _requirements(document(ground, path)))
        listing = keyed(ground, path, [each[0] for each in found if each], "dependencies")
        return Listing(listing.home, {canonical(name): entry for name, entry in listing.entries.items()})
    lines = enumerate(ground.lines(path), 1)
    listed = ((name, at) for at, line in lines if not line.lstrip().startswith("#") for name in _LISTED.findall(line))
    return Listing(Entry(path), {canonical(name): Entry(path, at) for name, at in listed})


def _requirements(read: dict[str, Any]) -> Iterator[str]:
    poetry = section(read, "tool", "poetry")
    lists = (
        section(read, "project").get("dependencies"),
        section(read, "tool", "uv").get("dev-dependencies"),
        section(read, "tool", "rye").get("dev-dependencies"),
        *section(read, "project", "optional-dependencies").values(),
        *section(read, "dependency-groups").values(),
        *section(read, "tool", "pdm", "dev-dependencies").values(),
        *(section(each).get("dependencies") for each in section(read, "tool", "hatch", "envs").values()),
    )
    for each in lists:
        yield from texts(each)
    for table in (poetry, section(read, "tool", "pixi"), *section(poetry, "group").values()):
        for key in ("dependencies", "dev-dependencies", "pypi-dependencies"):
            yield from section(table, key)


def extras(ground: Ground, path: str) -> Listing:
    read = document(ground, path)
    names = [*section(read, "project", "optional-dependencies"), *section(read, "tool", "poetry", "extras")]
    listing = keyed(ground, path, names, "optional-dependencies")
    static = section(read, "project") or section(read, "tool", "poetry")
    if not static or "optional-dependencies" in texts(section(read, "project").get("dynamic")):
        listing.doubts.append(f"`{path}` leaves its extras to the build")
    return listing


def groups(ground: Ground, path: str) -> Listing:
    read = document(ground, path)
    tool = section(read, "tool")
    names = [*section(read, "dependency-groups"), *section(tool, "poetry", "group")]
    names += section(tool, "pdm", "dev-dependencies")
    names += ["dev"] if any("dev-dependencies" in section(tool, each) for each in ("uv", "poetry")) else []
    return keyed(ground, path, [*names, *(["main"] if "poetry" in tool else [])], "dependency-groups")


def project_name(read: dict[str, Any]) -> str | None:
    return next(iter(texts([section(read, "project").get("name"), section(read, "tool", "poetry").get("name")])), None)
