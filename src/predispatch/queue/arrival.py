"""Whether a finished packet's work is really in a commit."""

import json
import os
from collections.abc import Iterable
from functools import partial

from predispatch.core.change import Action, Change
from predispatch.ground.git import Repository
from predispatch.queue.database import Row

TRAILER = "Predispatch-Packet"


def promises_text(changes: Iterable[Change]) -> str:
    return json.dumps([[each.action, each.path] for each in changes if each.certain and not each.folder])


def find_trailer(repository: Repository, sha256: str, tip: str, since: str) -> str | None:
    """The commit in `tip` that landed a packet's text. `since` only shortens the search, and may be unknown here."""
    search = ("rev-list", "--ignore-missing", "-1", "-F", f"--grep={TRAILER}: {sha256}", tip, f"^{since}", "--")
    return repository.git(*search).decode().strip() or None


def has_arrived(repository: Repository, finished: Row, tip: str) -> bool:
    """`finished` has the packet's `result`, `sha256`, `admitted` and `promises`."""
    if finished.result in (None, tip):
        return True
    fork = repository.git("merge-base", finished.result, tip, check=False).decode().strip()
    if fork == finished.result or find_trailer(repository, finished.sha256, tip, fork or finished.admitted):
        return True
    promises = json.loads(finished.promises)
    if fork:
        # It was squashed or rebased, or it has not been merged. Its own diff tells best.
        names = os.fsdecode(repository.git("diff-tree", "-r", "-z", "--name-only", fork, finished.result))
        changed = names.split("\0")[:-1]
        promised = {path for _, path in promises}.intersection(changed)
        return all(map(partial(_has_change, repository, fork, finished.result, tip), promised or changed))
    return bool(promises) and all(_is_kept(repository, finished.admitted, tip, *each) for each in promises)


def _has_change(repository: Repository, fork: str, result: str, tip: str, path: str) -> bool:
    """Later commits may have edited the file again, so most of the change is enough."""
    old, new, now = (repository.blob(f"{commit}:{path}") for commit in (fork, result, tip))
    if new == now or new is None or now is None or old == now:
        return new == now
    before, after, present = ({line.strip() for line in (each or b"").splitlines()} for each in (old, new, now))
    added, removed = after - before, before - after
    if added:
        return old is None or len(added & present) * 2 > len(added)
    return len(removed & present) * 2 <= len(removed)


def _is_kept(repository: Repository, base: str, tip: str, action: str, path: str) -> bool:
    """For work whose commit this clone has never seen."""
    now = repository.blob(f"{tip}:{path}")
    if action == Action.DELETE:
        return now is None
    return now is not None and now != repository.blob(f"{base}:{path}")
