"""The worker is allowed to run the programs that it is told to."""

import shlex
from collections.abc import Iterator

from predispatch.claims.commands.programs import BUILTINS
from predispatch.claims.commands.steps import Call
from predispatch.core.ruling import Excerpt, Ruling, held, violated
from predispatch.core.validate import key_line
from predispatch.rules.case import Case, Rule
from predispatch.rules.toolchain.sites import Site, rule_on

# Allowing one of these does not allow whatever it starts, as allowing `uv` does.
_WRAPPERS = ("env", "time", "nice", "timeout", "sudo", "xvfb-run")


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _judge) if case.settings.allowed_programs else iter(())


def _judge(site: Site) -> Iterator[Ruling]:
    call, purpose, settings = site.call, site.step.purpose, site.case.settings
    if not purpose.ordered or purpose.manual or site.step.script.embedded or call.program in BUILTINS:
        return
    if call.launcher and call.launcher.program not in _WRAPPERS:
        return
    line = key_line(settings.text, "allowed_programs") or key_line(settings.text, "allowed-programs") or 1
    evidence = Excerpt(settings.source, line, settings.text.split("\n")[line - 1])
    claim = site.claim(call.words[0])
    if any(_allows(each, call) for each in settings.allowed_programs):
        yield held(claim, f"A worker may run `{call.words[0]}`.", evidence)
        return
    allowed = ", ".join(f"`{each}`" for each in settings.allowed_programs)
    yield violated(
        claim,
        f"A worker may not run `{shlex.join(call.words[:2])}`: it is not in `allowed_programs`.",
        evidence,
        fix=f"Use one of {allowed}, or add it to the list.",
    )


def _allows(entry: str, call: Call) -> bool:
    """An entry is a program, or a program with its first words, such as `git diff`."""
    program, *rest = entry.split() or [""]
    names = (call.program, call.words[0], call.words[0].removeprefix("./"))
    return program in names and list(call.words[1 : len(rest) + 1]) == rest


RULE = Rule("command-program", "The worker is allowed to run the programs that it is told to.", check)
