"""How test runners, compilers and linters report a fault in the code. Each pattern is matched against one line."""

import re

from predispatch.core.patterns import lazy


def _any(*patterns: str) -> re.Pattern[str]:
    # Task runners and Docker put a tag before each line.
    return lazy(rf"(?:\[[\w:. -]{{1,40}}\] |#\d+ [\d.]+ )?\s*+(?:{'|'.join(patterns)})")


_SOURCE = r"[\w@./\\:()\[\]-]{1,300}\.[a-zA-Z]{1,5}"

TEST_FAILURE = _any(
    r"--- FAIL: |FAIL(?:$|[:\s])|FAILED(?:$|[ :(])|not ok \d|(?:panic|Error): (?:[Tt]est|Hook) timed out",
    r"(?:E\s+)?(?:[\w.]{0,60}\.)?Assertion(?:Failed)?Error\b|E {3}\S|[=_]{3,}+ (?:FAILURES|ERRORS) ",
    r"[✖✕✗×✘] (?!\[?API |\d+ problems?)|● \S.{0,200} › |[ℹ#] fail [1-9]|expect\(.{0,100}\)\.\w",
    r"(?:=++ )?(?:\d+ \w+, ){0,5}[1-9]\d* (?:failed|failing)(?:$|[, ])",
    r"(?:=++ )?(?:\d+ \w+, ){0,5}\d+ errors? in [\d.]+s",
    r"Test(?:s| Suites| Files):?\s+[1-9]\d* failed|Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])",
    r"❯ \S+:\d+:\d+$|rspec \./\S+ # ",
    r"test result: FAILED|test \S+ \.\.\. FAILED|error: test failed|(?=\S*::)\S++ FAILED|assertion .{0,30}failed",
    r"\d+ (?:examples?|tests?|runs),(?: \d+ assertions,)? [1-9]\d* failures?|Failed! +- Failed:",
    r"\d+ tests? (?:completed, \d+ )?failed",
)
BUILD_ERROR = _any(
    rf"{_SOURCE}(?::\d+(?::\d+)?:?|\(\d+,\d+\):) (?:- )?(?:fatal )?error\b(?! (?:is|return))",
    r"error(?:\[E\d+\]| TS\d+):|\[ERROR\] \S+\.(?:java|kt):\[|\[ERROR\] COMPILATION ERROR|e: \S+\.kts?:",
    r"FAIL\s.{0,300}\[build failed\]|\S{1,300}\.go:\d+.{0,500}\(typecheck\)$|.{0,300}import cycle not allowed",
    r".{0,300}: undefined reference to |Failed to compile|error during build:|(?:✘ )?\[ERROR\] Could not resolve \"",
)
LINT_FINDING = _any(
    rf"{_SOURCE}:\d+:\d+: (?:[A-Z]{{1,4}}\d{{3,4}}\b|.{{1,500}} \([a-z]\w+\)$)",
    r"\d+:\d+ +(?:error|warning)  |✖ \d+ problems?|[1-9]\d* issues:$|Found \d+ errors?\b",
    r"[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]",
    r"Would reformat: |.{0,10}Code style issues found|In \S+ line \d+:$",
)
# The compiler, `go vet` and `gofmt` say nothing but the place. It is a build error unless a linter signs it.
GO_DIAGNOSTIC = _any(r"(?:vet: )?\S{1,300}\.go:\d+:\d+: ")
MERGE_CONFLICT = _any(r"CONFLICT \(|Automatic merge failed|error: could not apply [0-9a-f]{7}")
PROGRAM_FAULT = _any(
    r"(?:Uncaught )?(?:Key|Name|Attribute|Import|ModuleNotFound|Index|Reference|Syntax|Indentation|ZeroDivision"
    r"|UnboundLocal|NotImplemented|Range|Recursion)Error(?::|$)",
    r"(?:Uncaught )?(?:Type|Value)Error: (?!.{0,80}(?i:fetch|terminated|network|auth|api.key|not resolve))",
    r"panic: runtime error|.{0,100}\b(?:NullPointer|IndexOutOfBounds|ClassCast)Exception\b",
)
PASSING = _any(
    r"[✔✓√] |ok\s+(?:\d|\S+\s+(?:\(cached\)|[\d.]+s))|--- (?:PASS|SKIP)|PASS(?:ED)?\b|=== (?:RUN|PAUSE|CONT|NAME)",
    r"# Subtest|(?=\S*::)\S++.{0,300} (?:PASSED|SKIPPED)|.{1,300} \.\.\. (?:ok|ignored)$|\?\s+\S+\s+\[no test files\]",
)
