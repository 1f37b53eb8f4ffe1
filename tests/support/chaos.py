"""Real worker processes that drain a queue while they are killed and suspended, and an audit of what they did."""

import json
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass

import sqlalchemy as sa

from predispatch import Queue
from predispatch.queue.database import DatabaseError
from predispatch.queue.schema import packets
from tests.support.queues import packet

# It notes what it was given, outside its worktree, and adds its id to the file of its chain.
AGENT = 'id=$PREDISPATCH_PACKET_ID; echo "$id $(sha256sum)" >> "$0"; echo "$id" >> "src/${id%-*}.txt"'
# The bounds are out of the way, so that every packet must end as done.
SETTINGS = "[queue]\nmax_lapses = 1000\n"
_OPEN = sa.select(sa.func.count().label("left")).where(packets.c.state.in_(["waiting", "running"]))
_HOLDERS = sa.select(packets.c.actor).where(packets.c.lease.is_not(None))


@dataclass(frozen=True)
class Storm:
    chains: int
    length: int
    workers: int
    lease: float
    calm: float  # the mean number of packets that are done between two blows
    restarts: int = 1
    seed: int = 1
    limit: float = 600

    @property
    def packets(self):
        return self.chains * self.length

    def ids(self):
        """The ids of each chain, by the file that they all edit."""
        return {f"src/C{chain}.txt": [f"C{chain}-{at}" for at in range(self.length)] for chain in range(self.chains)}


def fill(repo, storm):
    """Chains of pinned packets, and two that must never run: one with no pin, and one edited after its pin."""
    repo.commit({"predispatch.toml": SETTINGS, **dict.fromkeys(storm.ids(), "")})
    repo.write(packet("EDITED"))
    for path, keys in storm.ids().items():
        for at, key in enumerate(keys):
            check = f"## Verify\n```bash\ngrep -qx {key} {path}\n```\n"
            [text] = packet(key, edit=path, requires=keys[:at][-1:], body=check).values()
            repo.write({f"packets/{keys[0]}/{key}.md": text})
    assert repo.run("assess", "--pin", "packets").status == 0
    repo.write({**packet("EDITED", body="And more.\n"), **packet("UNPINNED")})
    return repo.run("queue", "add", "packets")


def weather(repo, storm, server=None):
    """Uses the queue that PREDISPATCH_DB names. Gives a count of the blows, and of the faults that the audit found."""
    assert fill(repo, storm).status == 1
    runs, log = repo.root.parent / "runs", repo.root.parent / "workers.log"
    command = [sys.executable, "-m", "predispatch", "run", "--lease", str(storm.lease), "--", "sh", "-c", AGENT, runs]
    with Queue(repo.root) as queue, log.open("ab") as output:
        crew = Crew(lambda: subprocess.Popen(command, cwd=repo.root, stdout=output, stderr=output), storm)
        try:
            blows = _blow(crew, queue, storm, server)
        finally:
            crew.dismiss()
        faults = _audit(repo, queue, storm, runs.read_text().splitlines())
        history = queue.log()
    faults["tracebacks"] = log.read_text().count("Traceback")
    blows["runs"] = len(runs.read_text().splitlines())
    blows["lapsed leases"] = sum("had lapsed" in each.reason for each in history)
    blows["recovered by trailer"] = sum("already landed" in each.reason for each in history)
    blows["late holders turned away"] = log.read_text().count(" lost ")
    return blows, faults


class Crew:
    def __init__(self, start, storm):
        self.start = start
        self.workers = [start() for _ in range(storm.workers)]
        self.asleep = {}

    def tend(self):
        for worker in [each for each, until in self.asleep.items() if until < time.monotonic()]:
            worker.send_signal(signal.SIGCONT)
            del self.asleep[worker]
        self.workers = [each if each.poll() is None else self.start() for each in self.workers]

    def dismiss(self):
        """Those who sleep wake first, so that whatever they do late is in the audit."""
        for worker in self.workers:
            worker.send_signal(signal.SIGCONT)
        for worker in self.workers:
            try:
                worker.wait(30)
            except subprocess.TimeoutExpired:
                worker.kill()
                worker.wait()


def _blow(crew, queue, storm, server):
    chance, blows, deadline = random.Random(storm.seed), Counter(), time.monotonic() + storm.limit
    next_blow = 0
    while time.monotonic() < deadline:
        time.sleep(0.25)
        try:
            left, rows = queue.database.row(_OPEN).left, queue.database.rows(_HOLDERS)
        except DatabaseError:
            continue
        if not left:
            break
        crew.tend()
        done = storm.packets - left
        if server and done / storm.packets >= (blows["restarts"] + 1) / (storm.restarts + 1):
            server.stop()
            server.start()
            blows["restarts"] += 1
        # Only a worker that holds a lease is worth hitting.
        holders = {row.actor.rpartition(":")[2] for row in rows}
        busy = [each for each in crew.workers if str(each.pid) in holders and each not in crew.asleep]
        if busy and done >= next_blow:
            worker, kind = chance.choice(busy), chance.choice(["kills", "suspensions"])
            worker.send_signal(signal.SIGKILL if kind == "kills" else signal.SIGSTOP)
            crew.asleep[worker] = time.monotonic() + chance.uniform(0, 2 * storm.lease)
            blows[kind] += 1
            next_blow += chance.expovariate(1 / storm.calm)
    return blows


def _audit(repo, queue, storm, runs):
    pins = (json.loads(each.read_text())["packet"] for each in (repo.root / ".predispatch/assessments").iterdir())
    pinned = {each["key"]: each["sha256"] for each in pins if each["key"] != "EDITED"}
    history = repo.git("log", "--format=%H %(trailers:key=Predispatch-Id,valueonly)", "main..predispatch/integration")
    words = history.split()
    commits = list(zip(words[1::2], words[0::2], strict=True))
    results = {each.id: each.commit for each in queue.list().packets if each.state == "done"}
    files = {path: repo.git("show", f"predispatch/integration:{path}").split() for path in storm.ids()}
    recorded = Counter(each.packet for each in queue.log() if each.action == "done")
    landed = set(commits)
    return {
        "lost": sum((key, results.get(key)) not in landed for keys in storm.ids().values() for key in keys),
        "files with lines missing, doubled or out of order": sum(
            files[path] != keys for path, keys in storm.ids().items()
        ),
        "recorded twice": sum(count > 1 for count in recorded.values()),
        "landed twice": len(commits) - len(dict(commits)),
        "ran without a valid pin": sum(pinned.get(key) != digest for key, digest, *_ in map(str.split, runs)),
    }
