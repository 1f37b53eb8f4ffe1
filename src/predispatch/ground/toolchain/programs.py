"""The programs that a repository builds."""

import posixpath

from predispatch.ground.toolchain import cargo, node, python
from predispatch.ground.toolchain.documents import Entry, keyed, own_files, readable, section, texts
from predispatch.ground.view import Ground

_TABLES = (("bin",), ("project", "scripts"), ("tool", "poetry", "scripts"))


def programs(ground: Ground) -> dict[str, Entry]:
    found = {posixpath.basename(posixpath.dirname(path)): Entry(path) for path in own_files(ground, "main.go")}
    for manifest in (node.MANIFEST, python.MANIFEST, cargo.MANIFEST):
        for path in own_files(ground, manifest):
            read = readable(ground, path)
            tables = (section(read, *keys) for keys in _TABLES)
            names = [*(name for table in tables for name in table), *cargo.stated_targets(ground, path, "bin")]
            if isinstance(read.get("bin"), str):
                names += (name.rpartition("/")[2] for name in texts(read.get("name")))
            found |= keyed(ground, path, names).entries if names else {}
    return found
