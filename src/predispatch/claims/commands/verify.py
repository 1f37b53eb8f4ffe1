"""The commands that should pass when a task is finished, for a worker to run."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby

from predispatch.claims.commands.operands import operands_of
from predispatch.claims.commands.places import find_operand, start_of
from predispatch.claims.commands.programs import BUILTINS, INSPECTORS, is_check, is_unattended
from predispatch.claims.commands.steps import Call, Step, find_steps
from predispatch.claims.locate import is_package
from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.syntax.shell import Command, Form, every
from predispatch.syntax.shell_status import FILTERS, can_fail, pipelines

_OUTSIDE = lazy(r"(?:--?[\w-]+=)?(?:~|\$\{?HOME|[A-Za-z]:\\|/(?!dev/null|tmp/)[\w.-]+/)")
_UNFILLED = lazy(r"\$_{2,}|^\.\.\.$|…|path/to/|^\[[a-z -]+\]$")


def verify_commands(reading: Reading) -> list[str]:
    """Each is bash text that runs by itself from the root of a checkout, and fails if the work is wrong.

    Left out are expected failures, manual checks, servers, commands that change things or use the network, checks
    that cannot fail, and whatever leaves the checkout. A `cd` into the author's own checkout is made relative.
    """
    scripts = groupby(find_steps(reading), key=lambda step: step.script)
    return list(
        dict.fromkeys(text for script, steps in scripts if not script.embedded for text in _of(reading, list(steps)))
    )


def _of(reading: Reading, steps: list[Step]) -> Iterator[str]:
    setup: list[str] = []
    for step in steps:
        if step.statement.background:
            return  # what follows talks to it
        commands = _runnable(step)
        if commands and all(_is_setup(each) for each in commands):
            setup.append(_text(step, commands))
        elif commands and _is_wanted(step, commands):
            text = _text(step, commands)
            folder = "" if _opens_with_cd(step) else step.folder.path or _implied_folder(reading, step)
            start = [f"cd {shlex.quote(folder)}"] if folder else []
            grouped = (setup or start) and any(each.joint in (";", "||") for each in commands)
            yield " && ".join((*setup, *start, f"{{ {text}\n}}" if grouped else text))


def _implied_folder(reading: Reading, step: Step) -> str:
    """A plan for one package of many often leaves out the `cd`. Its paths then all start in that package."""
    if any(call.folder.entered or call.move for call in step.calls):
        return ""
    ground = reading.ground.with_changes(reading.changes)
    found = (
        (find_operand(ground, reading.bearings, "", each), each) for call in step.calls for each in operands_of(call)
    )
    starts = {start_of(path, operand) for path, operand in found if path}
    return starts.pop() if len(starts) == 1 and is_package(ground, min(starts)) else ""


def _is_setup(command: Command) -> bool:
    return command.form is Form.ASSIGNMENT or command.words[:1] in (("source",), (".",), ("set",))


def _opens_with_cd(step: Step) -> bool:
    return step.statement.commands[0].words[:1] == ("cd",)


def _calls(step: Step, commands: Sequence[Command]) -> list[Call]:
    inside = set(map(id, every(tuple(commands))))
    return [call for call in step.calls if id(call.command) in inside]


def _runnable(step: Step) -> list[Command]:
    """The statement up to the first thing that a worker must not run, without a last `| tail` that hides its status."""
    kept: list[Command] = []
    for pipeline in pipelines(step.statement.commands):
        if not all(map(_is_fit, _calls(step, pipeline))):
            return kept if pipeline[0].joint == "&&" else []
        kept += pipeline
    last = pipelines(kept)[-1]
    if any(is_check(call.words) for call in _calls(step, last[:1])) and all(
        each.words and each.words[0] in FILTERS for each in last[1:]
    ):
        return kept[: len(kept) - len(last) + 1]
    return kept


def _is_fit(call: Call) -> bool:
    if call.program in ("cd", "pushd", "popd"):
        return call.move is not None and call.move.to.path is not None and not call.move.to.guessed
    depth = len(call.folder.path.split("/")) if call.folder.path else 0
    return (
        call.folder.path is not None
        and not call.folder.guessed
        and not any(_OUTSIDE.match(word) or word.startswith("../" * (depth + 1)) for word in call.words)
        and not any(map(_UNFILLED.search, call.words))
        and all(each.startswith("/tmp/") for each in call.command.writes)
        and (call.program != "sudo" if call.launches else is_unattended(call.words))
    )


def _is_wanted(step: Step, commands: list[Command]) -> bool:
    purpose = step.purpose
    if not purpose.ordered or purpose.fails or purpose.manual or purpose.hedged or not can_fail(commands):
        return False
    calls = [call for call in _calls(step, commands) if not call.launches]
    if any(is_check(call.words) for call in calls):
        return True
    # A search that rightly finds nothing has a failing status.
    empty = purpose.finds_nothing and calls[-1:] and calls[-1].program in INSPECTORS - {"test"}
    works = any(call.program not in (BUILTINS | FILTERS) - {"test"} for call in calls)
    return purpose.verifies and works and (not empty or any(each.negated for each in commands))


def _text(step: Step, commands: list[Command]) -> str:
    """The commands as written, with each `cd` spelled from the folder that the worker is really in."""
    moves = {id(call.command): call.move for call in step.calls if call.program == "cd"}
    here = "" if _opens_with_cd(step) else step.folder.path or ""
    parts: list[str] = []
    for command in commands:
        text = command.text
        if (moved := moves.get(id(command))) and moved.to.path is not None:
            path = "../" * len(here.split("/")) * bool(here) + moved.to.path
            text, here = f"cd {shlex.quote(path or '.')}", moved.to.path
        parts += [command.joint, text] if parts else [text]
    return " ".join(parts[2:] if parts[:2] == ["cd .", "&&"] else parts)
