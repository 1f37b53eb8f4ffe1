"""The one module that writes to git."""

import os
import time
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path

import git

from predispatch.core.errors import ServiceError
from predispatch.core.records import frozen
from predispatch.core.secrets import mask

# A hook that starts the worker exports these, and they would point every command at the user's own checkout.
REDIRECTING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")

_SETTINGS = ("core.filesRefLockTimeout=5000", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false")
_NO_HOOKS = f"core.hooksPath={os.devnull}"


class GitError(ServiceError):
    pass


@frozen
class Git:
    """Each call is a process of its own, so threads can share it, which they cannot do with a `git.Repo`."""

    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, *arguments: str, tries: int = 1, seconds: float | None = None, **environment: str) -> str:
        """`tries` is for commands that read every worktree, and so fail while another worker is making one."""
        # Git LFS uploads from the pre-push hook.
        settings = _SETTINGS if arguments[0] == "push" else (*_SETTINGS, _NO_HOOKS)
        command = ["git", "-C", str(self.folder), *(word for each in settings for word in ("-c", each)), *arguments]
        for tries_left in reversed(range(tries)):
            status, output, complaint = git.Git("/").execute(
                command,
                with_extended_output=True,
                with_exceptions=False,
                kill_after_timeout=seconds,
                env={**self.environment, **environment, "GIT_TERMINAL_PROMPT": "0"},
                # Out of reach of Ctrl-C, so that it never leaves a lock file behind.
                start_new_session=True,
            )
            if status == 0:
                return os.fsdecode(output)
            time.sleep(0.2 if tries_left else 0)
        raise GitError(mask(f"git {arguments[0]} failed: {complaint.strip() or os.fsdecode(output)}"))

    def names(self, *arguments: str, **environment: str) -> list[str]:
        """For a command that was given `-z`."""
        return self(*arguments, tries=1, seconds=None, **environment).split("\0")[:-1]


def with_identity(folder: Path) -> Git:
    """On a machine where git knows nobody, commits are made in the product's name."""
    try:
        Git(folder)("var", "GIT_COMMITTER_IDENT")
    except GitError:
        parts = {"NAME": "predispatch", "EMAIL": "predispatch@localhost"}
        return Git(folder, {f"GIT_{role}_{key}": parts[key] for role in ("AUTHOR", "COMMITTER") for key in parts})
    return Git(folder)
