"""The integration branch. It moves only by compare-and-swap, here or on a remote."""

from contextlib import suppress

from predispatch.core.errors import InputError
from predispatch.core.secrets import mask
from predispatch.ground.git import Repository
from predispatch.queue.worker.git import Git, GitError

_REMOTE_SECONDS = 600


class RemoteError(GitError):
    """The remote could not be reached, which may pass."""


class Integration:
    def __init__(self, repository: Repository, git: Git, name: str, remote: str | None) -> None:
        self.repository = repository
        self.git = git
        self.name = name
        self.ref = f"refs/heads/{name}"
        self.remote = remote

    def prepare(self, start: str) -> str:
        """Create the branch at `start` if it is new. Gives its tip."""
        try:
            self.git("check-ref-format", self.ref)
        except GitError:
            raise InputError(f"`{self.name}` is not a valid name for a branch") from None
        if not self.remote and (folder := self._checked_out()):
            raise InputError(f"{self.name} is checked out in {folder}, and work never lands in a checkout")
        tip = self._find_tip()
        # Once a person has merged the branch and gone on, it follows them. A shared one is never moved this way.
        if tip is None or (tip != start and not self.remote and self.lacks(tip, other=start) == 0):
            self.swap(tip, start)
        return self.tip()

    def tip(self) -> str:
        tip = self._find_tip()
        if tip is None:
            raise GitError(f"the branch {self.name} has been deleted")
        return tip

    def lacks(self, commit: str, other: str) -> int:
        """How many commits of `commit` are not in `other`."""
        return int(self.git("rev-list", "--count", commit, f"^{other}", "--"))

    def swap(self, old: str | None, new: str) -> bool:
        """Move the branch from `old` to `new`. False if it was no longer at `old`."""
        try:
            if self.remote:
                self._ask_remote("push", "-q", f"--force-with-lease={self.ref}:{old or ''}", spec=f"{new}:{self.ref}")
            elif folder := self._checked_out():
                raise GitError(f"{self.name} has been checked out in {folder}, and work never lands in a checkout")
            else:
                self.git("update-ref", "-m", "predispatch", self.ref, new, old or "")
        except GitError:
            if self._find_tip() == old:
                raise
            return False
        return True

    def _find_tip(self) -> str | None:
        if not self.remote:
            return self.repository.find_commit(self.ref)
        rows = (line.split("\t") for line in self._ask_remote("ls-remote", spec=self.ref).splitlines())
        tip = next((row[0] for row in rows if row[-1] == self.ref), None)
        if tip and not self._has_all_of(tip):
            # Into no ref, so that workers which share this clone do not contend for one.
            self._ask_remote("fetch", "-q", "--no-tags", "--no-write-fetch-head", "--refmap=", spec=self.ref)
        return tip

    def _has_all_of(self, commit: str) -> bool:
        """Another worker's fetch may have stored the commit and not yet its files."""
        with suppress(GitError):
            self.git("rev-list", "--quiet", "--objects", commit, "--not", "--branches", "--remotes")
            return True
        return False

    def _ask_remote(self, *arguments: str, spec: str) -> str:
        try:
            return self.git(*arguments, "--", str(self.remote), spec, seconds=_REMOTE_SECONDS)
        except GitError as error:
            kind = GitError if "rejected]" in str(error) else RemoteError
            raise kind(mask(f"the remote {self.remote} failed: {error}")) from None

    def _checked_out(self) -> str | None:
        folder = self.git("for-each-ref", "--format=%(worktreepath)", self.ref, tries=5).strip()
        return folder if folder and folder != str(self.repository.git_dir) else None
