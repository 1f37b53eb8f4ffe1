"""Going through transcripts once, in bounded memory."""

import os
from collections import Counter, OrderedDict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from predispatch.core.errors import InputError
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.triage.cause import match_message
from predispatch.triage.settings import DEFAULTS, TriageSettings
from predispatch.triage.signs import signs
from predispatch.triage.tool_errors.advice import preventable
from predispatch.triage.tool_errors.categories import UNCATEGORISED, categorise
from predispatch.triage.tool_errors.chains import ChainFinder
from predispatch.triage.tool_errors.records import Chain, Step, ToolError
from predispatch.triage.transcripts.events import Call, FailedTurn, Result
from predispatch.triage.transcripts.reader import NotATranscript, read_events, transcripts_in

UNKNOWN_TOOL = "unknown"
LISTED_CHAINS = 1_000
# How many calls may await their results, and how many errors are remembered so that their copies can be told.
_OPEN_CALLS = 1_000
_REMEMBERED = 50_000
_TARGET_CHARACTERS = 2_000


@dataclass
class Totals:
    transcripts: int = 0
    categories: Counter[str] = field(default_factory=Counter)
    preventable: Counter[str] = field(default_factory=Counter)
    # Turns that an error from the API ended, by the class of that error.
    failed_turns: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    # By kind and category. `chains` holds only the first of them.
    chain_counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    chains: list[Chain] = field(default_factory=list)

    @property
    def coverage(self) -> float | None:
        """The share of errors that got a category."""
        total = self.categories.total()
        return 1 - self.categories[UNCATEGORISED] / total if total else None


@dataclass(slots=True)
class _Open:
    call: Call
    step: Step
    before: tuple[Step, ...]
    after: list[Step]


class Scan:
    """Iterate over it once for the errors, each with `context` calls on either side. Then `totals` is complete."""

    def __init__(self, paths: Iterable[str], *, context: int = 0, settings: TriageSettings = DEFAULTS) -> None:
        self.totals = Totals()
        self._paths = list(paths)
        self._context = context
        self._settings = settings
        self._seen: OrderedDict[int, None] = OrderedDict()

    def __iter__(self) -> Iterator[ToolError]:
        for path in self._paths:
            yield from self._folder(path) if os.path.isdir(path) else self._file(path)

    def _folder(self, folder: str) -> Iterator[ToolError]:
        before = self.totals.transcripts
        for path in transcripts_in(folder):
            try:
                yield from self._file(path)
            except NotATranscript:
                self.totals.skipped["other_files"] += 1
        if self.totals.transcripts == before:
            raise InputError("this folder holds no transcript of Claude Code or Codex (*.jsonl)", folder)

    def _file(self, path: str) -> Iterator[ToolError]:
        calls: dict[str, _Open] = {}
        recent: deque[_Open] = deque(maxlen=self._context)
        # Errors wait here until the calls after them, and those calls' results, have been read.
        waiting: deque[tuple[ToolError, list[Step]]] = deque()
        chains = ChainFinder()
        for line, event in read_events(path, self.totals.skipped):
            if isinstance(event, Call):
                _open(event, line, calls, recent)
            elif isinstance(event, FailedTurn):
                self._count_turn(event)
            else:
                opened = calls.pop(event.id, None)
                if error := self._result(path, line, event, opened, chains):
                    waiting.append((error, opened.after if opened else []))
                while waiting and (len(waiting) > _OPEN_CALLS or self._settled(waiting[0][1])):
                    error, after = waiting.popleft()
                    yield replace(error, after=tuple(after))
        yield from (replace(error, after=tuple(after)) for error, after in waiting)
        self.totals.transcripts += 1

    def _settled(self, after: list[Step]) -> bool:
        return len(after) == self._context and all(step.failed is not None for step in after)

    def _result(
        self, path: str, line: int, result: Result, opened: _Open | None, chains: ChainFinder
    ) -> ToolError | None:
        call, step = (opened.call, opened.step) if opened else (None, None)
        if step:
            step.failed = result.error is not None
        if result.error is None:
            if call and step and chains.concerns(call):
                self._count_chains(chains.succeeded(call, step.line))
            return None
        if self._is_copy(result):
            return None
        tool = clip(mask(call.tool)) if call and call.tool else UNKNOWN_TOOL
        category, shown = categorise(tool, result.error, self._settings)
        excerpt = clip(mask(shown))
        avoidable = preventable(category, excerpt, call.target if call else "")
        error = ToolError(path, line, tool, category, excerpt, avoidable, step, opened.before if opened else ())
        self.totals.categories[category] += 1
        self.totals.preventable[category] += avoidable
        self._count_chains(chains.failed(error, result.error, call))
        return error

    def _is_copy(self, event: Result | FailedTurn) -> bool:
        """A resumed session repeats earlier records, in the same file or another."""
        if not event.identity:
            return False
        key = hash(event)
        if key in self._seen:
            self.totals.skipped["copies"] += 1
            return True
        self._seen[key] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def _count_turn(self, turn: FailedTurn) -> None:
        if not self._is_copy(turn):
            cause = match_message(turn.message[:_TARGET_CHARACTERS], signs(self._settings))
            self.totals.failed_turns[cause.sign.kind.value if cause else "unknown"] += 1

    def _count_chains(self, chains: Iterable[Chain]) -> None:
        for chain in chains:
            self.totals.chain_counts[chain.kind, chain.category] += 1
            if len(self.totals.chains) < LISTED_CHAINS:
                self.totals.chains.append(chain)


def _open(call: Call, line: int, calls: dict[str, _Open], recent: deque[_Open]) -> None:
    if call.id in calls:
        return
    if len(call.target) > _TARGET_CHARACTERS:
        call = call._replace(target=call.target[:_TARGET_CHARACTERS])
    step = Step(line, call.tool, call.target)
    for earlier in recent:
        earlier.after.append(step)
    calls[call.id] = opened = _Open(call, step, tuple([earlier.step for earlier in recent]) if recent else (), [])
    recent.append(opened)
    if len(calls) > _OPEN_CALLS:
        del calls[next(iter(calls))]
