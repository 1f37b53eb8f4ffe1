"""A planted file passes the project's linter at the path where it will land. The worker may not edit it."""

import posixpath
import shlex
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Output, Ruling, held, unverifiable, violated
from predispatch.core.text import clip
from predispatch.ground.evidence import cite
from predispatch.ground.toolchain.documents import Entry
from predispatch.ground.toolchain.linters import Linter, linters_for
from predispatch.ground.tree import parents
from predispatch.rules.case import Case, Rule
from predispatch.rules.sandboxed.sandbox import Sandbox
from predispatch.rules.sandboxed.stage import staged


def check(case: Case) -> Iterator[Ruling]:
    with ExitStack() as stack:
        # A linter sorts imports by whether their module is there, so planned files must be.
        sandbox = cache(lambda: stack.enter_context(staged(case, placeholders=True)))
        for path in () if case.reading.shared else sorted(case.packet.supplied):
            for linter, config in linters_for(case.tree, path):
                claim = Claim(subject=path, line=case.packet.line, quote=f"{path} passes {linter.command[0]}")
                try:
                    if not case.run:
                        raise OutOfReach("it is only run with `--run`")
                    yield _lint(case, claim, linter, config, sandbox())
                except OutOfReach as reason:
                    evidence = cite(case.tree, config.path, config.line)
                    yield unverifiable(claim, f"`{path}` must pass {linter.command[0]}, but {reason}.", evidence)


def _lint(case: Case, claim: Claim, linter: Linter, config: Entry, sandbox: Sandbox) -> Ruling:
    path, name, folder = claim.subject, linter.command[0], posixpath.dirname(config.path)
    command = (*linter.command, "./" + posixpath.relpath(path, folder or "."))
    outcome = sandbox.run(command, folder)
    output = Output(shlex.join(command), clip(outcome.output, 2000))
    if outcome.status == 127:
        raise OutOfReach(f"{name} is not installed")
    if outcome.status not in (0, 1) or (outcome.status == 1 and posixpath.basename(path) not in outcome.output):
        return unverifiable(claim, f"{name} could not check `{path}`: it ended with status {outcome.status}.", output)
    evidence = (output, cite(case.tree, config.path, config.line))
    # One configuration may extend another above it, so the ruling rests on those too.
    above = {("read", posixpath.join(each, file)) for each in parents(path) for file in linter.configs}
    if outcome.status == 0:
        ruling = held(claim, f"`{path}` passes {name}.", *evidence)
    else:
        reason = f"`{path}` fails {name} where it will land, and the worker may not edit it."
        ruling = violated(claim, reason, *evidence, fix="Mend the planted file.")
    return replace(ruling, by="command", footprint=frozenset(above))


RULE = Rule("planted-lint", "A planted file passes the project's linter at the path where it will land.", check)
