"""Draw blocking rulings from a sweep, at most three a plan, to be checked against the tree.

python benchmarks/sample.py SWEEP.jsonl [--size 100] [--seed S] [--rule PREFIX] [--warnings]
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sweep", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rule", action="append", help="only rules whose id starts with this")
    parser.add_argument("--warnings", action="store_true", help="draw the rulings that do not block instead")
    arguments = parser.parse_args()
    draw, pool, by_rule = random.Random(arguments.seed), [], Counter()
    for row in map(json.loads, arguments.sweep.read_text(encoding="utf-8").splitlines()):
        rulings = [each for each in row["rulings"] if each["blocking"] != arguments.warnings]
        rulings = [each for each in rulings if each["rule"].startswith(tuple(arguments.rule or [""]))]
        by_rule.update(each["rule"] for each in rulings)
        pool += ((row, each) for each in draw.sample(rulings, min(3, len(rulings))))
        if "crash" in row:
            print(f"CRASH {row['repo']} {row['plan_commit'][:10]}:{row['plan']}\n{row['crash'][-600:]}")
    print(dict(by_rule.most_common()))
    for number, (row, ruling) in enumerate(draw.sample(pool, min(arguments.size, len(pool))), 1):
        where = f"{row['repo']} {row['plan_commit'][:10]}:{row['plan']} --at {row['tree_commit'][:10]}"
        print(f"{number}. {where}\n   line {ruling['line']}, {ruling['rule']}: {ruling['reason']}")
        print(f"   > {ruling['quote'][:240]}")


if __name__ == "__main__":
    main()
