"""Claims about the names in code."""

from typing import ClassVar

from predispatch.core.claim import Claim
from predispatch.core.records import frozen


@frozen(kw_only=True)
class NameClaim(Claim):
    """The name `subject`, such as `load` or `Station.datum`, exists, or by its `intent` is absent or is to be created.

    If they are given, it is in the file `path`, at the line `at`.
    """

    kind: ClassVar[str] = "name"

    path: str | None = None
    at: int | None = None


@frozen(kw_only=True)
class ConstantClaim(Claim):
    """The constant `subject`, in the file `path` if that is given, has `value`, written as in the code."""

    kind: ClassVar[str] = "constant"

    value: str
    path: str | None = None


@frozen(kw_only=True)
class SignatureClaim(Claim):
    """The function `subject`, in the file `path` if that is given, has these `parameters`, by name and in order."""

    kind: ClassVar[str] = "signature"

    parameters: tuple[str, ...]
    path: str | None = None


@frozen(kw_only=True)
class NoWriteClaim(Claim):
    """The Python function `subject`, in the file `path` if that is given, writes to no file, database or network."""

    kind: ClassVar[str] = "no-write"

    path: str | None = None
