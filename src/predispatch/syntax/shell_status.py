"""Whether shell text can end with a failing status."""

from collections.abc import Sequence

from predispatch.core.text import words
from predispatch.syntax.shell import Command, Form

_ALWAYS_PASS = words("true : echo printf cd")  # a `cd` that fails says nothing of the work
# At the end of a pipeline these succeed whatever they are fed.
FILTERS = words("head tail cat tee wc sort uniq cut tr less more column nl")


def pipelines(commands: Sequence[Command]) -> list[list[Command]]:
    found: list[list[Command]] = []
    for command in commands:
        if command.joint == "|" and found:
            found[-1].append(command)
        else:
            found.append([command])
    return found


def can_fail(commands: Sequence[Command], *, pipefail: bool = False) -> bool:
    failing = False
    for pipeline in pipelines(commands):
        if any(_exits(each) for each in pipeline):
            return True
        last = pipeline[-1]
        filtered = len(pipeline) > 1 and not pipefail and bool(last.words) and last.words[0] in FILTERS
        own = pipeline[0].negated or (not filtered and (len(pipeline) > 1 or _can_fail(last, pipefail)))
        joint = pipeline[0].joint
        failing = (failing or own) if joint == "&&" else (failing and own) if joint == "||" else own
    return failing


def _can_fail(command: Command, pipefail: bool) -> bool:
    if command.form in (Form.GROUP, Form.SUBSHELL):
        return can_fail(command.inner, pipefail=pipefail)
    return not command.words or not (command.words[0] in _ALWAYS_PASS or command.words == ("exit", "0"))


def _exits(command: Command) -> bool:
    if command.words[:1] == ("exit",):
        return command.words != ("exit", "0")
    return command.form in (Form.GROUP, Form.CONTROL) and any(map(_exits, command.inner))


def swallower(commands: Sequence[Command]) -> Command:
    """The command whose success hides the failure of those before it."""
    fallbacks = [each for each in commands if each.joint == "||"]
    return fallbacks[-1] if fallbacks else commands[-1]
