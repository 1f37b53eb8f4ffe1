"""How long one plan takes, beside sigmap's `verify-plan`, with a cold cache and with a warm one.

    python benchmarks/speed.py MANIFEST REPOS [--sigmap COMMAND] [--plans N --seed S] [--profile]

Install the peer yourself: `npm install -g sigmap`. Each plan gets a temporary checkout of its tree, and every figure is
a whole process, from its start to its exit.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from peers import check_out
from timing import ASSESS, FLOOR, Cost, compile_as_an_install_does, measure

from predispatch.backtest.manifest import Row, clone_of, read_manifest


@contextmanager
def checkout(row: Row, repos: Path) -> Iterator[tuple[Path, dict[str, str]]]:
    """A work tree, and variables that give the tools empty caches."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "tree"
        folder.mkdir()
        check_out(clone_of(repos, row.repo), row, folder)
        yield folder, {"HOME": scratch, "PREDISPATCH_CACHE": os.path.join(scratch, "cache")}


def time_plan(row: Row, repos: Path, sigmap: str) -> dict[str, Cost]:
    with checkout(row, repos) as (folder, variables):

        def cost(*command: object) -> Cost:
            return measure(command, folder, variables)

        costs = {"floor": cost(*FLOOR), "cold": cost(*ASSESS, row.plan), "warm": cost(*ASSESS, row.plan)}
        # A save, after which no ruling can be reused.
        with (folder / row.plan).open("a") as plan:
            plan.write("\nThat is all.\n")
        costs["warm, edited"] = cost(*ASSESS, row.plan)
        costs["sigmap index"] = cost(sigmap)  # after ours, because it writes to the tree
        return costs | {"sigmap verify": cost(sigmap, "verify-plan", row.plan, "--json")}


def print_profile(rows: list[Row], repos: Path) -> None:
    spent: Counter = Counter()
    for row in rows:
        with checkout(row, repos) as (folder, variables):
            sampler, file = Path(__file__).resolve().with_name("sampled.py"), folder.parent / "profile.json"
            measure((sys.executable, sampler, file, "assess", "--format", "json", row.plan), folder, variables)
            spent.update(json.loads(file.read_text()))
    print("| Part | Mean CPU | Share |\n|---|--:|--:|")
    for part, seconds in spent.most_common():
        print(f"| {part} | {seconds / len(rows):.2f} s | {seconds / spent.total():.0%} |")


def print_table(costs: list[dict[str, Cost]]) -> None:
    print("| | Median | 9 in 10 | Slowest | Median CPU |\n|---|--:|--:|--:|--:|")
    for name in costs[0]:
        seconds = sorted(each[name].seconds for each in costs)
        cpu = statistics.median(each[name].cpu for each in costs)
        figures = (statistics.median(seconds), seconds[len(seconds) * 9 // 10], seconds[-1], cpu)
        print(f"| {name} | " + " | ".join(f"{each:.2f} s" for each in figures) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--sigmap", default="sigmap", metavar="COMMAND", help="where it is, if not on PATH")
    parser.add_argument("--plans", type=int, help="time only a random sample of this many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--profile", action="store_true", help="show where a cold run's time goes instead")
    arguments = parser.parse_args()
    rows = read_manifest(arguments.manifest)
    if arguments.plans:
        rows = random.Random(arguments.seed).sample(rows, arguments.plans)
    compile_as_an_install_does()
    if arguments.profile:
        print_profile(rows, arguments.repos)
        return
    sigmap = shutil.which(arguments.sigmap) or parser.error("cannot find sigmap")
    costs = []
    with suppress(KeyboardInterrupt):  # the plans so far are still reported
        for row in rows:
            costs.append(time_plan(row, arguments.repos, os.path.abspath(sigmap)))
            print(
                row.id, *(f"{name} {each.seconds:.2f}" for name, each in costs[-1].items()), sep=", ", file=sys.stderr
            )

    def median(*names: str) -> float:
        return statistics.median(sum(each[name].seconds for name in names) for each in costs)

    print_table(costs)
    print(f"\n{len(costs)} plans, {os.cpu_count()} cores, load over the last 5 minutes {os.getloadavg()[1]:.1f}")
    print(f"cold / (index + verify): {median('cold') / median('sigmap index', 'sigmap verify'):.2f}, the aim is 0.5")
    for name in ("warm", "warm, edited"):
        print(f"{name} / verify: {median(name) / median('sigmap verify'):.2f}, the aim is 1")


if __name__ == "__main__":
    main()
