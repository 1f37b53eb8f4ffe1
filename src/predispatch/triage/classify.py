"""From the output of one attempt to its class, reset and fingerprint."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.triage.agent_output import Ending, read_ending
from predispatch.triage.attempt import Attempt, FailureClass
from predispatch.triage.cause import TAIL_LINES, Cause, find_cause, match_message
from predispatch.triage.fingerprint import essence, fingerprint
from predispatch.triage.headline import headline
from predispatch.triage.resets import Reset, find_reset, from_epoch
from predispatch.triage.settings import DEFAULTS, TriageSettings
from predispatch.triage.signs import Sign, Strength, signs
from predispatch.triage.subject import after_own_failure, plain

_SHORT_WAIT = timedelta(minutes=5)
_LONG_WAIT = timedelta(hours=1)
_LIMITS = (FailureClass.QUOTA, FailureClass.RATE_LIMIT, FailureClass.OVERLOADED, FailureClass.TRANSIENT)
# A shell's way to say that it could not run a program.
_CANNOT_RUN = (126, 127)
_EXCERPT_CHARACTERS = 300


def classify(
    output: str,
    *,
    stderr: str = "",
    exit_status: int | None = None,
    now: datetime | None = None,
    roots: Iterable[str] = (),
    settings: TriageSettings = DEFAULTS,
) -> Attempt:
    """Read a plain log, or the JSON output of `claude -p` or `codex exec`.

    `output` holds both streams unless `stderr` is given. `now` is when the attempt ended, in the zone that its clock
    times are in. `roots` are the folders that it worked in, whose names then stay out of the fingerprint.
    """
    now = now if now and now.tzinfo else (now or datetime.now()).astimezone()
    ending = read_ending(plain(output))
    errors = plain(stderr).split("\n") if stderr.strip() else []
    found = _cause(ending, errors, signs(settings))
    if found is None:
        attempt = _unexplained(ending, errors, exit_status, roots)
    else:
        cause, lines, line = found
        nearby = " ".join([cause.message, *lines[cause.index + 1 : cause.index + 4]])
        reset = from_epoch(ending.resets_at) if ending.resets_at else find_reset(" ".join(nearby.split()), now)
        attempt = _explained(cause, reset, now, roots)
        attempt = replace(attempt, excerpt=_excerpt(lines[cause.index], cause.sign), line=line)
    return replace(attempt, cost_usd=ending.cost_usd)


def _cause(ending: Ending, errors: list[str], table: Sequence[Sign]) -> tuple[Cause, list[str], int | None] | None:
    """The cause, the lines that it was found in, and its line's number."""
    if stated := _stated_cause(ending, table):
        return *stated, ending.line
    if cause := find_cause(errors, table):
        return cause, errors, cause.index + 1
    if after_own_failure(errors):
        return None
    # Beside a separate standard error, only the very end of the output can be an error message.
    cause = find_cause(ending.log, table, 3 if errors else TAIL_LINES)
    if cause is None or (errors and cause.sign.strength is Strength.LOOSE):
        return None
    return cause, ending.log, cause.index + 1


def _stated_cause(ending: Ending, table: Sequence[Sign]) -> tuple[Cause, list[str]] | None:
    message = plain(f"{ending.message} ({ending.code.strip()})" if ending.code else ending.message)
    lines = message.split("\n")
    cause = None
    if ending.is_error:
        several = len(lines) > 1
        cause = find_cause(lines, table) if several else None
        if cause is None and not (several and after_own_failure(lines)):
            cause = match_message(message, table)
    if ending.rejected and (cause is None or cause.sign.kind is FailureClass.RATE_LIMIT):
        lines = [message if ending.is_error else "rate_limit_event: rejected"]
        cause = Cause(Sign("limit-event", FailureClass.QUOTA, Strength.CODE, ("rejected",)), 0, lines[0])
    return (cause, lines) if cause else None


def _explained(cause: Cause, reset: Reset | None, now: datetime, roots: Iterable[str]) -> Attempt:
    kind = cause.sign.kind
    reset = reset if kind in _LIMITS else None
    wait = reset.at - now if reset and reset.at else None
    # Vendors say "quota" and "rate limit" for either. The length of the wait tells which is meant.
    if wait is not None and kind is FailureClass.RATE_LIMIT and wait > _LONG_WAIT:
        kind = FailureClass.QUOTA
    elif wait is not None and cause.sign.id == "quota" and timedelta(0) <= wait <= _SHORT_WAIT:
        kind = FailureClass.RATE_LIMIT
    lines = essence([cause.message], roots)
    at, text = (reset.at, reset.text) if reset else (None, None)
    return Attempt(kind, fingerprint(lines), at, text, sign=cause.sign.id, essence=lines)


def _unexplained(ending: Ending, errors: list[str], exit_status: int | None, roots: Iterable[str]) -> Attempt:
    said = plain(ending.message).split("\n")
    printed = any(map(str.strip, ending.log)) or bool(errors)
    # What an agent says of a run that it thinks went well differs each time, and the log says what failed.
    counted = said if ending.failed or ending.is_error or not printed else []
    lines = essence([*counted, *ending.log, *errors], roots)
    excerpt, line = "", None
    for source in (ending.log, errors, counted):
        if (index := headline(source)) is not None and (not excerpt or not after_own_failure(ending.log)):
            excerpt, line = source[index], ending.line if source is counted else index + 1
    attempt = Attempt(FailureClass.UNKNOWN, fingerprint(lines), excerpt=_excerpt(excerpt), line=line, essence=lines)
    if exit_status in _CANNOT_RUN and not after_own_failure([*ending.log, *errors]):
        excerpt = attempt.excerpt or f"exit status {exit_status}"
        return replace(attempt, kind=FailureClass.ENVIRONMENT, sign="exit-status", excerpt=excerpt)
    return attempt


def _excerpt(line: str, sign: Sign | None = None) -> str:
    line = mask(line).strip()
    match = sign.pattern.search(line) if sign else None
    if match and match.end() > _EXCERPT_CHARACTERS:
        line = "…" + line[max(0, match.start() - 60) :]
    return clip(line, _EXCERPT_CHARACTERS)
