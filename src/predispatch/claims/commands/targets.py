"""The names that a command needs a manifest to declare: scripts, targets, packages, features, extras and groups."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from predispatch.claims.commands.operands import tool_words
from predispatch.claims.commands.programs import PACKAGE_MANAGERS, TASK_RUNNERS
from predispatch.claims.commands.steps import Call
from predispatch.claims.file_names import has_file_name
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.syntax.shell_words import Arguments, arguments, is_literal

_NODE_FOLDER = ("--prefix", "-C", "--dir", "--cwd")
_NODE_PACKAGE = ("--workspace", "--filter", "-F")
_NODE_ELSEWHERE = ("-r", "--recursive", "--workspaces", "-ws", "--workspace-root", "-T", "--top-level")
_OWN_COMMANDS = (("bun", "test"), ("bun", "build"), ("yarn", "check"))
# pnpm, yarn and bun run a binary where there is no such script, so only what no binary is called must be one.
_SCRIPT_NAME = lazy(r".*:.*|test|lint|build|dev|start|check|format|type-?check|e2e|coverage|verify|validate")
# The options that name a folder, those that name a file, and others that take a value.
_RUNNER_OPTIONS = {
    "make": (("-C", "--directory"), ("-f", "--file"), ("-I", "-o", "-W")),
    "just": (("-d", "--working-directory"), ("-f", "--justfile"), ("-E", "--dotenv-path", "--shell", "--color")),
    "task": (("-d", "--dir"), ("-t", "--taskfile"), ("-o", "--output", "-I", "--interval", "--sort")),
}
_CARGO_OPTIONS = words("-p --package --features -F --bin --test --example --bench --manifest-path --exclude")
_CARGO_BUILDS = words("build check test run clippy bench doc nextest fmt tree")
_INSTALLS: dict[str, dict[str, tuple[str, ...]]] = {
    "uv": {"extra": ("--extra",), "group": ("--group", "--only-group")},
    "poetry": {"extra": ("-E", "--extras"), "group": ("--with", "--only")},
}


@frozen
class Target:
    # script, workspace, make, just, task, turbo, crate, feature, bin, test, example, bench, extra, group or module
    sort: str
    name: str
    folder: str = ""  # from the command's own
    package: str = ""  # the workspace member that it is asked of; "*" for any
    file: str = ""  # the runner's file, where the command names one
    binary: bool = False  # a program of that name would do as well


def targets_of(call: Call) -> list[Target]:
    return [each for each in _targets(call) if is_literal(each.name) and re.fullmatch(r"[\w@][\w@/:.+-]*", each.name)]


def _targets(call: Call) -> Iterator[Target]:
    program = call.program
    if program in PACKAGE_MANAGERS:
        yield from _node(call)
    elif program in TASK_RUNNERS:
        yield from _runner(call)
    elif program == "cargo":
        yield from _cargo(arguments(call.words[1:], _CARGO_OPTIONS))
    elif program == "turbo":
        yield from _turbo(call.words[1:])
    elif program == "python":
        read = arguments(call.words[1:], ("-m", "-c", "-W", "-X"), stop=True)
        yield from (Target("module", name) for name in read.values("-m")[:1])
    yield from _installed(call)


def _node(call: Call) -> Iterator[Target]:
    program, given = call.program, list(call.words[1:])
    if program == "yarn" and given[:1] == ["workspace"]:
        given[0] = "--workspace"
    members = (*_NODE_PACKAGE, "-w") if program == "npm" else _NODE_PACKAGE
    valued = (*_NODE_FOLDER, *members)
    read = arguments(given, valued)
    first, second = (*read.operands, "", "")[:2]
    if first == "turbo" and program != "npm":
        yield from _turbo(given[given.index(first) + 1 :])
        return
    name = second if first in ("run", "run-script") else first
    runs = name != first or _runs_script(program, first)
    # Only npm reads its own options after the script's name. The others pass them on, perhaps to turbo or nx.
    own = arguments(given[: given.index(name)], valued) if runs and name and program != "npm" else read
    packages = own.values(*members)
    yield from (Target("workspace", each) for each in packages)
    if runs and not read.has("--if-present") and not has_file_name(name) and "/" not in name:
        anywhere = read.has(*_NODE_ELSEWHERE) or not all(map(is_literal, packages)) or len(read.values(*members)) > 1
        anywhere = anywhere or packages != read.values(*members) or (program == "pnpm" and own.has("-w"))
        # Yarn finds a script with a colon in its name in whichever workspace has it.
        package = "*" if anywhere or (program == "yarn" and ":" in name and not packages) else "".join(packages)
        binary = program != "npm" and not _SCRIPT_NAME.fullmatch(name)
        yield Target("script", name, "".join(read.values(*_NODE_FOLDER)[-1:]), package, binary=binary)


def _turbo(given: Sequence[str]) -> Iterator[Target]:
    names = takewhile(lambda each: not each.startswith("-"), given[1:]) if list(given[:1]) == ["run"] else ()
    return (Target("turbo", name, package="*") for name in names)


def _runs_script(program: str, word: str) -> bool:
    if program == "npm":
        return word in ("test", "start")
    return _SCRIPT_NAME.fullmatch(word) is not None and (program, word) not in _OWN_COMMANDS


def _runner(call: Call) -> Iterator[Target]:
    folders, files, others = _RUNNER_OPTIONS[call.program]
    read = arguments(call.words[1:], (*folders, *files, *others))
    if call.program == "just" and (read.has("--set", "--evaluate") or "/" in "".join(read.operands[:1])):
        return  # a variable's name comes first, or another folder's recipe
    names = [each for each in read.operands if "=" not in each and not each.isdigit()]
    for name in names[:1] if call.program == "just" else names:  # a recipe takes arguments
        yield Target(call.program, name, "".join(read.values(*folders)[-1:]), file="".join(read.values(*files)[-1:]))


def _cargo(read: Arguments) -> Iterator[Target]:
    if _CARGO_BUILDS.isdisjoint(read.operands[:2]) or "tree" in read.operands or read.has("--manifest-path"):
        return
    packages = read.values("-p", "--package")
    yield from (Target("crate", each.partition("@")[0]) for each in packages)
    package = packages[0] if len(packages) == 1 else "*"
    features = (name for each in read.values("--features", "-F") for name in re.split("[ ,]", each) if "/" not in name)
    yield from (Target("feature", name, package=package) for name in features)
    for sort in ("bin", "test", "example", "bench"):
        yield from (Target(sort, name, package=package) for name in read.values(f"--{sort}"))


def _installed(call: Call) -> Iterator[Target]:
    program, *rest = tool_words(call)
    if program in ("pip", "pip3", "uv") and "install" in rest[:2]:
        for found in filter(None, (re.fullmatch(r"(\.[\w./-]*)\[([\w, -]+)\]", each) for each in rest)):
            yield from (Target("extra", name.strip(), found[1]) for name in found[2].split(","))
    elif program in _INSTALLS and (call.launches or rest[:1] in (["sync"], ["install"])):
        sorts = _INSTALLS[program]
        read = call.launches or arguments(rest, (*sorts["extra"], *sorts["group"], "--project", "--directory"))
        folder = "".join(read.values("--project", "--directory")[-1:]) if not call.move else ""
        for sort, options in sorts.items():
            names = (name for each in read.values(*options) for name in re.split("[ ,]", each))
            yield from (Target(sort, name, folder, "*" if "--package" in rest else "") for name in names)
