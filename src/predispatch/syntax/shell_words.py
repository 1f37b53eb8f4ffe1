"""What the words of a command mean: its options, its operands, and the program behind a launcher such as `uv run`."""

import posixpath
import re
from collections.abc import Container, Sequence

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words

_PYTHON = lazy(r"python[\d.]*(?:\.exe)?|py")
_INSTALLED = lazy(r"(?:^|/)(?:\.?venv[\w-]*|\.?env|node_modules|usr|local|go|\.cargo)/(?:\.?bin|Scripts)/[^/]+$")
_NOT_LITERAL = lazy(r"[$`*?{}<>…~]|\.\.\.|^\[.*\]$|^[A-Z]+_[A-Z_]+(?:/|$)|path/to|\b(?:X{3,}|x{3,}|N{2,})\b")
_UV = words(
    "--with --with-requirements --with-editable --extra --group --only-group --no-group --package --project "
    "--directory --python -p --env-file --from --index"
)
_NODE = words("-p --package -C --dir --filter -F --prefix -w --workspace --cwd")
# Each launcher's subcommand, if it needs one, and its options that take a value.
_LAUNCHERS: dict[str, tuple[str, frozenset[str]]] = {
    "uv": ("run", _UV),
    "uvx": ("", _UV),
    "poetry": ("run", words("-C --directory -P --project")),
    "pdm": ("run", words("-p --project")),
    "pipenv": ("run", frozenset()),
    "rye": ("run", frozenset()),
    "bundle": ("exec", frozenset()),
    "npx": ("", _NODE),
    "bunx": ("", _NODE),
    "npm": ("exec", _NODE),
    "pnpm": ("exec", _NODE - {"-w"}),
    "env": ("", words("-u")),
    "cross-env": ("", frozenset()),
    "time": ("", frozenset()),
    "nice": ("", words("-n")),
    "timeout": ("", words("-s -k")),
    "sudo": ("", words("-u")),
    "xvfb-run": ("", frozenset()),
}


@frozen
class Arguments:
    operands: tuple[str, ...]
    options: tuple[tuple[str, str], ...]  # a flag's value is ""
    rest: tuple[str, ...]  # what follows `--`, or the first operand of a program that stops reading there

    def values(self, *names: str) -> list[str]:
        return [value for name, value in self.options if name in names]

    def has(self, *names: str) -> bool:
        return bool(self.values(*names))


def arguments(given: Sequence[str], valued: Container[str] = (), *, stop: bool = False) -> Arguments:
    """`valued` are the options that take the next word. With `stop`, reading ends at the first operand."""
    operands: list[str] = []
    options: list[tuple[str, str]] = []
    remaining = iter(given)
    for word in remaining:
        if word == "--":
            break
        if word.startswith("-") and word != "-":
            name, equals, value = word.partition("=")
            options.append((name, value if equals or name not in valued else next(remaining, "")))
        else:
            operands.append(word)
            if stop:
                break
    return Arguments(tuple(operands), tuple(options), tuple(remaining))


def program_name(word: str) -> str:
    """`.venv/bin/python3.12` is `python`. A script of the repository keeps its path."""
    name = posixpath.basename(word) if _INSTALLED.search(word) else word
    return "python" if _PYTHON.fullmatch(name) else name


def launched(given: Sequence[str]) -> tuple[Arguments, tuple[str, ...]] | None:
    """A launcher's own options and the command that it runs. None if this launches nothing."""
    program = program_name(given[0])
    if program not in _LAUNCHERS:
        return None
    subcommand, valued = _LAUNCHERS[program]
    first = arguments(given[1:], valued, stop=True)
    if subcommand and first.operands != (subcommand,):
        return None
    own = arguments(first.rest, valued, stop=True) if subcommand else first
    command = (*own.operands, *own.rest)[program == "timeout" :]
    while command and re.match(r"\w+=", command[0]):
        command = command[1:]
    if program == "uv" and own.has("-m", "--module"):
        command = ("python", "-m", *command)
    options = (*first.options, *own.options) if subcommand else own.options
    return (Arguments((), options, ()), command) if command else None


def is_literal(word: str) -> bool:
    """Whether a word means itself, with no variable, glob or placeholder in it."""
    return bool(word) and _NOT_LITERAL.search(word) is None
