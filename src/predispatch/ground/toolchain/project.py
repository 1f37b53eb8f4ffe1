"""What a checkout of this repository is likely to be called."""

import re
from contextlib import suppress

from predispatch.core.errors import OutOfReach
from predispatch.ground.toolchain import cargo, go, node, python
from predispatch.ground.toolchain.documents import readable, section, texts
from predispatch.ground.view import Ground


def project_names(ground: Ground) -> frozenset[str]:
    """In lower case. A clone may be called anything, so the manifests and the README's title count too."""
    return ground.memo("project names", lambda: _names(ground))


def _names(ground: Ground) -> frozenset[str]:
    crate = readable(ground, cargo.MANIFEST)
    names = [
        ground.tree.repository.folder.name,
        readable(ground, node.MANIFEST).get("name"),
        python.project_name(readable(ground, python.MANIFEST)),
        section(crate, "package").get("name"),
        section(crate, "workspace", "package").get("repository"),
    ]
    with suppress(OutOfReach):
        names.append(go.module_name(ground, go.MANIFEST))
    with suppress(OutOfReach):
        titles = (line[2:].strip() for line in ground.lines("README.md")[:10] if line.startswith("# "))
        names.append(next(titles, "").replace(" ", "-"))
    return frozenset(re.split(r"[/+]", each.removesuffix(".git"))[-1].lower() for each in texts(names)) - {""}
