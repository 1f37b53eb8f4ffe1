"""One attempt's own checkout and branch."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from predispatch.core.text import sha256
from predispatch.ground.git import Repository
from predispatch.queue.address import shown
from predispatch.queue.database import Database
from predispatch.queue.records import Lease
from predispatch.queue.schema import packets
from predispatch.queue.worker.git import Git, GitError


class Conflict(Exception):
    """The work does not merge with what has landed since it began. The message names the files."""


def worktrees_home(repository: Repository, database: Database) -> Path:
    """Outside the checkout and its git folder, where tools would find the user's own packages or refuse to write."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve()
    return cache / "predispatch-worktrees" / sha256(f"{repository.git_dir}\0{shown(database.url)}")[:12]


def attempt_name(lease: Lease) -> str:
    return f"{re.sub(r'[^A-Za-z0-9_]+', '-', lease.packet.key)[-60:].strip('-')}-{lease.token[-8:]}".lstrip("-")


def sweep(repository: Repository, database: Database) -> None:
    """Remove the worktrees of workers that died. Each is named after its lease."""
    home = worktrees_home(repository, database)
    folders = list(home.iterdir()) if home.is_dir() else []
    live = {row.lease for row in database.rows(sa.select(packets.c.lease).where(packets.c.lease.is_not(None)))}
    for folder in folders:
        if folder.name not in live:
            _erase(repository, folder)


def _erase(repository: Repository, folder: Path) -> None:
    # `git worktree prune` would also forget the user's own worktrees on a disk that is not mounted.
    for each in (repository.git_dir / "worktrees" / folder.name, folder):
        shutil.rmtree(each, ignore_errors=True)


class Worktree:
    def __init__(self, repository: Repository, git: Git, home: Path, lease: Lease) -> None:
        self.repository = repository
        self.folder = home / lease.token
        self.branch = f"predispatch/attempt/{attempt_name(lease)}"
        self.base = lease.commit
        self._outer = git
        self._admin = repository.git_dir / "worktrees" / lease.token
        # Named outright, so that nothing an agent does to `.git` leads our commands elsewhere.
        self.git = Git(self.folder, {**git.environment, "GIT_DIR": str(self._admin), "GIT_WORK_TREE": str(self.folder)})
        # An index of our own: in the agent's, a flag can hide a changed file.
        self._index = str(self._admin / "predispatch-index")
        self._planted = self._prepared = self.base

    def create(self, planted: Mapping[str, bytes], inputs: Sequence[str]) -> None:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self._outer("update-ref", f"refs/heads/{self.branch}", self.base)
        self._outer("worktree", "add", "-q", str(self.folder), self.branch, tries=5)
        for path, data in planted.items():
            self._place(path).write_bytes(data)
        if planted:
            self.git("add", "--force", "--", *planted, GIT_LITERAL_PATHSPECS="1")
            self._planted = self.commit(self.git("write-tree"), self.base, "Plant the packet's files")
        if inputs and self.repository.root:
            patterns = (f"--exclude={each}" for each in inputs)
            for path in self._outer.names("ls-files", "-z", "--others", "--ignored", *patterns):
                if (self.repository.root / path).is_file() and not os.path.lexists(self.folder / path):
                    shutil.copy(self.repository.root / path, self._place(path))
        shutil.copy2(self._admin / "index", self._index)
        self._prepared = self._planted

    def mark_prepared(self) -> None:
        """What the set-up and the inputs have added so far is not the agent's work."""
        self._prepared = self._snapshot()

    def collect(self) -> tuple[str, list[str]]:
        """The tree that the agent's work makes, committed or not, and the paths that it changed."""
        tree = self._snapshot()
        changed = self._differing(self._prepared, tree)
        if self._prepared != self._planted and (
            noise := {*self._differing(self._planted, self._prepared)} - {*changed}
        ):
            listing = self._admin / "predispatch-paths"
            listing.write_bytes(b"\0".join(map(os.fsencode, noise)))
            options = (f"--pathspec-from-file={listing}", "--pathspec-file-nul")
            self.git("reset", "-q", self._planted, *options, GIT_INDEX_FILE=self._index, GIT_LITERAL_PATHSPECS="1")
            tree = self.git("write-tree", GIT_INDEX_FILE=self._index)
        return tree, changed

    def commit(self, tree: str, parent: str, message: str) -> str:
        """Commit a tree and make that the attempt's branch, leaving the files as they are."""
        commit = self.git("commit-tree", "-p", parent, "-m", message, tree)
        self.git("symbolic-ref", "HEAD", f"refs/heads/{self.branch}")
        self.git("reset", "-q", commit, "--")
        return commit

    def replay(self, work: str, tip: str, message: str) -> str:
        """Check out `work` on top of `tip`, and give the new commit."""
        self.git("reset", "-q", "--hard", tip, "--")
        self.git("clean", "-fdq")
        try:
            self.git("cherry-pick", "--no-commit", "--no-rerere-autoupdate", work)
        except GitError:
            unmerged = self.git.names("diff", "-z", "--name-only", "--diff-filter=U")
            self.git("reset", "-q", "--hard", work, "--")
            if unmerged:
                raise Conflict(", ".join(unmerged[:5])) from None
            raise
        return self.commit(self.git("write-tree"), tip, message)

    def remove(self, *, keep_branch: bool) -> None:
        _erase(self.repository, self.folder)
        if not keep_branch:
            with suppress(GitError):
                self._outer("update-ref", "-d", f"refs/heads/{self.branch}")

    def _snapshot(self) -> str:
        self.git("add", "--all", GIT_INDEX_FILE=self._index)
        return self.git("write-tree", GIT_INDEX_FILE=self._index)

    def _differing(self, old: str, new: str) -> list[str]:
        return self.git.names("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new)

    def _place(self, path: str) -> Path:
        file = self.folder / path
        if not file.resolve().is_relative_to(self.folder) or ".git" in path.lower().split("/"):
            raise GitError(f"{path} cannot be planted: it leads out of the checkout")
        file.parent.mkdir(parents=True, exist_ok=True)
        return file
