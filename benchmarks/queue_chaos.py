"""Workers drain a queue while they are killed and suspended at random, and PostgreSQL is crashed and restarted.

python -m benchmarks.queue_chaos [--postgres] [--packets 2000] [--workers 16] [--seed 1]
"""

import argparse
import os
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.chaos import Storm, weather
from tests.support.postgres import Postgres
from tests.support.repo import Repo

CHAIN = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start a server, and use it instead of SQLite")
    parser.add_argument("--packets", type=int, default=2000)
    parser.add_argument("--workers", type=int, default=16)
    parser.add_argument("--lease", type=float, default=6)
    parser.add_argument("--calm", type=float, default=25, help="packets done between two blows, on average")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    storm = Storm(
        given.packets // CHAIN,
        CHAIN,
        given.workers,
        given.lease,
        given.calm,
        restarts=3,
        seed=given.seed,
        limit=4 * 3600,
    )
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="queue-chaos-")))
        server = stack.enter_context(Postgres()) if given.postgres else None
        os.environ["PREDISPATCH_DB"] = server.new_database() if server else str(folder / "queue.db")
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        start = time.monotonic()
        blows, faults = weather(Repo.create(folder / "project"), storm, server)
    print(f"{storm.packets:,} packets, {storm.workers} workers, {time.monotonic() - start:,.0f} s")
    for name, count in (*blows.items(), *faults.items()):
        print(f"{count:6,} {name}")
    raise SystemExit(any(faults.values()))


if __name__ == "__main__":
    main()
