"""Options that a test runner refuses. Most are another runner's, carried over by habit."""

from collections.abc import Iterator, Sequence

from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.syntax.shell_words import arguments, is_literal

_BY_PATH = "Give the path by itself, with no option."
_BY_NAME = "Write `-t`."
_DROP = "Drop it."
# Each was tried on vitest 1, 3 and 4, and on jest 29.
_REFUSED = {
    "vitest": {
        "-x": "Write `--bail=1`.",
        **dict.fromkeys(("--testPathPattern", "--testPathPatterns"), _BY_PATH),
        **dict.fromkeys(("--grep", "-g", "-k"), _BY_NAME),
        "--runInBand": "Write `--no-file-parallelism`.",
        "--watchAll": "Write `--run`, or `--watch`.",
        "--verbose": "Write `--reporter=verbose`.",
        "--collectCoverageFrom": "Write `--coverage.include`.",
        **dict.fromkeys(("--ci", "--forceExit", "--detectOpenHandles"), _DROP),
    },
    "jest": {"-x": "Write `--bail`.", "--run": _DROP},
}
RUNNERS = frozenset(_REFUSED)
SUSPECTS = frozenset(option for options in _REFUSED.values() for option in options)

_HARNESS = words("--nocapture --show-output --test-threads --ignored --include-ignored --exact --skip")
_CARGO_VALUED = words(
    "-p --package --exclude --features -F --bin --test --example --bench --manifest-path --lockfile-path --target "
    "--target-dir --profile -j --jobs --message-format --color --config -Z --test-threads --skip"
)


@frozen
class Refusal:
    runner: str
    word: str
    why: str  # follows the runner's name
    fix: str


def refusals(runner: str, given: Sequence[str]) -> Iterator[Refusal]:
    """`given` are the words after the runner's name."""
    valued = ("-t", "--testNamePattern")
    for option in dict.fromkeys(name for name, _ in arguments(given, valued).options):
        if option in _REFUSED[runner]:
            yield Refusal(runner, option, f"has no option `{option}`", _REFUSED[runner][option])


def cargo_refusals(given: Sequence[str]) -> Iterator[Refusal]:
    """`given` are the words after `cargo test`."""
    read = arguments(given, _CARGO_VALUED)
    for option in (name for name, _ in read.options if name in _HARNESS):
        yield Refusal("cargo test", option, f"takes `{option}` only after `--`", f"Write `-- {option}` at the end.")
    if len(read.operands) > 1 and all(map(is_literal, read.operands)):
        fix = f"Write `-- {' '.join(read.operands)}` at the end."
        yield Refusal("cargo test", read.operands[1], "takes only one test name before `--`", fix)
