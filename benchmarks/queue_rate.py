"""The store's claim and finish beside a bare SQL loop, with few and many waiting, and the rate with the re-check.

python -m benchmarks.queue_rate [--postgres]
"""

import argparse
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from predispatch import Queue
from predispatch.queue import leases
from predispatch.queue.schema import needs, packets
from tests.support.postgres import Postgres
from tests.support.queues import packet
from tests.support.repo import Repo

ROUNDS, BATCH = 25, 40
CHAIN = 10
RECHECKED = 100


def bare_loop(url: str) -> Callable[[], None]:
    """The least that a durable queue can do, on the driver alone: two statements that each commit by themselves."""
    if "://" in url:
        import psycopg

        connection, mark, skip = psycopg.connect(url, autocommit=True), "%s", "FOR UPDATE SKIP LOCKED"
    else:
        connection, mark, skip = sqlite3.connect(url, isolation_level=None), "?", ""
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
    connection.execute("CREATE TABLE jobs (id INTEGER PRIMARY KEY, state TEXT)")
    connection.execute("CREATE INDEX waiting ON jobs (id) WHERE state = 'waiting'")
    connection.execute(
        "INSERT INTO jobs VALUES " + ",".join(f"({each}, 'waiting')" for each in range(2 * ROUNDS * BATCH))
    )
    first = f"SELECT id FROM jobs WHERE state = 'waiting' ORDER BY id LIMIT 1 {skip}"

    def once() -> None:
        [(job,)] = connection.execute(f"UPDATE jobs SET state = 'running' WHERE id = ({first}) RETURNING id").fetchall()
        connection.execute(f"UPDATE jobs SET state = 'done' WHERE id = {mark}", (job,))

    return once


def store_loop(queue: Queue, waiting: int) -> Callable[[], None]:
    """Packets in chains of ten, so that a finish frees a dependant, and most of those waiting cannot go out."""
    database, serials = queue.database, range(1, waiting + 1)
    rows = [{"serial": each, "id": f"P{each}", "state": "waiting", "unmet": int(each % CHAIN != 1)} for each in serials]
    links = [{"packet": each, "needed": f"P{each - 1}"} for each in serials if each % CHAIN != 1]
    database.transaction(lambda each: (each.execute(packets.insert(), rows), each.execute(needs.insert(), links)))
    return lambda: leases.finish(database, leases.claim(database, 60).lease, "0" * 40)


def rate(once: Callable[[], None], count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        once()
    return count / (time.perf_counter() - start)


def rate_with_recheck(repo: Repo, url: str) -> float:
    """Real packets, through `next` and `done`, with an unrelated commit before each."""
    files = {path: text for each in range(RECHECKED) for path, text in packet(f"P{each}", edit="tides.py").items()}
    repo.commit({**files, "tides.py": "HIGH = 1\n"})
    repo.run("assess", "--pin", "packets")
    rates = []
    with Queue(repo.root, db=url) as queue:
        assert queue.add(repo.root / "packets").passed
        for each in range(RECHECKED):
            repo.commit({"unrelated.txt": str(each)})
            rates.append(rate(lambda: queue.done(queue.next().token), 1))
    return median(rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start a server, and use it instead of SQLite")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Postgres()) if parser.parse_args().postgres else None
        bare, few, many, real = (server.new_database() if server else str(folder / f"{each}.db") for each in range(4))
        repo = Repo.create(folder / "project")
        loops = (
            bare_loop(bare),
            store_loop(stack.enter_context(Queue(repo.root, db=few)), 1_000),
            store_loop(stack.enter_context(Queue(repo.root, db=many)), 100_000),
        )
        # In short turns, so that whatever else the machine does falls on all three alike.
        rounds = [[rate(once, BATCH) for once in loops] for _ in range(ROUNDS)]
        for name, rates in zip(
            ("bare loop", "1,000 waiting", "100,000 waiting"), zip(*rounds, strict=True), strict=True
        ):
            print(f"{name:18}{median(rates):8,.0f} a second")
        print(f"share of the bare rate {median(each[1] / each[0] for each in rounds):.2f} (at least 0.5)")
        print(f"slowdown at 100,000    {median(each[1] / each[2] for each in rounds):.2f} (at most 1.5)")
        print(f"{'with the re-check':18}{rate_with_recheck(repo, real):8,.0f} a second")


if __name__ == "__main__":
    main()
