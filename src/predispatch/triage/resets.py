"""When a limit lifts, from the ways that messages write it."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

_EPOCH = lazy(r"""(?:limit reached\||resets?(?:[_ -]?at)?["']?[:= ]{1,3}["']?)(1\d{9}(?:\d{3})?)\b""", re.I)
_SECONDS = lazy(r"""(?:retry[_-]after|resets_in_seconds)["']?[:= ]{1,3}["']?(\d{1,8})(?![\d.]| ?[a-z]{1,2}\b)""", re.I)
# "Retrying in 5s" is left out: it is the client's own back-off, and says nothing of the limit.
_LEAD = lazy(
    r"""\b(?:resets?|try again|retry(?:Delay)?|regain access|available again|renews?|refresh(?:es)?|wait|until)\b"""
    r"""["':]{0,2} "?(?:(?:in|after|at|on|for|about) ){0,2}""",
    re.I,
)
_UNITS = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60, "s": 1}
_AMOUNT = lazy(
    r"(\d{1,9}(?:\.\d{1,12})?|an?(?= )|a few) ?(ms|milliseconds?|weeks?|days?|hours?|hrs?|min(?:ute)?s?"
    r"|sec(?:ond)?s?|[dhms])"
    r"(?![a-z])(?:,? (?:and )?)?",
    re.I,
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_MOMENT = lazy(
    rf"(?:(?P<weekday>{'|'.join(_WEEKDAYS)}|tomorrow|today)[a-z]{{0,6}}\b,? ?)?"
    r"(?:(?P<iso>\d{4}-\d\d-\d\d)"
    rf"|(?:(?P<month>{_MONTH}) (?P<day>\d\d?)(?:st|nd|rd|th)?|(?P<day2>\d\d?)\.? (?:de )?(?P<month2>{_MONTH}))"
    r"(?:,? (?:de )?(?P<year>\d{4}))?)?"
    r"(?:(?:,? ?at |,? |T)?(?P<clock>\d\d?(?::\d\d){0,2} ?[ap]\.?m\b|\d\d?(?::\d\d){1,2}(?:\.\d+)?|midnight|noon))?"
    r"(?: ?\(?(?P<zone>(?-i:[A-Z][a-z]+(?:/[\w+-]+){1,2}|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|[A-Z]{2,3}T\b|UTC|Z\b))\)?)?",
    re.I,
)
_ZONE_HOURS = {"Z": 0, "UTC": 0, "GMT": 0, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4}


@frozen
class Reset:
    text: str
    at: datetime | None


def from_epoch(seconds: float) -> Reset:
    exact = seconds / 1000 if seconds > 1e11 else seconds
    return Reset(f"{seconds:.0f}", datetime.fromtimestamp(exact, UTC) if exact < 1e11 else None)


def find_reset(message: str, now: datetime) -> Reset | None:
    """`message` is unwrapped. A time with no zone is in the zone of `now`."""
    if epoch := _EPOCH.search(message):
        return from_epoch(int(epoch[1]))
    if seconds := _SECONDS.search(message):
        return Reset(f"{seconds[1]}s", (now + timedelta(seconds=int(seconds[1]))).astimezone(UTC))
    for lead in _LEAD.finditer(message):
        rest = message[lead.end() : lead.end() + 120]
        if reset := _duration(rest, now) or _moment(rest, now):
            return reset
    return None


def _duration(text: str, now: datetime) -> Reset | None:
    seconds, end = 0.0, 0
    while amount := _AMOUNT.match(text, end):
        number, unit = amount[1].lower(), amount[2].lower()
        count = {"a": 1, "an": 1, "a few": 3}.get(number) or float(number)
        seconds += count * (0.001 if unit.startswith(("ms", "milli")) else _UNITS[unit[0]])
        end = amount.end()
    if not end:
        return None
    at = (now + timedelta(seconds=seconds)).astimezone(UTC) if seconds < 1e9 else None
    return Reset(text[:end].removesuffix("and ").rstrip(", "), at)


def _moment(text: str, now: datetime) -> Reset | None:
    match = _MOMENT.match(text)
    if match is None or not any(match[name] for name in ("weekday", "iso", "day", "day2", "clock")):
        return None
    # A date or a zone that does not exist leaves the words, with no time.
    with suppress(ValueError, LookupError, OverflowError, OSError):
        return Reset(match[0].strip(", "), _resolve(match, now).astimezone(UTC))
    return Reset(match[0].strip(", "), None)


def _resolve(match: re.Match[str], now: datetime) -> datetime:
    now = now.astimezone(_zone(match["zone"])) if match["zone"] else now
    clock = _clock((match["clock"] or "midnight").lower())
    if match["iso"]:
        return datetime.combine(date.fromisoformat(match["iso"]), clock, now.tzinfo)
    if name := match["month"] or match["month2"]:
        month, day = _MONTHS.index(name[:3].lower()) + 1, int(match["day"] or match["day2"])
        # With no year, a date that is months past is next year's.
        year = int(match["year"] or now.year + (month < now.month - 5))
        return datetime.combine(date(year, month, day), clock, now.tzinfo)
    moment = datetime.combine(now.date(), clock, now.tzinfo)
    weekday = (match["weekday"] or "").lower()
    if weekday in _WEEKDAYS:
        moment += timedelta(days=(_WEEKDAYS.index(weekday) - now.weekday()) % 7)
        return moment if moment > now else moment + timedelta(days=7)
    # A reset is rounded to the minute, so one that has only just passed is not tomorrow's.
    return moment + timedelta(days=1) if weekday == "tomorrow" or moment < now - timedelta(minutes=2) else moment


def _clock(text: str) -> time:
    if text in ("midnight", "noon"):
        return time(12 if text == "noon" else 0)
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0][:3]
    return time(hour % 12 + 12 * ("p" in text) if text.endswith("m") else hour, minute, second)


def _zone(name: str) -> tzinfo:
    if name in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[name]))
    if offset := re.fullmatch(r"(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?", name):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    from zoneinfo import ZoneInfo

    return ZoneInfo(name)
