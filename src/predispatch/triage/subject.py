"""Telling the task's own subject matter, which may mention any error at all, from what befell the run."""

import re

from predispatch.core.patterns import lazy
from predispatch.triage import diagnostics

_OWN_FAILURES = (
    diagnostics.TEST_FAILURE,
    diagnostics.BUILD_ERROR,
    diagnostics.LINT_FINDING,
    diagnostics.GO_DIAGNOSTIC,
    diagnostics.MERGE_CONFLICT,
    diagnostics.PROGRAM_FAULT,
)
_OWN_FAILURE = lazy("|".join(pattern.pattern for pattern in _OWN_FAILURES))
_ESCAPES = lazy(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?)")

# What agents and their SDKs put before an error from the API.
API_ERROR = lazy(
    r"""\W{0,12}(?:API Error\b|(?:ERROR: )?(?:unexpected status|stream (?:error|disconnected)|exceeded retry limit)"""
    r"""|(?:Error: )?(?:\d{3} )?\{"type": ?"error"|Claude AI usage limit|(?:anthropic|openai)\.\w+Error: )"""
)
FRAME = lazy(r"""\s++(?:at \S|File "|[\^~]++\s*+$|\d+: +(?:0x|\w+::))|\s*+\d+: 0x""")
NARRATION = lazy(
    r"\s*+(?:[-*•⏺] |\d+\. |[0-9a-f]{7,40} |\[\S+ [0-9a-f]{7,}\] )?"
    r"(?:I(?:['’](?:ve|ll|m))? (?!hit|got|ran into)\w|Wrote |Now |Let me |The (?:\w+ ){1,3}now |Summary: |TODO\b"
    r"|(?:Add|Implement|Fix|Handl|Updat|Creat|Return|Renam|Remov|Document|Refactor|Simulat|Test|Map|Cover)"
    r"(?:e|ed|es|s|ing)? (?!.{0,80}\b(?:failed|error):)|(?:feat|fix|docs|test|chore|refactor)(?:\([^)]{0,40}\))?: )",
    re.IGNORECASE,
)
_QUOTED_CODE = lazy(
    r"\+(?!\+)|-(?:\s\s|\w)|@@ |\s*+(?:>\s*+)?\d+\s*+[|→]|\S{1,300}\.\w{1,5}:\d+[:-]|\s*+(?://|/\*|# )"
    r"|\s*+(?:if|elif|case|raise(?! child_exc)|throw|return|const|let|var|def|class|except|catch|import|assert"
    r"|func|fn)\b[ (]"
    r"|\s*+(?:\w+\.)?[A-Za-z_]+ = |\s*+(?:es|ts|style|py)lint\b|\s*+(?:ruff|mypy|flake8|jest|vitest|pytest|webpack):"
)
_PRETENCE = lazy(
    r"\b(?:asserts?|fixtures?|mock(?:ed|s)?|simulated|stubbed|should (?:return|throw|raise|retry|be))\b(?![/.-]\w)"
    r"|\bexpected\b.{0,80}?\b(?:got|but|received|to (?:be|equal))\b|\bgot\b.{0,80}?\bwant\b",
    re.IGNORECASE,
)
# Words for writing software, which no service uses of itself.
_SHOP_TALK = lazy(
    r"\b(?:the (?:spec|tests?|packet|task)\b|logic|handlers?|error handling|middleware|implementation"
    r"|test cases?)\b(?![/.]\w)",
    re.IGNORECASE,
)
_ALARM = lazy(r"\W{0,12}(?:[\w.]{0,80}(?:Error|Exception)|error|ERROR|fatal|FATAL)\b|.{0,200}?(?:Error|ERROR|error): ")
_WARNING_OR_PATH = lazy(r"(?:\S{1,300}: )?[A-Z]\w{0,40}Warning: |\s*+[\w./-]{1,300}\.[a-z]{1,4}$")


def plain(text: str) -> str:
    """Text without colours, and with one kind of line end."""
    return _ESCAPES.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def is_subject(line: str) -> bool:
    """Whether the line is a test's name, quoted code or an account of the work."""
    if API_ERROR.match(line):
        return False
    if _WARNING_OR_PATH.match(line) or (_SHOP_TALK.search(line) and not _ALARM.match(line)):
        return True
    return bool(
        diagnostics.PASSING.match(line) or _QUOTED_CODE.match(line) or NARRATION.match(line) or _PRETENCE.search(line)
    )


def is_own_failure(line: str) -> bool:
    return _OWN_FAILURE.match(line) is not None


def after_own_failure(lines: list[str]) -> int:
    """The index of the first line past the task's last failing test, compiler error or the like. 0 if it has none."""
    last = next((index for index in reversed(range(len(lines))) if is_own_failure(lines[index])), None)
    if last is None:
        return 0
    end = last + 1
    while end < len(lines) and _is_detail(lines[end]):
        end += 1
    return end


def _is_detail(line: str) -> bool:
    if line.lstrip().startswith("⎿"):
        return False
    return not line or line[0] in " \t}" or line.startswith(("Expected", "Received", "Actual", "- ", "+ ", "? "))
