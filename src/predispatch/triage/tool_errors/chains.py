"""Errors that only make sense together with the calls that follow them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.triage.fingerprint import essence
from predispatch.triage.missing import missing_things
from predispatch.triage.tool_errors.categories import read_error
from predispatch.triage.tool_errors.records import Chain, ToolError
from predispatch.triage.transcripts.events import Call

KINDS = {
    "missing_then_written": "a missing file, then a write of it",
    "same_after_edit": "an error, an edit, the same error",
    "repeated": "the same call failing the same way, with no edit between",
}
_FIXED_BY_EDITS = ("build_error", "test_failure", "lint_error")
_NOT_THE_AGENTS_DOING = ("request_interrupted", "sibling_cancelled")
_MISSING_FILES = 200


@dataclass
class _Failure:
    error: ToolError
    text: str
    target: str
    # The line of the first edit since.
    edit: int | None = None

    @cached_property
    def essence(self) -> frozenset[str]:
        return frozenset(essence(read_error(self.error.tool, self.text).lines))

    @cached_property
    def gist(self) -> tuple[str, ...]:
        return essence([self.error.excerpt])

    def same_as(self, other: "_Failure") -> bool:
        # The deciding lines are compared first, since that is cheap and seldom comes out equal.
        return self.text == other.text or (self.gist == other.gist and self.essence == other.essence)


class ChainFinder:
    """Is told of one transcript's results in order, and keeps a bounded memory of them."""

    def __init__(self) -> None:
        self._missing: dict[str, ToolError] = {}
        self._latest: dict[str, _Failure] = {}
        self._targets: set[str] = set()

    def concerns(self, call: Call) -> bool:
        """Whether this call's success could matter. Most cannot, and they are most of a transcript."""
        return bool(call.writes or call.edits) or call.target in self._targets

    def succeeded(self, call: Call, line: int) -> Iterator[Chain]:
        for category, failure in list(self._latest.items()):
            if call.writes or call.edits:
                failure.edit = failure.edit or line
            elif failure.target == call.target and failure.error.tool == call.tool:
                del self._latest[category]
        for written in call.writes:
            for path in [path for path in self._missing if _same_file(path, written)]:
                error = self._missing.pop(path)
                yield Chain("missing_then_written", error.file, (error.line, line), clip(mask(path)), error.category)

    def failed(self, error: ToolError, text: str, call: Call | None) -> Iterator[Chain]:
        target = call.target if call else ""
        if error.category == "file_not_found":
            for path in missing_things([error.excerpt]) or [target]:
                self._missing[path] = error
            while len(self._missing) > _MISSING_FILES:
                del self._missing[next(iter(self._missing))]
        if error.category in _NOT_THE_AGENTS_DOING:
            return
        earlier, failure = self._latest.get(error.category), _Failure(error, text, target)
        self._latest[error.category] = failure
        self._targets = {each.target for each in self._latest.values()}
        if earlier is None:
            return
        first = earlier.error.line
        if earlier.edit and error.category in _FIXED_BY_EDITS and earlier.same_as(failure):
            yield Chain("same_after_edit", error.file, (first, earlier.edit, error.line), error.excerpt, error.category)
        elif not earlier.edit and target and earlier.target == target and earlier.same_as(failure):
            yield Chain("repeated", error.file, (first, error.line), error.excerpt, error.category)


def _same_file(one: str, other: str) -> bool:
    """A shell names a file from its own folder, and an editing tool from the root."""
    short, long = sorted((path.replace("\\", "/").removeprefix("./") for path in (one, other)), key=len)
    return bool(short) and (short == long or long.endswith(f"/{short}"))
