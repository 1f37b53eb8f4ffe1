"""Asking a footprint's questions again, to see whether any answer has changed."""

from collections.abc import Callable

from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Question
from predispatch.core.text import sha256
from predispatch.ground.contents import contents
from predispatch.ground.history import describe_commit, removal
from predispatch.ground.view import Ground

_ASK: dict[str, Callable[[Ground, str], object]] = {
    "kind": lambda ground, path: str(ground.kind(path)),
    "files": Ground.files,
    "children": Ground.children,
    # What a model is shown of a folder. Committing a pin must not make it stale.
    "listing": lambda ground, folder: [name for name in ground.children(folder) if name != ".predispatch/"],
    "named": Ground.named,
    "glob": Ground.glob,
    "size": Ground.size,
    # A checkout may have other line ends than its commit.
    "read": lambda ground, path: sha256(ground.read(path).replace(b"\r\n", b"\n")),
    "blob": Ground.blob_id,
    "search": lambda ground, question: ground.search(*question.split("\t")),
    "word": lambda ground, question: ground.search(*question.split("\t"), word=True),
    "contents": contents,
    "removal": removal,
    "commit": describe_commit,
}


def answer_digest(ground: Ground, question: Question) -> str:
    """A short digest of what the real tree answers, with nothing laid over it."""
    kind, argument = question
    try:
        answer = _ASK[kind](ground.base, argument) if kind in _ASK else None
    except OutOfReach as reason:
        answer = str(reason)
    return sha256(repr(answer))[:16]
