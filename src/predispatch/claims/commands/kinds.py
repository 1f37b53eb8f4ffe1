"""Claims about commands, dependencies and counts."""

from typing import ClassVar

from predispatch.core.claim import Claim
from predispatch.core.records import frozen


@frozen(kw_only=True)
class RunnableClaim(Claim):
    """When the task is done, the shell command `subject` has all that it names: folders, files, scripts and targets."""

    kind: ClassVar[str] = "runnable"


@frozen(kw_only=True)
class CommandClaim(Claim):
    """Before the task starts, the shell command `subject` exits with `status` and prints `output`. Needs `--run`.

    `reads` lists the files and folders that its answer depends on. By default that is the whole tree.
    """

    kind: ClassVar[str] = "command"

    status: int = 0
    output: str | None = None
    reads: tuple[str, ...] = ()


@frozen(kw_only=True)
class DependencyClaim(Claim):
    """The package `subject` is declared in the file `manifest`, or in any manifest if none is given."""

    kind: ClassVar[str] = "dependency"

    manifest: str | None = None


@frozen(kw_only=True)
class TestCountClaim(Claim):
    """The file `subject` defines `count` tests."""

    kind: ClassVar[str] = "test-count"

    count: int


@frozen(kw_only=True)
class MatchCountClaim(Claim):
    """The text `subject` occurs `count` times in the files or folders `paths`, by default in the whole tree."""

    kind: ClassVar[str] = "match-count"

    count: int
    paths: tuple[str, ...] = ()
