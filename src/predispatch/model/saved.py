"""Replies saved outside the tree, each good for as long as the ground gives the answers that it rested on."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from predispatch.core.cache import cache_folder
from predispatch.core.errors import ServiceError
from predispatch.core.files import write_atomically
from predispatch.core.ruling import Question
from predispatch.ground.answers import answer_digest
from predispatch.ground.view import Ground
from predispatch.model.conversation import Misfit, Reply, Schema, checked

VERSION = 1
_KEPT = 2_000


def _file(key: str) -> Path:
    return cache_folder() / "replies" / f"{key}.json"


def load_replies(key: str, schema: Schema, ground: Ground) -> tuple[list[Reply], set[Question]] | None:
    """A damaged file counts as none. What it holds is checked again like any reply."""
    with suppress(OSError, ValueError, KeyError, TypeError, Misfit):
        saved = json.loads(_file(key).read_bytes())
        answers = {(str(kind), str(argument)): digest for kind, argument, digest in saved["answers"]}
        replies = [checked(each, schema) for each in saved["replies"]]
        if (
            saved["schema"] == VERSION
            and replies
            and all(answer_digest(ground, each) == answers[each] for each in answers)
        ):
            return replies, set(answers)
    return None


def save_replies(key: str, replies: list[Reply], asked: Iterable[Question], ground: Ground) -> None:
    """A cache that cannot be written only costs money later, so it does not fail the run."""
    answers = [[*each, answer_digest(ground, each)] for each in sorted(asked)]
    file = _file(key)
    with suppress(OSError, ServiceError):
        write_atomically(file, json.dumps({"schema": VERSION, "answers": answers, "replies": replies}).encode())
        files = list(file.parent.glob("*.json"))
        for old in sorted(files, key=os.path.getmtime)[: -_KEPT // 2] if len(files) > _KEPT else ():
            old.unlink()
