"""The commits that added or changed a plan."""

import os
from collections.abc import Callable, Iterator

from predispatch.core.errors import ServiceError
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.git import Repository

_PAPER = lazy(r"\.(?:md|txt)$|^(?:\.planning|\.kiro|\.specify|\.beads|\.taskmaster|\.predispatch|specs|openspec)/")
_MAY_BE_PLANS = (":(icase)*.md", "*.json", "*.jsonl")
_FORMAT = "--format=%x01%H %P%x02%s"


@frozen
class Revision:
    """One plan, as one commit left it."""

    commit: str
    parent: str | None
    subject: str
    path: str
    old_path: str | None  # in the parent. None if the plan is new.
    origin: str  # the path that the plan first had, which stays the same through moves
    with_work: bool  # the commit also changed something other than plans and documents


def plan_revisions(repository: Repository, revisions: str, is_plan: Callable[[str], bool]) -> list[Revision]:
    """Oldest first. `revisions` is a commit or `A..B`. A move with no edit is followed, and left out."""
    since, _, until = revisions.rpartition("..")
    span = [repository.commit(until or "HEAD"), *([f"^{repository.commit(since)}"] if since else [])]
    with_work = {
        header.partition(" ")[0]
        for header, paths in _log(repository, "--name-only", "--no-renames", *span)
        if any(not _PAPER.search(path) and not is_plan(path) for path in paths)
    }
    found, origins = [], dict[str, str]()
    for header, fields in _log(repository, "--raw", "-M", "--full-history", *span, "--", *_MAY_BE_PLANS):
        commits, _, subject = header.partition("\x02")
        commit, *parents = commits.split()
        for status, old, new in _changes(fields):
            if status[0] not in "AMR" or not (is_plan(new) or is_plan(old)):
                continue
            origin = origins[new] = new if status == "A" else origins.get(old, old)
            if status != "R100" or not is_plan(old):
                before = None if status == "A" or not is_plan(old) else old
                found.append(
                    Revision(commit, next(iter(parents), None), subject, new, before, origin, commit in with_work)
                )
    return found


def _log(repository: Repository, *arguments: str) -> Iterator[tuple[str, list[str]]]:
    import git

    # Naming the folder outright overrides a GIT_DIR that a hook exported, and no signature program may run.
    command = git.Git(repository.git_dir)(git_dir=str(repository.git_dir), c="log.showSignature=false")
    try:
        output = command.log(
            *("-z", "--no-merges", "--root", "--topo-order", "--reverse", _FORMAT, *arguments),
            stdout_as_string=False,
            env={"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
        )
    except git.GitCommandError as error:
        raise ServiceError(f"git log failed in {repository.folder}: {error.stderr.strip()}") from None
    for entry in (b"\0" + output).split(b"\0\x01")[1:]:
        header, _, rest = entry.partition(b"\0")
        yield header.decode(errors="replace"), [each for each in os.fsdecode(rest).lstrip("\n").split("\0") if each]


def _changes(fields: list[str]) -> Iterator[tuple[str, str, str]]:
    """The status, old path and new path of each entry of a raw diff."""
    rest = iter(fields)
    for modes in rest:
        status, old = modes.rpartition(" ")[2], next(rest)
        yield status, old, next(rest) if status[0] in "RC" else old
