"""What the commits up to the ground's own can say. A later commit is never evidence."""

import os
from contextlib import suppress
from functools import partial

from predispatch.core.cache import cached
from predispatch.core.errors import ServiceError
from predispatch.core.limits import HISTORY_COMMITS
from predispatch.core.records import frozen
from predispatch.ground.footprint import record
from predispatch.ground.git import Repository
from predispatch.ground.view import Ground


@frozen
class Removal:
    """The commit that took a path away, and where the file is now if it was renamed."""

    commit: str
    now: str | None


def removal(ground: Ground, path: str) -> Removal | None:
    record("removal", path)
    base = ground.base
    commit = _removals(base).get(path)
    now: str | None = path
    for _ in range(8):  # a file may have been renamed several times
        last = _removals(base).get(now or "")
        if now is None or last is None or base.is_file(now):
            break
        now = _renames(base, last).get(now)
    if commit is None:
        return None
    return Removal(commit, now if now and base.is_file(now) else None)


def _removals(base: Ground) -> dict[str, str]:
    """Each deleted path with the last commit that deleted it. Finding renames reads blobs, so that waits."""

    def walk() -> dict[str, str]:
        log = _deletions(base.tree.repository, str(base.commit))
        removed: dict[str, str] = {}
        for entry in reversed(os.fsdecode(log).split("\x01")):
            commit, *paths = entry.split("\0")
            removed.update((path.lstrip("\n"), commit) for path in paths if path)
        return removed

    return base.memo("removals", walk) if base.commit else {}


def _deletions(repository: Repository, commit: str) -> bytes:
    """A commit's history never changes, so it is cached, unless this copy has only a part of it."""
    options = ("--no-renames", "--diff-filter=D", "--name-only", "-z", "--format=%x01%H", f"-n{HISTORY_COMMITS}")
    log = partial(repository.git, "log", *options, commit, "--")
    if not repository.shallow:
        with suppress(ServiceError):
            return cached(("deletions", repository.git_dir, commit), log)
    return log(check=False)


def _renames(base: Ground, commit: str) -> dict[str, str]:
    def compare() -> dict[str, str]:
        options = ("-r", "-M", "-z", "--name-status", "--diff-filter=R", "--no-commit-id", "--no-textconv")
        words = os.fsdecode(base.tree.repository.git("diff-tree", *options, commit, check=False)).split("\0")
        return dict(zip(words[1::3], words[2::3], strict=False))

    return base.memo(("renames", commit), compare)


def is_older(ground: Ground, path: str, days: int) -> bool:
    """Whether a file was there already so many days before the ground's commit."""
    base, repository, top = ground.base, ground.tree.repository, path.partition("/")[0]

    def commit_then() -> str:
        made = int(repository.git("log", "-1", "--no-show-signature", "--format=%ct", str(base.commit), "--"))
        before = f"--min-age={max(made - days * 86400, 1)}"
        return repository.git("rev-list", "-1", "--first-parent", before, str(base.commit), "--", check=False).decode()

    def files_then() -> frozenset[str]:
        then = base.memo(("commit before", days), commit_then).strip()
        options = ("-r", "-z", "--name-only", "--full-tree")
        listing = repository.git("ls-tree", *options, then, "--", top, check=False) if then else b""
        return frozenset(os.fsdecode(listing).split("\0"))

    return bool(base.commit) and base.is_file(path) and path in base.memo(("files before", days, top), files_then)


def describe_commit(ground: Ground, revision: str) -> str | None:
    """A commit's short id and subject, or None if the repository has no such commit."""
    record("commit", revision)
    repository = ground.tree.repository
    commit = repository.find_commit(revision)
    if commit is None:
        return None
    return f"{commit[:10]} {repository.git('log', '-1', '--format=%s', commit, '--').decode(errors='replace').strip()}"


def read_at(ground: Ground, revision: str, path: str) -> bytes | None:
    """A file as it was in another commit."""
    record("commit", revision)
    repository = ground.tree.repository
    commit = repository.find_commit(revision)
    return repository.blob(f"{commit}:{path}") if commit else None
