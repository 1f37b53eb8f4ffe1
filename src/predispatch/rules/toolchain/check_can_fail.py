"""A check can fail."""

from collections.abc import Iterator

from predispatch.claims.commands.programs import BUILTINS, is_check
from predispatch.claims.commands.steps import Step, find_steps
from predispatch.claims.commands.verify import verify_commands
from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.core.text import clip
from predispatch.rules.case import Case, Rule
from predispatch.syntax.shell_status import can_fail, swallower


def check(case: Case) -> Iterator[Ruling]:
    for step in case.found(find_steps):
        purpose, commands = step.purpose, step.statement.commands
        if not purpose.verifies or not purpose.ordered or purpose.manual or purpose.fails:
            continue
        if not can_fail(commands, pipefail="pipefail" in step.script.text) and _is_a_check(step):
            yield _ruling(case, step)


def _is_a_check(step: Step) -> bool:
    """`grep x f | head` is there to be read, and `test -f x && echo yes || echo no` says which it was."""
    commands = step.statement.commands
    last = swallower(commands)
    if any(is_check(call.words) for call in step.calls):
        return True
    if all(call.program in BUILTINS - {"test"} for call in step.calls):
        return step.script.block.tags[:1] == ("automated",) and step.script.text.strip() == step.statement.text
    speaks = last.words[:1] in (("echo",), ("printf",)) and last.words[1:] not in (("0",), ("",), ())
    by_machine = step.script.block.tags[:1] == ("automated",)
    return last.joint in ("||", ";") and (by_machine or not speaks) and not step.purpose.finds_nothing


def _ruling(case: Case, step: Step) -> Ruling:
    last = swallower(step.statement.commands)
    tail = clip(f"{last.joint} {last.text}", 60)
    piped = last.joint == "|"
    return violated(
        Claim(subject=clip(step.statement.text.partition("\n")[0], 120), line=step.line, quote=step.quote),
        f"This check cannot fail: its status is that of `{tail}`.",
        Excerpt(case.packet.source, step.line, step.statement.text.partition("\n")[0]),
        fix=f"Drop `{tail}`" + (", or start with `set -o pipefail`." if piped else ".")
        if last.joint
        else "Run something that fails when the work is wrong.",
        # The worker reads what a plan's check prints. A native packet with no other check would pass unverified.
        blocking=case.packet.native and not verify_commands(case.reading),
    )


RULE = Rule("check-can-fail", "A check can fail.", check)
