"""The files that a command needs."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from predispatch.claims.commands.programs import INTERPRETERS, JS_TEST_RUNNERS, PACKAGE_MANAGERS
from predispatch.claims.commands.steps import Call
from predispatch.claims.file_names import has_file_name, is_source, is_test
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.syntax.shell_words import Arguments, arguments, is_literal

_PYTEST = words(
    "-k -m -p -c -o -n -W --cov --cov-report --cov-config --ignore --ignore-glob --deselect --rootdir --junitxml "
    "--junit-xml --html --basetemp --tb --timeout --log-file --maxfail --durations"
)
_LINTERS = words("ruff mypy pyright flake8 pylint black isort eslint prettier biome shellcheck gofmt rubocop bandit")
_LINTER_OPTIONS = words(
    "--config -c --config-file --exclude --extend-exclude --ignore --ignore-pattern --ignore-path --select --ext "
    "--rule --format -f -o --output-file --cache-dir"
)
_JS_OPTIONS = words("-t -g --grep --testNamePattern --reporter --outputFile --exclude --project -c --config --dir")
GREP_OPTIONS = words(
    "-e -f -A -B -C -m -g -t -T --include --exclude --exclude-dir --glob --type --regexp --max-count --context"
)
_MAY_TAKE_PATH = lazy(r"--[\w-]{0,60}(?:dir|file|filepath|path|report|json|xml|html|out|output|log|location|config)")
_GO_OPTIONS = words("-o -run -tags -bench -coverprofile -coverpkg -ldflags -timeout -count -skip -C -cpuprofile")


class Use(StrEnum):
    RUN = "run"  # as a program, as tests, or by a linter
    FILTER = "filter"  # a part of a test file's path
    INSPECT = "inspect"
    STAGE = "stage"
    GO_PACKAGE = "Go package"


@frozen
class Operand:
    path: str  # as written
    use: Use
    test: tuple[str, ...] = ()  # the names after `::`


def tool_words(call: Call) -> tuple[str, ...]:
    """`python -m pytest x` and `pnpm vitest x` as the tool's own command line."""
    given = (call.program, *call.words[1:])
    if given[:2] == ("python", "-m") and len(given) > 2:
        return given[2:]
    return given[1:] if given[0] in PACKAGE_MANAGERS and JS_TEST_RUNNERS.intersection(given[1:2]) else given


def pytest_arguments(call: Call) -> Arguments | None:
    program, *rest = tool_words(call)
    if program not in ("pytest", "py.test"):
        return None
    # `--cov` takes a value only if no option follows it.
    given = ["--cov=" if word == "--cov" and then[:1] == "-" else word for word, then in pairwise([*rest, ""])]
    return arguments(given, _PYTEST)


def go_arguments(call: Call) -> Arguments | None:
    runs = call.program == "go" and call.words[1:2] in (("test",), ("build",), ("vet",), ("run",))
    return arguments(call.words[2:], _GO_OPTIONS, stop=call.words[1] == "run") if runs else None


def operands_of(call: Call) -> list[Operand]:
    found = () if call.launches or call.move else _operands(call)
    return [each for each in found if is_literal(each.path) and not re.search(r"[\s|=,:\\^]|^[/@-]", each.path)]


def _operands(call: Call) -> Iterator[Operand]:
    program, *rest = tool_words(call)
    if read := pytest_arguments(call):
        for path, *names in (each.partition("[")[0].split("::") for each in _not_values(read, rest)):
            yield from [Operand(path, Use.RUN, tuple(names))] if _is_path(path) else ()
    elif read := go_arguments(call):
        packages = (each.removesuffix("...").rstrip("/") for each in read.operands if each.startswith("./"))
        yield from (Operand(each, Use.RUN if each.endswith(".go") else Use.GO_PACKAGE) for each in packages)
    elif program in JS_TEST_RUNNERS | PACKAGE_MANAGERS:
        yield from _javascript(rest)
    elif program in _LINTERS:
        paths = _not_values(arguments(rest, _LINTER_OPTIONS), rest)
        yield from (Operand(each, Use.RUN) for each in paths if _is_path(each))
    elif program in INTERPRETERS or program in ("source", "."):
        read = arguments(rest, words("-c -e -p -m -r --import --require --loader --eval"), stop="--test" not in rest)
        scripts = () if read.has("-c", "-e", "-p", "-m", "--eval") else read.operands
        yield from (Operand(each, Use.RUN) for each in scripts if is_source(each))
    elif "/" in program:
        yield from [Operand(program, Use.RUN)] if is_source(program) else ()
    else:
        yield from _others(program, rest)


def _not_values(read: Arguments, given: Sequence[str]) -> list[str]:
    """Plugins bring options that we do not know, such as `--alluredir reports/`. What follows one may be its value."""
    values = {word for option, word in pairwise(given) if _MAY_TAKE_PATH.fullmatch(option)}
    return [each for each in read.operands if each not in values or is_source(each.partition("::")[0])]


def _is_path(word: str) -> bool:
    return "/" in word or has_file_name(word)


def _javascript(rest: Sequence[str]) -> Iterator[Operand]:
    read = arguments([each for each in rest if each != "--"], _JS_OPTIONS)
    return (Operand(each, Use.FILTER) for each in read.operands if is_source(each) and is_test(each))


def _others(program: str, rest: Sequence[str]) -> Iterator[Operand]:
    paths: Sequence[str] = ()
    use = Use.INSPECT
    if program in ("grep", "egrep", "rg"):
        read = arguments([each for each in rest if each != "--"], GREP_OPTIONS)
        paths = read.operands[not read.has("-e", "-f", "--regexp", "--files") :]
    elif program in ("cat", "head", "tail", "wc", "ls"):
        paths = arguments(rest).operands
    elif program == "test" and "!" not in rest:
        paths = arguments(rest, words("-f -e -d -x -s")).values("-f", "-e", "-d", "-x", "-s")
    elif program == "git" and list(rest[:1]) == ["add"]:
        paths, use = arguments(rest[1:]).operands, Use.STAGE
    elif program in ("pip", "pip3", "uv", "tsc", "cargo"):
        options = {"tsc": ("-p", "--project"), "cargo": ("--manifest-path",)}.get(program, ("-r", "--requirement"))
        paths, use = arguments(rest, options).values(*options), Use.RUN
    return (Operand(each, use) for each in paths if _is_path(each))
