"""A tool error, and the calls around it."""

from dataclasses import dataclass, field

from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip


@dataclass(slots=True)
class Step:
    """One call. `failed` is None until its result has been read."""

    line: int
    tool: str
    raw_target: str = field(repr=False)
    failed: bool | None = None

    @property
    def target(self) -> str:
        """The file, command or pattern, masked. Few steps are ever shown, so this is not done ahead."""
        return clip(" ".join(mask(self.raw_target).split()))


@frozen
class ToolError:
    file: str
    # The line of the result. The call's line is in `call`.
    line: int
    tool: str
    category: str
    excerpt: str
    preventable: bool
    # None for a result that has no call.
    call: Step | None = None
    before: tuple[Step, ...] = ()
    after: tuple[Step, ...] = ()


@frozen
class Chain:
    kind: str
    file: str
    lines: tuple[int, ...]
    subject: str
    # Of the error that starts it.
    category: str
