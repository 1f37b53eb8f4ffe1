"""One attempt, from a lease to a recorded result. Nothing that the agent says is believed."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from predispatch.core.errors import ServiceError
from predispatch.core.text import clip, printable
from predispatch.queue import failing, leases
from predispatch.queue.arrival import TRAILER, find_trailer
from predispatch.queue.database import DatabaseError
from predispatch.queue.heartbeat import Heartbeat
from predispatch.queue.records import Refused, State
from predispatch.queue.schema import packets
from predispatch.queue.worker.job import Job, Outcome, Shift
from predispatch.queue.worker.process import Stopped
from predispatch.queue.worker.steps import Failed, Steps, failure
from predispatch.queue.worker.trespass import trespasses
from predispatch.queue.worker.worktree import Conflict, Worktree, attempt_name
from predispatch.triage.attempt import FailureClass

# Workers take turns, so the branch moves under one only when something else pushes to it.
_MOST_SWAPS = 5


class Attempt:
    def __init__(self, shift: Shift, job: Job) -> None:
        self.shift, self.job = shift, job
        self.token, self.packet = job.lease.token, job.lease.packet
        self.repository, self.database = shift.queue.repository, shift.queue.database
        self.heartbeat = Heartbeat(self.database, self.token, job.lease.seconds)
        self.worktree = Worktree(self.repository, shift.integration.git, shift.home, job.lease)
        self.logs = self.repository.git_dir / "predispatch" / "logs" / attempt_name(job.lease)
        self.steps = Steps(shift, job, self.worktree.folder, self.logs, self._should_stop)
        self._unlanded = False

    def run(self) -> Outcome:
        try:
            with self.heartbeat:
                outcome = self._recorded()
        except Refused as refusal:
            outcome = Outcome(self.packet.key, "lost", f"Its result was refused: {refusal}.")
        finally:
            self.worktree.remove(keep_branch=self._unlanded)
        branch = self.worktree.branch if self._unlanded else None
        return replace(outcome, cost_usd=self.steps.cost_usd, branch=branch, logs=str(self.logs))

    def _recorded(self) -> Outcome:
        try:
            commit = self._land(self._work())
        except Failed as failed:
            return self._fail(failed)
        except Conflict as conflict:
            return self._conflict(f"Its work conflicts with what has landed since it began: {conflict}.")
        except Stopped:
            return self._give_back()
        except DatabaseError:
            raise
        except (ServiceError, OSError) as error:
            if self._should_stop():
                return self._give_back()
            return self._fail(failure("The worker failed.", str(error), self.worktree.folder, FailureClass.ENVIRONMENT))
        return self._finish(commit)

    def _work(self) -> str:
        """Gives a commit of the agent's work that has passed every check."""
        worktree, base, inputs = self.worktree, self.job.lease.commit, self.shift.queue.settings.inputs
        self.shift.watcher.step(self.packet.key, "checkout")
        worktree.create(self.packet.supplied, inputs)
        self.steps.set_up()
        if inputs or self.shift.settings.setup:
            worktree.mark_prepared()
        try:
            self.steps.agent()
        except (Failed, Stopped):
            with suppress(ServiceError):
                self._collect()  # so that a person can see how far it got
            raise
        work, changed = self._collect()

        def versions(path: str) -> tuple[bytes | None, bytes | None]:
            return self.repository.blob(f"{base}:{path}"), self.repository.blob(f"{work}:{path}")

        if found := list(trespasses(self.packet, self.job.boundary, changed, versions)):
            raise failure(found[0], "\n".join(found[1:]))
        if self.job.promises_changes and not changed:
            raise failure("The agent changed nothing.")
        self.steps.verify()
        self.steps.review(partial(worktree.git, "diff-tree", "-p", "-M", base, work))
        return work

    def _collect(self) -> tuple[str, list[str]]:
        tree, changed = self.worktree.collect()
        self._unlanded = bool(changed)
        return self.worktree.commit(tree, self.job.lease.commit, self._message), changed

    @property
    def _message(self) -> str:
        subject = printable(clip(" ".join(self.packet.title.split()), 72)) or self.packet.id
        return f"{subject}\n\nPredispatch-Id: {printable(self.packet.key)}\n{TRAILER}: {self.packet.sha256}"

    def _land(self, work: str) -> str:
        """The trailer is looked for in the very tip that the swap expects, so no text can land twice."""
        shift, base = self.shift, self.job.lease.commit
        shift.watcher.step(self.packet.key, "landing")
        pause = 0.02
        while not shift.patiently(lambda: leases.take_turn(self.database, self.token)):
            if shift.stop.wait(pause := min(pause * 1.5, 1)) or self._should_stop():
                raise Stopped
        for _ in range(_MOST_SWAPS):
            tip, commit = shift.patiently(shift.integration.tip), work
            if tip != base:
                if landed := find_trailer(self.repository, self.packet.sha256, tip, base):
                    return landed
                commit = self.worktree.replay(work, tip, self._message)
                self.steps.set_up()
                self.steps.verify()
            if not self._renewed():
                raise Stopped
            if shift.patiently(partial(shift.integration.swap, tip, commit)):
                return commit
        raise Conflict("the branch kept moving")

    def _finish(self, commit: str) -> Outcome:
        self._unlanded = False
        verified = bool(self.job.verify)
        reason = f"Landed as {commit[:10]}" + ("." if verified else ", unverified: it has no check to run.")
        try:
            self._renewed()
            self.shift.patiently(lambda: leases.finish(self.database, self.token, commit, reason, self._cost))
        except Refused:
            # The first try may have been recorded though its answer was lost.
            mine = (packets.c.id == self.packet.key, packets.c.result == commit, packets.c.actor == self.database.actor)
            if not self.shift.patiently(lambda: self.database.row(sa.select(packets.c.id).where(*mine))):
                raise
        return Outcome(self.packet.key, "done", reason, spent=True, commit=commit, verified=verified)

    def _fail(self, failed: Failed) -> Outcome:
        attempt, settings = replace(failed.attempt, cost_usd=self.steps.cost_usd), self.shift.queue.settings
        self._renewed()
        decision = self.shift.patiently(
            lambda: failing.fail(self.database, self.token, attempt, failed.output, settings)
        )
        reason = failing.explained(decision, attempt)
        return Outcome(self.packet.key, decision.action, reason, spent=attempt.kind is FailureClass.UNKNOWN)

    def _conflict(self, reason: str) -> Outcome:
        limit = self.shift.queue.limits.max_conflicts
        self._renewed()
        state = self.shift.patiently(lambda: failing.conflict(self.database, self.token, reason, self._cost, limit))
        return Outcome(self.packet.key, "block" if state is State.BLOCKED else "conflict", reason)

    def _give_back(self) -> Outcome:
        reason = "The worker was interrupted."
        if leases.release(
            self.database, self.token, State.WAITING, "released", reason, cost=packets.c.cost + self._cost
        ):
            return Outcome(self.packet.key, "interrupted", reason)
        return Outcome(self.packet.key, "lost", "Its lease lapsed, or it was cancelled or replaced.")

    def _renewed(self) -> bool:
        return bool(self.shift.patiently(lambda: leases.renew(self.database, self.token, even_if_lapsed=True)))

    def _should_stop(self) -> bool:
        return self.shift.stop.is_set() or self.heartbeat.lost.is_set()

    @property
    def _cost(self) -> float:
        return self.steps.cost_usd or 0
