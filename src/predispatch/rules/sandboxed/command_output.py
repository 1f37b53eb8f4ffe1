"""A declared command answers as the packet says."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.commands.kinds import CommandClaim
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Output, Ruling, held, unverifiable, violated
from predispatch.core.text import clip
from predispatch.ground.contents import contents_question
from predispatch.ground.globs import covers
from predispatch.ground.toolchain.documents import join
from predispatch.rules.case import Case, Rule
from predispatch.rules.sandboxed.sandbox import Outcome
from predispatch.rules.sandboxed.stage import left_out, staged

_NOT_FOUND = 127


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(CommandClaim):
        if not case.run:
            yield unverifiable(claim, "Commands are only run with `--run`.", fix="Assess it with `--run`.")
            continue
        paths = [join("", each) for each in claim.reads] or [""]
        try:
            with staged(case, paths) as sandbox:
                outcome = sandbox.run(("bash", "-c", claim.subject.replace("\0", "")))
        except OutOfReach as reason:
            yield unverifiable(claim, f"The command could not be checked: {reason}.")
            continue
        footprint = frozenset(contents_question(each, left_out(case)) for each in paths)
        yield replace(_judge(case, claim, outcome, paths), by="command", footprint=footprint)


def _judge(case: Case, claim: CommandClaim, outcome: Outcome, paths: list[str]) -> Ruling:
    output = Output(claim.subject, clip(outcome.output[-2000:], 2000))
    if outcome.status != claim.status:
        wrong = f"It ends with status {outcome.status}, not {claim.status}"
    elif claim.output is not None and not _prints(outcome.output, claim.output):
        wrong = f"Its output does not hold `{clip(claim.output)}`"
    else:
        return held(claim, "The command answers as stated.", output)
    if outcome.status == _NOT_FOUND:
        return unverifiable(claim, f"{wrong}: a program that it needs is not installed here.", output)
    if any(not path or covers(path, each) for each in case.before.changed_paths() for path in paths):
        return unverifiable(claim, f"{wrong}, but an unfinished prerequisite changes what it reads.", output)
    return violated(claim, f"{wrong}.", output, fix="State what the command really answers.")


def _prints(output: str, expected: str) -> bool:
    """Whole words only, so that `12` is not found in `112`."""
    return re.search(rf"(?<!\w){re.escape(' '.join(expected.split()))}(?!\w)", " ".join(output.split())) is not None


RULE = Rule("command-output", "A declared command answers as the packet says.", check, (CommandClaim,))
