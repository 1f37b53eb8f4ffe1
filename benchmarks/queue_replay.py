"""Real plans through the queue, with the commits that implemented them standing in for the agent.

python -m benchmarks.queue_replay MANIFEST REPOS [--postgres] [--only ID]

None of their code runs, and nothing is checked out.
"""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.clones import clone_of, read_rows
from predispatch import Options, Queue, assess_packets
from predispatch.queue.dispatch import dispatch
from tests.support.postgres import Postgres

# For each clean plan of the manifest: the commit that holds each task's work, named at the last task that it serves.
# They were matched by a model, from the commits' messages. A GSD plan is one packet, so its whole phase is replayed.
WORK = {
    "infinitas-audit-exports": "1=2950cce 2=3b7a6c4 3=bb22929 4=cf21eb8 5=4586abe",
    "infinitas-federation": "1=fb2db78 2=05b8deb 3=c2081e7 4=ddcd525 5=c763284",
    "stockyard-tailscale": "1=64ddfa9 2=3396f41 3=f362493 5=e96122b",
    "rental-code-buffer": "T002=c5ff768 T004=a800131 T005=8d9cc59 T012=1605b69 T014=ec8faf6 T025=fb881f3",
    "mcpproxy-034-secret-refs": "T006=0bb5a09f T017=78bdf574",
    "openspec-merge-init": "7.4=39bebefc",
    "tandem-10-01": "10-01=b9bb4da 10-02=55865e8",
    "quantlive-04-02": "04-02=d89ef6b 04-04=b1d1dd6 04-05=c64664e",
}
_IDENTITY = ("-c", "user.name=Replay", "-c", "user.email=replay@example.invalid")


def git(folder: Path, *arguments: str) -> str:
    command = ["git", "-C", folder, *_IDENTITY, "-c", f"core.hooksPath={os.devnull}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def stand_in(folder: Path, tip: str, real: str, paths: list[str] | None) -> str:
    """A commit on `tip` with the real commit's tree, or only its version of some paths."""
    tree = f"{real}^{{tree}}"
    if paths is not None:
        git(folder, "read-tree", tip)
        if paths:
            git(folder, "--literal-pathspecs", "reset", "-q", real, "--", *paths)
        tree = git(folder, "write-tree", "--missing-ok")
    return git(folder, "commit-tree", "-p", tip, "-m", "Work", tree)


def replay(row: dict, clone: Path, folder: Path, db: str | None) -> tuple[int, list[str], list[float]]:
    """Gives the number of tasks, what went wrong, and the time of each dispatch."""
    git(folder.parent, "clone", "-q", "--shared", "--no-checkout", str(clone), folder.name)
    target = f"{row['plan_commit']}:{os.path.dirname(row['plan']) if row['format'] == 'gsd' else row['plan']}"
    options, tip = Options(at=row["tree_commit"]), row["tree_commit"]
    order = [each.packet.id for each in assess_packets(target, repo=folder, options=options, pin=True).assessments]
    work = dict(each.split("=") for each in WORK[row["id"]].split())
    times = []
    with Queue(folder, db=db, options=options) as queue:
        refused = [each for each in queue.add(target).packets if each.refusal]
        faults = [f"refused {each.id}: {[one.reason for one in each.refusal.rulings]}" for each in refused]
        while True:
            start = time.process_time()
            if not (found := dispatch(queue.rechecker, lambda tip=tip: tip, 600, 5)):
                break
            times.append(time.process_time() - start)
            lease, reading = found
            last = next(each for each in order[order.index(lease.packet.id) :] if each in work)
            # Where one commit serves several tasks, each takes the files that it promised, and the last takes the rest.
            promised = [path for each in reading.changes for path in (each.path, each.origin) if path]
            tip = stand_in(folder, tip, work[last], None if last == lease.packet.id else promised)
            queue.done(lease.token, tip)
        left = [each for each in queue.list().packets if each.state != "done"]
        faults += [f"{each.state} {each.id}: {each.reason}" for each in left if each.state != "waiting"]
        faults += [f"{len(left)} never ran"] if left else []
        faults += [f"was stale {each.packet}: {each.reason}" for each in queue.log() if each.action == "revived"]
    return len(order), faults, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--postgres", action="store_true", help="start a server, and use it instead of SQLite")
    parser.add_argument("--only", action="append", choices=WORK)
    given, sound = parser.parse_args(), True
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Postgres()) if given.postgres else None
        for row in (each for each in read_rows(given.manifest) if each["id"] in (given.only or WORK)):
            clone, folder = clone_of(given.repos, row["repo"]).resolve(), scratch / row["id"]
            tasks, faults, times = replay(row, clone, folder, server.new_database() if server else f"{folder}.db")
            cost = f"{median(times or [0]) * 1000:.0f} ms of CPU a dispatch"
            print(f"{row['id']:26}{row['format']:13}{len(times):3} of {tasks:2} done, {cost}", *faults, sep="\n    ")
            sound = sound and not faults
    raise SystemExit(not sound)


if __name__ == "__main__":
    main()
