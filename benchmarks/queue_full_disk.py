"""Both databases on a disk that really fills up.

python -m benchmarks.queue_full_disk FOLDER

FOLDER must be on a small file system of its own, of 80 to 200 MB, which this fills.
"""

import argparse
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.postgres import Postgres
from tests.support.queues import enqueue, packet, states, take
from tests.support.repo import Repo

_LARGEST_DISK = 256 * 2**20


def survives(repo: Repo, disk: Path) -> bool:
    enqueue(repo, packet("A"), packet("B"))
    token = take(repo)["lease"]
    repo.commit({**packet("C"), "packets/supplied/C/noise.bin": os.urandom(2**20)})
    repo.run("assess", "--pin", "packets")
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(2**16)):
            pass
    refused = repo.run("queue", "add", "packets")
    print(f"exit status {refused.status}, {refused.err.strip()}")
    (disk / "filler").unlink()
    kept = states(repo) == {"A": "running", "B": "waiting"} and repo.run("queue", "done", token).status == 0
    return refused.status == 3 and kept and enqueue(repo) == {"A": "done", "B": "unchanged", "C": "added"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    disk = parser.parse_args().folder.resolve()
    if shutil.disk_usage(disk).total > _LARGEST_DISK:
        parser.error("this file system is too large to be one that may be filled")
    with tempfile.TemporaryDirectory() as scratch:
        tempfile.tempdir = str(disk)
        with Postgres() as server:
            for name, url in (("SQLite", str(disk / "queue.db")), ("PostgreSQL", server.new_database())):
                os.environ["PREDISPATCH_DB"] = url
                print(name, "lost nothing" if survives(Repo.create(Path(scratch, name)), disk) else "FAILED")


if __name__ == "__main__":
    main()
