"""Claims about paths, lines, quoted text and commits."""

from typing import ClassVar

from predispatch.core.claim import Claim
from predispatch.core.records import frozen


@frozen(kw_only=True)
class PathClaim(Claim):
    """The file or folder `subject` exists, or by its `intent` is absent or is to be created."""

    kind: ClassVar[str] = "path"


@frozen(kw_only=True)
class CitationClaim(Claim):
    """The file `subject` has the lines from `first` to `last`."""

    kind: ClassVar[str] = "citation"

    first: int
    last: int | None = None


@frozen(kw_only=True)
class QuoteClaim(Claim):
    """The file `subject` holds `text`, however it is indented or wrapped."""

    kind: ClassVar[str] = "quote"

    text: str


@frozen(kw_only=True)
class CommitClaim(Claim):
    """The repository has the commit `subject`."""

    kind: ClassVar[str] = "commit"
