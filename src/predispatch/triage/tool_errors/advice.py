"""How to recover from or prevent each category, and what of it an assessment can catch."""

from predispatch.core.patterns import lazy
from predispatch.triage.missing import missing_things

ADVICE = {
    "bad_arguments": "Read the command's --help. Give the packet's verify commands in full.",
    "build_error": "Fix the first error and build again. Give real names and signatures in the packet.",
    "command_not_found": "Install the program on the workers, or name the one that the repository uses.",
    "empty_command": "A variable in the place of a command was empty. Set it in the same call, and use `set -u`.",
    "file_changed": "Read the file again. Run formatters after the edits, and give each agent its own work tree.",
    "file_not_found": "List the folder before guessing. Give real paths in the packet, and mark the new ones.",
    "file_size_exceeded": "Search the file, or read a range of it. Cite line ranges in the packet.",
    "git_refused": "Look at `git status` and fetch first. Start each attempt in a clean work tree.",
    "go_module_exists": "Skip `go mod init`. The packet should not create what is already there.",
    "http_error": "Check the address and the access rights. Supply what the task needs instead of a link to it.",
    "invalid_tool_input": "Call the tool again with the parameters that its error names.",
    "is_a_directory": "List the folder and pick a file. End folders with a slash in the packet.",
    "jq_error": "Print one record to see its shape, and keep the filter in single quotes or in a file.",
    "json_parse_error": "Look at the raw input: keep logs and standard error out of the pipe.",
    "lint_error": "Fix the findings. Name the lint command and its strict rules in the packet.",
    "mcp_error": "Check that the server is connected, and its tool's arguments. Ask for smaller replies.",
    "merge_conflict": "Resolve it or abort. Order packets that edit the same files with `requires`.",
    "missing_module": "Install the project's dependencies first. Name only packages that it declares.",
    "multiple_matches": "Quote more of the surrounding lines, or replace every match.",
    "no_change": "Read the file again: the edit may already be there.",
    "permission_denied": "Allow the tool or the path before dispatch, or keep the task inside what is allowed.",
    "request_interrupted": "A person stopped the call. Put what they said into the next packet.",
    "shell_syntax_error": "Move the long command into a script, and check which shell runs it.",
    "sibling_cancelled": "Another call of the same batch failed. Fix that one, and send this again.",
    "string_not_found": "Read the lines again and copy them exactly. Quote current code in the packet.",
    "test_failure": "Run the one failing test and read its message. State the expected behaviour in the packet.",
    "timeout": "Run less at once, raise the time-out, or run the command in the background.",
    "unknown_tool": "Use a tool or agent from the list in the error. Name only those that workers have.",
    "write_before_read": "Read a file before writing to it. Say in the packet which files already exist.",
}
# What `assess` rules on, for the categories that a false statement in a packet can cause.
CHECKED = {
    "build_error": "the names, imports and calls that a packet uses",
    "command_not_found": "the programs that its commands run",
    "file_not_found": "the paths that it presumes",
    "go_module_exists": "that what it creates is not there yet",
    "missing_module": "the packages that it imports",
    "string_not_found": "the code that it quotes",
}
_WRONG_CALL = lazy(r"(?:not enough|too many) arguments|Expected \d+ arguments|import cycle|internal package")
_OUTSIDE_THE_TASK = lazy(r"spawn|(?:^|[\s'\"])(?:/private)?/(?:tmp|var/folders)/")


def preventable(category: str, excerpt: str, target: str) -> bool:
    """Whether the error is about a fact that an assessment checks, had the packet stated it."""
    if category == "build_error":
        return bool(missing_things([excerpt]) or _WRONG_CALL.search(excerpt))
    if category in ("file_not_found", "command_not_found"):
        return not _OUTSIDE_THE_TASK.search(excerpt) and not _OUTSIDE_THE_TASK.match(target)
    return category in CHECKED
