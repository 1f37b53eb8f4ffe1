"""The queue, as the commands use it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from predispatch.assess.api import Folder
from predispatch.assess.assessor import Options
from predispatch.assess.files import CommitFiles, DiskFiles
from predispatch.assess.gate import gate_settings
from predispatch.assess.shelf import PACKETS
from predispatch.assess.targets import Chosen, Selection
from predispatch.core.errors import InputError
from predispatch.core.settings import Settings, load_settings
from predispatch.ground.git import Repository, open_repository
from predispatch.ground.tree import Tree
from predispatch.queue import control, failing, leases
from predispatch.queue.address import database_url
from predispatch.queue.database import Database
from predispatch.queue.dispatch import dispatch
from predispatch.queue.intake import take_in
from predispatch.queue.listing import read_history, read_listing
from predispatch.queue.recheck import Rechecker
from predispatch.queue.reconcile import cancel_removed, reconcile
from predispatch.queue.records import Addition, Event, Lease, Listing, moment
from predispatch.queue.schema import packets
from predispatch.queue.settings import QueueSettings
from predispatch.triage.classify import classify
from predispatch.triage.decide import Decision
from predispatch.triage.settings import TriageSettings


@dataclass
class Added:
    packets: list[Addition] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)  # files that could not be read as packets

    @property
    def passed(self) -> bool:
        return not self.errors and not any(each.refusal for each in self.packets)


class Queue:
    """One repository's queue: SQLite in its git folder, unless `db` or `PREDISPATCH_DB` names another store.

    The gate rules on `options.at`, by default HEAD. A lease that is not held, or a packet in the wrong state,
    raises `Refused`. Close it, or use it in a `with` block.
    """

    def __init__(self, repo: Folder = ".", *, db: str | None = None, options: Options | None = None) -> None:
        self.repository = open_repository(repo)
        self.options = options or Options()
        self.settings = _settings(self.repository)
        self.limits = self.settings.table("queue", QueueSettings)
        gate_settings(self.settings)  # a mistake in these must not be taken for a packet's
        self.database = Database(database_url(db, self.repository.git_dir))
        self.rechecker = Rechecker(self.database, self.repository, self.options, self.settings.text)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()
        self.repository.close()

    def add(self, *targets: Folder, stdin: bytes | None = None) -> Added:
        """Add what passes the gate. A plan that is in the queue already is reconciled with it."""
        with self.rechecker.assessor(self.repository.commit(self.options.at or "HEAD"), self.options.unit) as assessor:
            selection = assessor.targets.select([os.fspath(each) for each in targets], stdin)
            intakes = take_in(self.database, assessor, _distinct(selection))
        added, root = Added(reconcile(self.database, intakes), selection.errors), self.repository.root
        for folder in (Path(each).resolve() for each in targets):
            if root and folder.is_dir() and folder.is_relative_to(root):
                added.packets += cancel_removed(self.database, folder, root)
        return added

    def next(self, lease: float | None = None) -> Lease | None:
        """Lease, for so many seconds, the first packet that is due and that passes the gate again."""
        tip = partial(self.repository.commit, self.options.at or "HEAD")
        tip()  # an unknown revision is an error even when nothing is due
        found = dispatch(self.rechecker, tip, lease or self.limits.lease, self.limits.max_lapses)
        return found[0] if found else None

    def beat(self, lease: str, seconds: float | None = None) -> datetime:
        """Renew a lease, by default for as long as it was taken. Gives when it will lapse."""
        row = leases.renew(self.database, lease, seconds) or leases.refuse(self.database, lease, "heartbeat")
        return moment(row.due)

    def done(self, lease: str, commit: str = "HEAD") -> str:
        """Record that `commit` holds the work, and give the packet's id."""
        commit = self.repository.commit(commit)
        return leases.finish(self.database, lease, commit, f"Its work is in {commit[:10]}.")

    def fail(self, lease: str, output: str, *, ended: datetime | None = None) -> Decision:
        """Record a failed attempt, with all that it printed. Gives what follows from it."""
        attempt = classify(output, now=ended, settings=self.settings.table("triage", TriageSettings))
        return failing.fail(self.database, lease, attempt, output, self.settings)

    def mark_done(self, packet: str, *, commit: str = "HEAD", reason: str = "") -> None:
        """For work that was done elsewhere. `packet` is an id, or a target that is not in the queue."""
        commit = self.repository.commit(commit)
        is_queued = self.database.row(sa.select(packets.c.id).where(packets.c.id == packet))
        for key in [packet] if is_queued else self._enter(packet, commit) or [packet]:
            control.mark_done(self.database, key, commit, reason or f"Its work is in {commit[:10]}.")

    def pause(self, reason: str = "", until: datetime | None = None) -> None:
        control.pause(self.database, reason or "A person paused it.", until.timestamp() if until else None)

    def resume(self, reason: str = "") -> None:
        control.resume(self.database, reason)

    def retry(self, packet: str, reason: str = "") -> None:
        """Let a packet wait again, with a fresh budget."""
        control.retry(self.database, packet, reason)

    def cancel(self, packet: str, reason: str = "") -> None:
        control.cancel(self.database, packet, reason)

    def approve(self, packet: str, reason: str = "") -> None:
        control.approve(self.database, packet, reason)

    def log(self, packet: str | None = None, limit: int | None = None) -> list[Event]:
        """The history, oldest first. `limit` keeps the newest."""
        return read_history(self.database, packet, limit)

    def list(self, *, include_cancelled: bool = False) -> Listing:
        return self.database.read(lambda connection: read_listing(connection, include_cancelled))

    def _enter(self, target: str, commit: str) -> Sequence[str]:
        """Give finished work a row, so that its dependants see it. Gives the ids."""
        with self.rechecker.assessor(commit, self.options.unit) as assessor:
            native = f"{self.repository.folder / PACKETS}#{target}"
            chosen = assessor.targets.select([target]).chosen or assessor.targets.select([native]).chosen
            reconcile(self.database, take_in(self.database, assessor, chosen, rule=False), enter_finished=True)
        return [each.packet.key for each in chosen]


def _settings(repository: Repository) -> Settings:
    if repository.root:
        return load_settings(DiskFiles(repository.root).read)
    head = repository.find_commit("HEAD")
    return load_settings(CommitFiles(Tree(repository, head)).read) if head else Settings()


def _distinct(selection: Selection) -> list[Chosen]:
    """The queue knows a packet by its id alone."""
    first: dict[str, Chosen] = {}
    for each in selection.chosen:
        other = first.setdefault(each.packet.key, each).packet
        if other.source != each.packet.source:
            message = f"not added: {other.source} has the id `{other.id}` too"
            selection.errors.append(InputError(message, each.packet.source, each.packet.line + 1))
    return [*first.values()]
