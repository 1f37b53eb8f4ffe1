"""The plans as they were when they were added, so that any machine can rule on them again."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import field

import sqlalchemy as sa

from predispatch.assess.files import MemoryFiles
from predispatch.core.records import frozen
from predispatch.core.text import sha256
from predispatch.packet.model import Files
from predispatch.queue.database import Database
from predispatch.queue.schema import blobs

_BATCH = 500  # below every database's limit on parameters


@frozen(eq=False)
class RecordedFiles:
    """Remembers what was read through it, and which files were listed: a reader may go by a sibling's name alone."""

    behind: Files
    contents: dict[str, bytes] = field(default_factory=dict)
    listed: set[str] = field(default_factory=set)

    def read(self, path: str) -> bytes | None:
        if path not in self.contents and (data := self.behind.read(path)) is not None:
            self.contents[path] = data
        return self.contents.get(path)

    def under(self, folder: str) -> list[str]:
        paths = self.behind.under(folder)
        self.listed.update(paths)
        return paths

    def snapshot(self) -> tuple[str, dict[str, bytes]]:
        """The snapshot's digest, and the blobs that make it up."""
        contents = {**dict.fromkeys(self.listed, b""), **self.contents}
        digests = {path: sha256(data) for path, data in contents.items()}
        manifest = json.dumps(digests, sort_keys=True).encode()
        return sha256(manifest), {sha256(manifest): manifest, **{digests[path]: contents[path] for path in contents}}


def batches(items: Iterable[str]) -> list[list[str]]:
    listed = list(items)
    return [listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH)]


def save_blobs(connection: sa.Connection, new: Mapping[str, bytes]) -> None:
    for batch in batches(new):
        known = set(connection.scalars(sa.select(blobs.c.digest).where(blobs.c.digest.in_(batch))))
        if missing := [{"digest": digest, "data": new[digest]} for digest in batch if digest not in known]:
            connection.execute(blobs.insert(), missing)


def load_snapshot(database: Database, digest: str) -> MemoryFiles:
    digests: dict[str, str] = json.loads(_load_blobs(database, [digest]).get(digest, b"{}"))
    found = _load_blobs(database, set(digests.values()))
    return MemoryFiles({path: found[each] for path, each in digests.items() if each in found})


def _load_blobs(database: Database, digests: Iterable[str]) -> dict[str, bytes]:
    queries = (sa.select(blobs).where(blobs.c.digest.in_(batch)) for batch in batches(digests))
    return {row.digest: row.data for query in queries for row in database.rows(query)}
