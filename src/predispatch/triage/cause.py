"""Finding the error that ended a run in a log, and the sign that it shows."""

import re
from collections.abc import Iterator, Sequence

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.triage.signs import Sign, Strength
from predispatch.triage.subject import API_ERROR, FRAME, after_own_failure, is_subject

TAIL_LINES = 20
# How many errors above the tail are tried, from the last one up, and how far from its code an error's text may stand.
_FAR_ERRORS = 200
_REACH = 2_000

_OPENING = lazy(
    r"\W{0,12}(?:\[?\d[\d:.TZ/ +-]{7,32}\]? ?)?\W{0,3}(?:API Error|Error\b|ERROR\b|Attempt \d|Retry(?:ing)? \d"
    r"|Reconnecting)"
    r"""|\s*+[■⚠]|(?:\d{3} )?\{"(?:type|error)"|(?:[\w.]{1,80}Error|stream error):"""
)
_CAUSED = lazy(r"\s*+(?:The above exception was|During handling of the above|Caused by|\[cause\])")
_STRUCTURED = lazy(
    r"""(?:type|code|status|reason|errno|error|info)\\{0,3}["']?(?:\s?[:=]\s?\\{0,3}["'{]?| (?=E[A-Z\d]{3}))\w"""
    r"|(?:Error|Exception|ERR!?|ERROR|error|fatal)(?::| \(|\])|error occurred|^\W{0,8}\w+: |\bspawn\w{0,4} ",
)
_COMPLAINT = lazy(
    r"\b(?:error|err|fail(?:ed|ing|ure)|cannot|can't|unable|could not|refused|dropped|getaddrinfo|connect)\b"
    r"|\b[45]\d\d\b|\(\w+\)",
    re.IGNORECASE,
)
_LAYOUT = lazy(r"(?:\\{1,4}n|[\s│])++")


@frozen
class Cause:
    sign: Sign
    index: int  # of the line that shows the sign
    message: str  # the whole error, unwrapped


def find_cause(lines: list[str], table: Sequence[Sign], tail: int = TAIL_LINES) -> Cause | None:
    """The last error decides. One that stands before the task's own failure, or inside it, decides nothing."""
    start = after_own_failure(lines)
    last = _tail(lines, start, tail)
    guess = None
    for error in reversed(_errors(lines, last, table)):
        cause = _judge(lines, error, table)
        if cause and (cause.sign.strength is not Strength.LOOSE or _OPENING.match(lines[error[0]])):
            return cause
        guess = guess or cause
    for error in _far_errors(lines, start, last[0] if last else start, table):
        if cause := _judge(lines, error, table):
            return cause
    return None if start and guess and not API_ERROR.match(lines[guess.index]) else guess


def match_message(message: str, table: Sequence[Sign]) -> Cause | None:
    """For text that is known to be one error message, such as a field of an agent's JSON."""
    lines = message.split("\n")
    return _first_sign(lines, list(range(len(lines))), table)


def _tail(lines: list[str], start: int, count: int) -> list[int]:
    found: list[int] = []
    for index in reversed(range(start, len(lines))):
        if len(found) == count:
            break
        if lines[index].strip() and not _in_stack(lines, index):
            found.append(index)
    return found[::-1]


def _in_stack(lines: list[str], index: int) -> bool:
    line = lines[index]
    quoted = index > 0 and line.startswith("    ") and lines[index - 1].startswith('  File "')
    # Python's error for a missing program differs from that for a missing file only in where it was raised.
    return bool(FRAME.match(line)) or (quoted and "child_exception_type" not in line)


def _errors(lines: list[str], indexes: list[int], table: Sequence[Sign]) -> list[list[int]]:
    """Lines grouped into errors. An error keeps its wrapped lines, and the errors that caused it."""
    errors: list[list[int]] = []
    chained = False
    for index in indexes:
        line = lines[index]
        if is_subject(line):
            continue
        if errors and (chained or _CAUSED.match(line) or not _opens(line, lines[errors[-1][-1]], table)):
            errors[-1].append(index)
        else:
            errors.append([index])
        chained = bool(_CAUSED.match(line)) or (chained and line.startswith("Traceback"))
    return errors


def _opens(line: str, previous: str, table: Sequence[Sign]) -> bool:
    if "child_exception_type" in previous:
        return False
    if _OPENING.match(line):
        return True
    wrapped = len(previous) >= 60 and previous.rstrip()[-1] not in ".!)}]…"
    named = (sign for sign in table if sign.strength is not Strength.LOOSE)
    return line[0].isupper() and not wrapped and any(sign.pattern.search(line[:_REACH]) for sign in named)


def _far_errors(lines: list[str], start: int, end: int, table: Sequence[Sign]) -> Iterator[list[int]]:
    """Errors above the tail that carry a code, or that the agent marked as the API's. The last comes first."""
    text = "\n".join(lines[start:end])
    present = [code for sign in table for code in sign.codes if code in text] + ["API Error", "usage limit reached|"]
    mentioned = re.compile("|".join(map(re.escape, present)))
    left = _FAR_ERRORS
    for index in reversed(range(start, end)):
        line = lines[index]
        if mentioned.search(line) and (API_ERROR.match(line) or _STRUCTURED.search(line)) and not is_subject(line):
            yield _around(lines, index, start)
            if not (left := left - 1):
                return


def _around(lines: list[str], index: int, start: int) -> list[int]:
    """The lines of an error that is wrapped, or printed as indented JSON."""
    first = last = index
    while first > max(start, index - 8) and lines[first].startswith(" ") and lines[first - 1].rstrip()[-1:] in ",{[":
        first -= 1
    while last < min(len(lines) - 1, index + 8):
        so_far = "".join(lines[first : last + 1])
        if so_far.count("{") <= so_far.count("}"):
            break
        last += 1
    return list(range(first, last + 1))


def _judge(lines: list[str], error: list[int], table: Sequence[Sign]) -> Cause | None:
    # A code in a sentence that reports nothing is only being talked about.
    texts = [lines[index] for index in error]
    reported = len(" ".join(texts).split()) <= 3 or any(_STRUCTURED.search(t) or _COMPLAINT.search(t) for t in texts)
    return _first_sign(lines, error, table if reported else [sign for sign in table if not sign.codes])


def _first_sign(lines: list[str], error: list[int], table: Sequence[Sign]) -> Cause | None:
    parts = [_LAYOUT.sub(" ", lines[index]).replace("\\", "").strip() for index in error]
    message = " ".join(parts)
    # Terminals break lines between words, or in the middle of one.
    wholes = (message, "".join(parts)) if len(parts) > 1 else ()
    for sign in table:
        for index, part in zip(reversed(error), reversed(parts), strict=True):
            if sign.pattern.search(part):
                return Cause(sign, index, message)
        for gap, whole in zip((1, 0), wholes, strict=False):
            if match := sign.pattern.search(whole):
                return Cause(sign, error[_part_at(parts, match.start(), gap)], message)
    return None


def _part_at(parts: list[str], offset: int, gap: int) -> int:
    for number, part in enumerate(parts):
        offset -= len(part) + gap
        if offset < 0:
            return number
    return len(parts) - 1
