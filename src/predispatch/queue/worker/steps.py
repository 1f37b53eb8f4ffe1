"""The commands of one attempt: the set-up, the agent, the checks and the review."""

import os
import shutil
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from predispatch.assess.signature import KEY_VARIABLE
from predispatch.core.secrets import mask
from predispatch.core.text import clip
from predispatch.queue.location import VARIABLE
from predispatch.queue.worker.job import Job, Shift
from predispatch.queue.worker.process import Ended, run_process
from predispatch.triage.agent_output import read_ending
from predispatch.triage.attempt import Attempt, FailureClass
from predispatch.triage.classify import classify
from predispatch.triage.fingerprint import essence, fingerprint
from predispatch.triage.headline import headline
from predispatch.triage.settings import TriageSettings
from predispatch.triage.subject import plain


class Failed(Exception):
    def __init__(self, attempt: Attempt, output: str) -> None:
        self.attempt = attempt
        self.output = output


def failure(
    what: str, output: str = "", folder: Path | None = None, kind: FailureClass = FailureClass.UNKNOWN
) -> Failed:
    """A failure that we found ourselves, so its class is ours to say: a test may well print "rate limit"."""
    lines = plain(output).split("\n")
    telling = headline(lines)
    excerpt = what if telling is None else f"{what} {lines[telling].strip()}"
    mark = fingerprint([what, *essence(lines, [str(folder)] if folder else [])])
    return Failed(Attempt(kind, mark, excerpt=clip(mask(excerpt), 300)), f"{output.rstrip()}\n{what}\n".lstrip())


class Steps:
    """Each raises `Failed`, or `Stopped`."""

    def __init__(self, shift: Shift, job: Job, folder: Path, logs: Path, should_stop: Callable[[], bool]) -> None:
        self.shift, self.job, self.folder, self.logs, self.should_stop = shift, job, folder, logs, should_stop
        self.cost_usd: float | None = None
        self._numbers = count(1)

    def set_up(self) -> None:
        if self.shift.settings.setup:
            self._check("setup", "The set-up", self.shift.settings.setup, kind=FailureClass.ENVIRONMENT)

    def agent(self) -> None:
        ended = self._run("agent", self.shift.command, self.job.lease.packet.text)
        if ended.status is None:
            raise failure(f"The agent {self._fate(ended)}.")
        if ended.status or read_ending(ended.output).failed:
            settings = self.shift.queue.settings.table("triage", TriageSettings)
            attempt = classify(
                ended.output, stderr=ended.errors, exit_status=ended.status, roots=[str(self.folder)], settings=settings
            )
            raise Failed(attempt, ended.output + ended.errors)

    def verify(self) -> None:
        for command in self.job.verify:
            self._check("verify", f"The check `{clip(command, 100)}`", command)

    def review(self, diff: Callable[[], str]) -> None:
        if self.shift.settings.review:
            packet = self.job.lease.packet
            invariants = "".join(f"- {each.id}: {each.statement}\n" for each in packet.invariants) or "None.\n"
            given = f"# Task\n\n{packet.text}\n# Invariants\n\n{invariants}\n# Diff\n\n{diff()}\n"
            self._check("review", "The review", self.shift.settings.review, given)

    def _check(
        self, step: str, name: str, script: str, stdin: str = "", kind: FailureClass = FailureClass.UNKNOWN
    ) -> None:
        ended = self._run(step, [shutil.which("bash") or "/bin/sh", "-c", script], stdin)
        if ended.status != 0:
            raise failure(f"{name} {self._fate(ended)}.", ended.output + ended.errors, self.folder, kind)

    def _fate(self, ended: Ended) -> str:
        limit = self.shift.settings.timeout
        return f"ran past the limit of {limit:g} s" if ended.status is None else f"ended with status {ended.status}"

    def _run(self, step: str, command: Sequence[str], stdin: str) -> Ended:
        self.shift.watcher.step(self.job.lease.packet.key, step)
        ended = run_process(
            command,
            folder=self.folder,
            environment=self._environment(),
            stdin=stdin,
            log=self.logs / f"{next(self._numbers)}-{step}",
            seconds=self.shift.settings.timeout,
            should_stop=self.should_stop,
        )
        if step in ("agent", "review") and (cost := read_ending(ended.output).cost_usd) is not None:
            self.cost_usd = (self.cost_usd or 0) + cost
        return ended

    def _environment(self) -> dict[str, str]:
        """Without the means to sign a pin or to write to the queue."""
        lease = self.job.lease
        return {
            **{name: value for name, value in os.environ.items() if name not in (KEY_VARIABLE, VARIABLE)},
            "PWD": str(self.folder),
            "PREDISPATCH_PACKET_ID": lease.packet.key,
            "PREDISPATCH_TIER": lease.packet.tier,
            "PREDISPATCH_REVIEWER": lease.packet.reviewer or lease.packet.tier,
            "PREDISPATCH_ATTEMPT": str(lease.attempt),
            "PREDISPATCH_SHA256": lease.packet.sha256,
        }
