"""One question that stands for the content of many files, so that a footprint need not list each."""

from collections.abc import Sequence

from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Question
from predispatch.ground.globs import covers
from predispatch.ground.view import Ground


def contents_question(path: str, skipped: Sequence[str]) -> Question:
    return "contents", "\t".join((path, *skipped))


def files_at(ground: Ground, path: str, skipped: Sequence[str]) -> list[str]:
    """A file, or those under a folder, but for the ones that a pattern in `skipped` covers."""
    files = [path] if ground.is_file(path) else ground.files(path)
    return [each for each in files if not any(covers(pattern, each) for pattern in skipped)]


def contents(ground: Ground, argument: str) -> list[tuple[str, str]]:
    path, *skipped = argument.split("\t")
    return [(each, _content(ground, each)) for each in files_at(ground, path, skipped)]


def _content(ground: Ground, path: str) -> str:
    try:
        return ground.tree.blobs[path] if path in ground.tree.links else ground.blob_id(path)
    except OutOfReach as reason:
        return str(reason)
