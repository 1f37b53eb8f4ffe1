"""What is left of a failure when all that varies from run to run is taken out."""

import re
from collections.abc import Iterable, Sequence

from predispatch.core.patterns import lazy
from predispatch.core.secrets import mask
from predispatch.core.text import composed, sha256
from predispatch.triage.diagnostics import PASSING
from predispatch.triage.subject import NARRATION
from predispatch.triage.temporary import without_temporary_paths

# Above this many lines from the end, only the lines that speak of a failure count.
_LAST_LINES = 2_000
_FAILING = lazy(r"rror|FAIL|fail|ssert|xpected|panic|not ok")

_NOISE = lazy(
    r"\s*+(?:(?:Compiling|Checking|Finished|Download(?:ing|ed)|Collecting|Blocking|go: downloading) |Using --rand"
    r"|(?:platform|rootdir|cachedir|plugins|configfile|hypothesis profile|collect(?:ed|ing))\b|Seed:|-test\.shuffle"
    r"|Randomized with seed|Run options: --seed|[ℹ#] (?:tests|suites|pass) \d|1\.\.\d|running \d+ tests?$|\W*+$"
    # Progress marks, and the numbered source around an error, which moves with the line numbers.
    r"|(?:\S+\.py )?[.FEsxX]++\s*+(?:\[ *\d+%\])?$|(?:>\s*+)?\d+\s*+[|│]|(?:=>)?0x[0-9a-f]+:(?:[ \[\]][0-9a-f]{2}){8})"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_TIME = (
    rf"(?:\d{{4}}[-/]\d\d[-/]\d\d[T _]|(?:[A-Z][a-z]{{2}},? )?(?:{_MONTH} +\d\d?|\d\d? {_MONTH} \d{{4}}) "
    rf"|[IWEF]\d{{4}} )?"
    r"\d\d?[:_]\d\d[:_]\d\d(?:[.,_]\d+)?(?:Z|[+-]\d\d:?\d\d| [AP]M)?"
)
_DURATION = r"(?:\d++(?:\.\d++)? ?(?:[nµμum]?s|m|h|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?)(?![A-Za-z]) ?){1,4}"


def _rules(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(lazy(pattern), replacement) for pattern, replacement in rules]


_EVERYWHERE = _rules(
    (r"==\d+==|\(node:\d+\)|(?<=[a-z])\[\d{3,7}\](?=:)|(?<=' )\(\d+\)(?= panicked)", "<pid>"),
    (r"(?i)\b(p?pid|tid|goroutine)([\"']?[ =:#(-]{1,3})\d+", r"\1\2<n>"),
    (r"\b\d+ (?=Segmentation fault|Killed|Aborted)", ""),
    (r"[=_!⎯─-]{4,}+|[\^~]{2,}+|\[ *\d+%\]|\[gw\d+\]|\(cached\)|\[\d+/\d+\]$", " "),
    (rf"^\W{{0,3}}{_TIME}|(?<![\w.])(?:time|ts|timestamp)\"?[=:] ?\"?(?:{_TIME}|[\d.]{{10,}})", "<time>"),
    (rf" ?[(\[](?:{_DURATION}|\d+:\d\d:\d\d)[)\]]\s*+$", ""),
    (r"(\.[A-Za-z]{1,6}|\bnode:[\w/]{1,80}|<anonymous>|Makefile|\(eval\))(?::\d+){1,2}\b", r"\1"),
    (r"(\.[A-Za-z]{1,6}):?[(\[]\d+(?:, ?\d+)?[)\]]", r"\1"),
    (r"(?<!['\"])\b([Ll]ine|[Cc]ol(?:umn)?):? \d+", r"\1 <n>"),
    (r"^\s*+(?:\d+:\d+(?= )|\d+\)|#\d+ [\d.]+(?= ))|(?<=^not ok )\d+", ""),
    (r"(?<=\bat )0x[0-9a-fA-F]+|\+0x[0-9a-f]+|\b0x[0-9a-fA-F]{9,16}\b", "<address>"),
    (r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]|\bport)([: =]|', )\d{5}\b", r"\1\2<port>"),
    (r"\b(?:req|msg|toolu|call)_\w{16,}", "<id>"),
    (r"\b\d+ (passed|passing|total|skipped|deselected|filtered out|warnings?)\b[,;]?", ""),
    (r"(?<!\S)\S{0,300}\.\.\.$", "..."),
)
# On a line that compares values, a time or a duration is the very thing that went wrong.
_COMPARISON = lazy(
    r"(?i)assert|KeyError|\b(?:expected|received|actual|got|want|left|right)\b| [!=]==? |^(?:E\s++)?\s*+[-+] "
)
_OUTSIDE_VALUES = _rules(
    (r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b", "<id>"),
    (r"(?i)\b(process|thread|worker)([ =:#(-]{1,3})\d+", r"\1\2<n>"),
    (rf"(?<![\w'\":.-]){_TIME}|(?<![\w.'\"])1[5-9]\d{{8}}(?:\d{{3}}|\.\d+)?\b", "<time>"),
    (rf"(?<![\w.'\"]){_DURATION}", "<duration> "),
    (r"(?i)(duration\w{0,8}|elapsed\w{0,8}|took|seed|\btime)(\"?[:= ]{1,3})[\d.:]+", r"\1\2<n>"),
    (r"\b0x[0-9a-fA-F]{5,}\b|(?<![\w.'\"])\d{1,3}(?:\.\d{1,3}){3}(?::\d{5})?\b", "<address>"),
    (r"(?<![\w'\"/])(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])[0-9a-f]{7,64}\b(?![./]\w)", "<hash>"),
)


def essence(lines: Sequence[str], roots: Iterable[str] = ()) -> tuple[str, ...]:
    """The distinct lines that say what failed, masked, in their order. `roots` are folders that the run worked in."""
    early = filter(_FAILING.search, lines[:-_LAST_LINES])
    kept = [line.rstrip() for line in dict.fromkeys([*early, *lines[-_LAST_LINES:]])]
    named = [line.removeprefix("rootdir: ").partition(",")[0] for line in kept if line.startswith("rootdir: ")]
    folders = sorted({root.rstrip("/\\") for root in [*roots, *named] if len(root) > 3}, key=len, reverse=True)
    telling = [line for line in kept if not (_NOISE.match(line) or PASSING.match(line))]
    # An agent never tells of its work in the same words twice, so that counts only when there is nothing else.
    telling = [line for line in telling if not NARRATION.match(line) or _FAILING.search(line)] or telling
    return tuple(filter(None, dict.fromkeys(_steady(line, folders) for line in telling)))


def fingerprint(lines: Iterable[str]) -> str:
    """Of an essence. Its order does not count, since tests run in any."""
    return sha256("\n".join(sorted(lines)))[:16]


def _steady(line: str, roots: list[str]) -> str:
    for root in roots:
        line = line.replace(root, "<tmp>")
    line = without_temporary_paths(mask(composed(line)))
    for pattern, replacement in _EVERYWHERE:
        line = pattern.sub(replacement, line)
    if not _COMPARISON.search(line):
        for pattern, replacement in _OUTSIDE_VALUES:
            line = pattern.sub(replacement, line)
    return " ".join(line.split())
