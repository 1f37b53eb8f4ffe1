"""Sorting a tool's error into a category. The first row that matches decides."""

import re
from collections.abc import Callable

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.triage import diagnostics
from predispatch.triage.settings import DEFAULTS, TriageSettings
from predispatch.triage.subject import plain

UNCATEGORISED = "uncategorised"
# Of a longer error, this much of each end is read.
_END_CHARACTERS = 30_000
_LINE_CHARACTERS = 1_000
_WRAPPING = lazy(r"</?tool_use_error>")
_EXIT_CODE = lazy(r"Exit code:? (-?\d+)\s*")


@frozen
class Error:
    tool: str
    lines: list[str]
    lowered: str
    exit_code: str | None


# A test gives the line that shows the category, or None.
Test = Callable[[Error], str | None]


def opens(*patterns: str) -> Test:
    """The tool's own words, on the first line. What follows them is often the agent's or the user's text."""
    pattern = re.compile("|".join(patterns), re.IGNORECASE)
    return lambda error: error.lines[0] if pattern.search(error.lines[0][:300]) else None


def says(hints: str, *patterns: str | re.Pattern[str]) -> Test:
    """Any line. Only lines that hold one of the `hints` are tried, which makes long outputs cheap."""
    words = hints.split("|")
    tests = [re.compile(each, re.IGNORECASE).search if isinstance(each, str) else each.match for each in patterns]

    def test(error: Error) -> str | None:
        present = [word for word in words if word in error.lowered]
        for line in error.lines if present else ():
            lowered = line.lower()
            if any(word in lowered for word in present) and any(matches(line) for matches in tests):
                return line
        return None

    return test


def _mcp_tool(error: Error) -> str | None:
    return error.lines[0] if error.tool.startswith("mcp__") else None


def _exits(code: str) -> Test:
    return lambda error: error.lines[0] if error.exit_code == code else None


_lint = says(":|problem|found |]|style", diagnostics.LINT_FINDING)
_failed_test = says("--- fail|failed ", lazy(r"(?:\[\S+\] )?\s*(?:--- FAIL: |FAILED \S+::)"))
_go_diagnostic = says(".go:", diagnostics.GO_DIAGNOSTIC)
_go_package = says("# ", lazy(r"(?:\[\S+\] )?# (?:[\w.-]+[./]\S+|command-line-arguments)(?: \[\S+\])?$"))


def _go_build(error: Error) -> str | None:
    line = _go_diagnostic(error)
    return line if line and (_go_package(error) or not (_lint(error) or _failed_test(error))) else None


# fmt: off
TABLE: tuple[tuple[str, Test], ...] = (
    ("request_interrupted", opens(
        r"interrupted by (?:the )?user|user (?:doesn.t|does not) want to|user (?:rejected|declined|cancell?ed|denied)",
        r"(?:rejected|aborted|cancell?ed) by (?:the )?user|^aborted$|tool use was rejected")),
    ("request_interrupted", says("by user", r"^\[Request interrupted by user|^aborted by user")),
    ("permission_denied", opens(
        r"^permission (?:to|for) .*denied|^permission to use|requested permissions? to|requires? (?:\w+ )?approval",
        r"(?:denied|blocked) by (?:\w+ ){0,3}(?:hook|policy|sandbox|settings)|^failed in sandbox|sandbox\W{1,2}denied",
        r"was blocked\. for security|^PreToolUse:\S+ hook|^patch rejected")),
    ("sibling_cancelled", opens(r"^sibling tool call errored|^cancelled: parallel tool call")),
    ("mcp_error", opens(
        r"^(?:error: )?MCP (?:error|tool|server)|no such tool available: mcp__|^tool call (?:failed|error)")),
    ("mcp_error", _mcp_tool),
    ("string_not_found", opens(
        r"string (?:to replace )?(?:was )?not found|(?:failed to|could not) find (?:expected lines|context|the string)",
        r"0 occurrences found|old_str\w* .{0,60}did not appear")),
    ("multiple_matches", opens(
        r"found \d+ (?:matches|occurrences) of|multiple (?:occurrences|matches) of|is not unique")),
    ("write_before_read", opens(r"(?:has not|hasn.t) been read|must read (?:the )?file|read it first before")),
    ("file_changed", opens(r"(?:modified|changed) since (?:it was )?(?:last )?read|been unexpectedly modified")),
    ("no_change", opens(r"^no changes to make|original and edited file match")),
    ("file_size_exceeded", opens(
        r"^(?:error: )?(?:file|image|pdf)\b.{0,80}(?:exceeds (?:the )?max|too (?:large|big))")),
    ("invalid_tool_input", opens(
        r"^InputValidationError|^failed to parse function arguments|invalid (?:patch|hunk)")),
    ("unknown_tool", opens(
        r"no such tool available|^agent type .{1,100} not found|^unknown skill|^unsupported .*call")),
    ("timeout", opens(r"^(?:error: )?(?:command|request|operation|search|ripgrep search) timed out|^timeout of \d+")),

    ("go_module_exists", says("go.mod", r"go\.mod already exists")),
    ("empty_command", says(
        "not found|denied", r"(?:^|: ): (?:command )?not found|(?:command not found|\d: permission denied): ?$")),
    ("build_error", _go_build),
    ("build_error", says("error|fail|typecheck|cycle|undefined ref|e: ", diagnostics.BUILD_ERROR)),
    ("file_not_found", says("directory not found", r"^stat \S+: directory not found")),
    ("build_error", says("[setup failed]", r"FAIL\s.*\[setup failed\]")),
    ("test_failure", _failed_test),
    ("test_failure", says("fail|assert|not ok|e   |✖|✕|✗|×|●|expect(|error|panic", diagnostics.TEST_FAILURE)),
    ("lint_error", _lint),
    ("merge_conflict", says("conflict|could not apply|merge failed", diagnostics.MERGE_CONFLICT)),
    ("command_not_found", says(
        "not found|no such file|enoent|not recognized",
        r"command not found(?:$|[:.])|sh: (?:line )?\d+: \S+: not found",
        r"^(?:make(?:\[\d+\])?|\S*env|xargs): [^\s/]+: no such file",
        r"spawn \S+ ENOENT|ENOENT.*posix_spawn|executable file not found",
        r"is not recognized as (?:an internal|the name)")),
    ("shell_syntax_error", says(
        "syntax error|parse error|unexpected eof|unmatched|bad substitution",
        r"^(?:\S{0,100}sh|\(eval\)):.{0,40}(?:syntax error|parse error|unexpected EOF|unmatched|bad substitution)")),
    ("json_parse_error", says(
        "json|parse error|invalid character",
        r"^(?:jq: )?(?:error.{0,40})?parse error: .* at line \d|JSONDecodeError|(?:invalid|malformed|not valid) JSON",
        r"unexpected .{0,60}(?:in JSON|JSON input)|(?:failed|unable) to (?:parse|decode) (?:\w+ )?JSON|JSON\.parse: ",
        r"invalid character .{1,8} (?:looking for|after)|json: cannot unmarshal|JSON parse error|in JSON at position")),
    ("jq_error", says("jq: ", r"^jq: error(?!: could not open)")),
    ("permission_denied", says(
        "permission denied|eacces|eperm|not permitted|sudo: |access is denied",
        r"permission denied|\bE(?:ACCES|PERM)\b|operation not permitted|^sudo: .*(?:password|terminal)",
        r"access is denied")),
    ("missing_module", says(
        "module|cannot find package|go.sum",
        r"no module named|cannot find (?:module|package) ['\"][^./]|no required module provides",
        r"missing go\.sum entry")),
    ("file_not_found", says(
        "no such file|not exist|not found|enoent|cannot find|did not match|no matches found|or path",
        r"no such file or directory|\bENOENT\b|cannot find (?:the )?(?:file|path|module ['\"][./])",
        r"^(?:error: )?(?:file|path|directory|folder)(?: or directory)?(?: \S+)? (?:does not exist|not found)",
        r"pathspec .* did not match any files|^\S+ no matches found: |^fatal: path .* does not exist",
        r"ambiguous argument '\S+\.[a-z]{1,4}': unknown revision or path")),
    ("is_a_directory", says("directory", r"\bEISDIR\b|: is a directory")),
    ("build_error", says("error", lazy(r"(?:Syntax|Indentation|Tab)Error: |error: could not compile"))),
    ("bad_arguments", says(
        "unknown|unrecognized|invalid option|illegal option|required flag|arg(s)|missing script|no rule to|no task",
        r"(?:unknown|unrecognized|invalid|illegal) (?:shorthand )?(?:flag|option|argument|command|subcommand"
        r"|JSON field)",
        r"required flag\(s\)|accepts .{0,20}arg\(s\)|missing script: |no rule to make target|no task \S+ found")),
    ("http_error", says("http|status code", r"\(HTTP [45]\d\d\)|failed with status code [45]\d\d|^HTTP [45]\d\d\b")),
    ("git_refused", says(
        "rejected]|overwritten|by worktree|unstaged|.lock|ignored by|already exists|checked out",
        r"^ ?! \[(?:remote )?rejected\]|would be overwritten by|already (?:used by worktree|checked out at)",
        r"^error: .*you have unstaged changes|unable to create .*\.lock|paths are ignored by",
        r"^fatal: (?:tag|a branch named) .* already exists")),
    ("command_not_found", _exits("127")),
    ("timeout", _exits("124")),
)
# fmt: on


def categorise(tool: str, text: str, settings: TriageSettings = DEFAULTS) -> tuple[str, str]:
    """The category, and the line that shows it, not yet masked."""
    error = read_error(tool, text)
    for category, patterns in settings.tool_errors.items():
        for line in error.lines:
            if any(pattern.search(line) for pattern in patterns):
                return category, line
    for category, test in TABLE:
        if (shown := test(error)) is not None:
            return category, shown
    return UNCATEGORISED, error.lines[0]


def read_error(tool: str, text: str) -> Error:
    if len(text) > 2 * _END_CHARACTERS:
        text = f"{text[:_END_CHARACTERS]}\n{text[-_END_CHARACTERS:]}"
    text = plain(_WRAPPING.sub("", text)).strip()
    code = _EXIT_CODE.match(text)
    text = (text[code.end() :] or text) if code else text
    lines = [line[:_LINE_CHARACTERS].rstrip() for line in text.split("\n")]
    return Error(tool, lines, text.lower(), code[1] if code else None)


def category_names(settings: TriageSettings = DEFAULTS) -> list[str]:
    return sorted({*settings.tool_errors, *(category for category, _ in TABLE), UNCATEGORISED})
