"""The subcommands and options that a repository's own program declares, read from the text of its source."""

import posixpath
import re
from contextlib import suppress

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.toolchain.documents import Entry
from predispatch.ground.view import Ground

# By the file that declares the program: its source files, and the marks of those that read a command line.
_SOURCES = {
    "pyproject.toml": (".py", lazy(r"\bclick\.|\btyper\b|\.add_parser\(|\.add_argument\(|\.command\(")),
    "Cargo.toml": (".rs", lazy(r"derive\([^)]{0,200}\b(?:Parser|Subcommand|Args)\b")),
    "main.go": (".go", lazy(r"cobra\.Command\b")),
}
_COMMANDS = {
    ".py": lazy(
        r"""(?:\.(?:command|group|add_parser)\(\s*+|\.add_(?:command|typer)\([\w.]++,\s*+)(?:name=)?["']([\w-]++)"""
        r"|\.(?:command|group)\((?!\s*+(?:name=)?[\"'])(?s:(?!\.(?:command|group)\().){0,4000}?\bdef (\w++)"
    ),
    ".rs": lazy(r"^    ([A-Z][a-z]\w*+) ?[,({]", re.M),
    ".go": lazy(r"\bUse: *+\"([\w-]++)"),
}
# Commands or options that are renamed, made at run time, let through or taken from elsewhere.
_OPEN = lazy(
    r"\balias(?:es)?\b ?[=:(]|Aliases:|external_subcommand|allow_extra_args|ignore_unknown_options|parse_known_args"
    r"|DisableFlagParsing|def get_command\b|rename_all|infer_(?:subcommands|long_args)|trailing_var_arg"
)
_COBRA = lazy(r"\b(\w++) ++:?= &cobra\.Command\{\s*+Use: *+\"([\w-][^\"]*+)")
_TEST = lazy(r"(?:^|/)(?:tests?/|test_)|_test\.")
_HUMP = lazy(r"(?<=[a-z\d])(?=[A-Z])|_")
_MOST_FILES = 600


@frozen
class CommandLine:
    kind: str  # the extension of its source files
    texts: dict[str, str]  # the files that declare any of it
    commands: dict[str, list[Entry]]

    def is_open(self, path: str) -> bool:
        return _OPEN.search(self.texts[path]) is not None

    def under(self, name: str) -> list[str] | None:
        """The subcommands of a subcommand, if it must be given one and they are all known."""
        word = re.escape(name).replace(r"\-", "[-_]?")
        read = {".py": _under_click, ".rs": _under_clap, ".go": _under_cobra}[self.kind]
        found = [read(self, word, path) for path in {each.path for each in self.commands[name]}]
        return [each for names in found for each in names or ()] or None

    def takes(self, option: str, paths: set[str]) -> bool:
        """Python declares an option beside its command, or in a file of shared ones. Elsewhere any file may."""
        word = option.removeprefix("--").removeprefix("no-").replace("-", "[-_]")
        pattern = rf"""["'/]-?-?(?:no-)?{word}["'/]"""
        pattern += {".py": rf"|\b{word}: ", ".rs": rf"|\blong\b[^\n]*\s+(?:#.*\s+)*(?:pub )?{word}:"}.get(self.kind, "")
        others = {each.path for entries in self.commands.values() for each in entries} - paths
        texts = (text for each, text in self.texts.items() if self.kind != ".py" or each not in others)
        return any(re.search(pattern, text) for text in texts)


def _under_click(reads: CommandLine, word: str, path: str) -> list[str] | None:
    group = re.search(
        rf"""\.group\((?:\s*(?:name=)?["']{word}["'][^)]{{0,2000}}+)?\)\s*def ({word}\w*)""", reads.texts[path]
    )
    # Another file may hang commands on the group.
    joined = (f"{group[1]}.{each}" for each in ("add_command", "command")) if group else ()
    if not group or any(each in text for each in joined for at, text in reads.texts.items() if at != path):
        return None
    own = [name for name, entries in reads.commands.items() if any(each.path == path for each in entries)]
    return None if f"{group[1]}.add_command" in reads.texts[path] else own


def _under_clap(reads: CommandLine, word: str, path: str) -> list[str] | None:
    text = reads.texts[path]
    field = re.search(rf"^    {word} \{{[^{{}}]*\(subcommand\)\]\s*\w+: (\w+),", text, re.I | re.M)
    body = field and re.search(rf"\benum {field[1]} \{{(?:(?!\benum \w+ \{{).)*?^\}}", text, re.S | re.M)
    plain = body and not re.search(r"\bname ?=|flatten", body[0])
    return [_spelled(each) for each in _COMMANDS[".rs"].findall(body[0])] if body and plain else None


def _under_cobra(reads: CommandLine, word: str, path: str) -> list[str] | None:
    text = "\n".join(reads.texts.values())
    declared = _COBRA.findall(text)
    group = next((variable for variable, use in declared if re.fullmatch(word, use)), None)
    uses = {variable: use.split()[0] for variable, use in declared}
    added = [
        each.strip() for call in re.findall(rf"\b{group}\.AddCommand\((.*)", text) for each in call[:-1].split(",")
    ]
    if len(uses) < len(declared) or not added or not all(each in uses for each in added):
        return None
    return [uses[each] for each in added]


def _spelled(name: str) -> str:
    return _HUMP.sub("-", name).lower()


def command_line(ground: Ground, program: Entry) -> CommandLine | None:
    return ground.memo(("command line", program.path), lambda: _read(ground, program.path))


def _read(ground: Ground, declared_in: str) -> CommandLine | None:
    home, name = posixpath.split(declared_in)
    if name not in _SOURCES:
        return None
    kind, mark = _SOURCES[name]
    paths = [each for each in ground.files(home) if each.endswith(kind) and not _TEST.search(each[len(home) :])]
    texts: dict[str, str] = {}
    for path in paths if len(paths) <= _MOST_FILES else ():
        with suppress(OutOfReach):
            if mark.search(text := ground.text(path)):
                texts[path] = text
    commands: dict[str, list[Entry]] = {}
    for path, text in texts.items():
        for found in _COMMANDS[kind].finditer(text):
            at = found.lastindex or 0
            word, entry = _spelled(found[at]), Entry(path, text.count("\n", 0, found.start(at)) + 1)
            for each in {word, re.sub(r"-(?:command|cmd|group|grp)$", "", word)}:  # click drops these endings
                if all(known.path != path or kind != ".py" for known in commands.get(each, ())):
                    commands.setdefault(each, []).append(entry)
    return CommandLine(kind, texts, commands) if len(commands) > 1 else None
