import pytest

from predispatch.triage.tool_errors.advice import ADVICE, preventable
from predispatch.triage.tool_errors.categories import TABLE, categorise, read_error

CASES = {
    "request_interrupted": [
        "The user doesn't want to go on. They said:\nthe build failed: No such file or directory",
        "exec command rejected by user",
        "Exit code 130\nFAIL\n[Request interrupted by user]",
    ],
    "permission_denied": [
        "Permission to use Bash has been denied.",
        "This command requires approval",
        "mkdir: cannot create directory '/opt/a': Permission denied",
    ],
    "sibling_cancelled": ["<tool_use_error>Cancelled: parallel tool call Bash(ls) errored</tool_use_error>"],
    "mcp_error": ["MCP error -32001: Request timed out", "Error: No such tool available: mcp__db__query"],
    "string_not_found": ["<tool_use_error>String to replace not found in file.\nString: --- FAIL: x</tool_use_error>"],
    "multiple_matches": ["Found 3 matches of the string to replace"],
    "write_before_read": ["File has not been read yet."],
    "file_changed": ["File has been unexpectedly modified."],
    "no_change": ["No changes to make: they are the same."],
    "file_size_exceeded": ["File content (2MB) exceeds maximum allowed size (256KB)."],
    "invalid_tool_input": ["failed to parse function arguments: missing field `command`"],
    "unknown_tool": ["Agent type 'tester' not found."],
    "timeout": ["Command timed out after 2m 0s\n--- FAIL: TestA", "Exit code 124"],
    "go_module_exists": ["go: /app/go.mod already exists"],
    "empty_command": ["bash: line 2: : command not found", "(eval):1: permission denied: "],
    "build_error": [
        "# example.com/app\n./a.go:3:1: too many return values (int)",
        "package app: no non-test Go files\nFAIL\tapp [setup failed]",
        "a.ts(1,2): error TS2304: Cannot find name 'x'.",
        "error[E0425]: cannot find value `x` in this scope",
        "a.c:1:10: fatal error: b.h: No such file or directory",
        '  File "a.py", line 1\nSyntaxError: invalid syntax',
    ],
    "test_failure": [
        "    a_test.go:9: open a.txt: no such file or directory\n--- FAIL: TestA (0.00s)",
        "Tests:       1 failed, 2 passed, 3 total",
        "test result: FAILED. 0 passed; 1 failed",
        "  2 passing\n  1 failing",
    ],
    "lint_error": ["a.go:3:1: x is unused (unused)\n1 issues:", "a.py:1:8: F401 `os` imported but unused"],
    "merge_conflict": ["CONFLICT (content): Merge conflict in a.py"],
    "command_not_found": ["sh: 1: tsc: not found", "zsh: command not found: uv", "spawn rg ENOENT", "Exit code 127"],
    "shell_syntax_error": ["bash: -c: line 1: unexpected EOF while looking for matching `''"],
    "json_parse_error": [
        "jq: parse error: Invalid literal at line 2, column 0",
        "json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)",
        "SyntaxError: Unexpected end of JSON input",
    ],
    "jq_error": ['jq: error (at <stdin>:1): Cannot index array with string "a"'],
    "missing_module": ["ModuleNotFoundError: No module named 'yaml'"],
    "file_not_found": [
        "Directory does not exist: src/io",
        "jq: error: Could not open a.json: No such file or directory",
        "stat /app/cmd: directory not found\nFAIL\t./cmd [setup failed]",
        "Error: Cannot find module './rows'",
    ],
    "is_a_directory": ["cat: src: Is a directory"],
    "bad_arguments": ["error: unrecognized arguments: --fast", "make: *** No rule to make target 'lint'.  Stop."],
    "http_error": ["gh: Not Found (HTTP 404)"],
    "git_refused": [" ! [rejected]  main -> main (fetch first)"],
    "uncategorised": ["", "Exit code 1", "Error", "Task not found", "3 files are valid JSON", "wrote errors.txt"],
}
ROWS = [(category, text) for category, texts in CASES.items() for text in texts]


@pytest.mark.parametrize(("category", "text"), ROWS)
def test_category(category, text):
    assert categorise("Bash", text)[0] == category


def test_every_row_is_tested_and_has_advice():
    for category, test in TABLE:
        assert any(test(read_error("mcp__a__b", text)) is not None for text in CASES[category]), category
    assert set(ADVICE) == {category for category, _ in TABLE}


def test_an_mcp_tools_error_is_its_own_unless_a_person_stopped_it():
    assert categorise("mcp__fs__read", "File does not exist.")[0] == "mcp_error"
    assert categorise("mcp__fs__read", "[Request interrupted by user]")[0] == "request_interrupted"


@pytest.mark.parametrize(
    ("category", "excerpt", "target", "expected"),
    [
        ("file_not_found", "File does not exist.", "/app/a.py", True),
        ("file_not_found", "File does not exist.", "/tmp/a.py", False),
        ("build_error", "a.go:1:1: undefined: Open", "go build", True),
        ("build_error", 'a.go:1:1: "os" imported and not used', "go build", False),
        ("test_failure", "--- FAIL: TestA", "go test", False),
    ],
)
def test_only_false_facts_are_preventable(category, excerpt, target, expected):
    assert preventable(category, excerpt, target) is expected
