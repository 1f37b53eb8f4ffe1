"""Where the queue is kept. This imports no database driver, so that asking whether there is one is cheap."""

import os
from pathlib import Path

VARIABLE = "PREDISPATCH_DB"


def named_store(given: str | None) -> str | None:
    """What `--db` or the environment says, if either does."""
    return given or os.environ.get(VARIABLE)


def own_store(git_dir: Path) -> Path:
    return git_dir / "predispatch" / "queue.db"
