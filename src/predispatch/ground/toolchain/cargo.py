"""What `Cargo.toml` declares."""

from typing import Any

from predispatch.ground.toolchain.documents import Listing, document, keyed, own_files, readable, section, texts
from predispatch.ground.view import Ground

MANIFEST = "Cargo.toml"
_TABLES = ("dependencies", "dev-dependencies", "build-dependencies")


def packages(ground: Ground) -> dict[str, str]:
    """The manifest of each package, by its name."""
    paths = reversed(own_files(ground, MANIFEST))
    return {name: path for path in paths for name in texts(section(readable(ground, path), "package").get("name"))}


def _dependencies(read: dict[str, Any]) -> dict[str, Any]:
    owners = (read, *section(read, "target").values())
    return {name: value for owner in owners for table in _TABLES for name, value in section(owner, table).items()}


def dependencies(ground: Ground, path: str) -> Listing:
    return keyed(ground, path, list(_dependencies(document(ground, path))), "dependencies")


def workspaces(ground: Ground, table: str) -> list[Listing]:
    """What each workspace offers its members to inherit from a table such as `workspace.package`, shallowest first."""
    read = ((path, readable(ground, path)) for path in own_files(ground, MANIFEST))
    offered = ((path, section(each, *table.split("."))) for path, each in read if "workspace" in each)
    return [keyed(ground, path, list(names), table) for path, names in offered]


def features(ground: Ground, path: str) -> Listing:
    read = document(ground, path)
    optional = [name for name, value in _dependencies(read).items() if section(value).get("optional")]
    return keyed(ground, path, [*section(read, "features"), *optional, "default"], "features")


def stated_targets(ground: Ground, path: str, sort: str) -> list[str]:
    """The names in the `[[bin]]`, `[[test]]`, `[[example]]` or `[[bench]]` tables."""
    tables = readable(ground, path).get(sort)
    return texts([section(each).get("name") for each in tables]) if isinstance(tables, list) else []
