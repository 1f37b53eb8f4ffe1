"""Recall and false alarms on the labelled plans.

python benchmarks/plans.py MANIFEST REPOS [--format NAME] [--kind KIND] [--rule PREFIX] [--show]
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from clones import assess_row, distinct_rulings, read_rows


def is_about(ruling, token: str) -> bool:
    return ruling.status == "violated" and re.search(rf"(?<!\w){re.escape(token)}(?!\w)", ruling.subject) is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--format", action="append", help="only plans of this format")
    parser.add_argument("--kind", action="append", help="only plans with a defect of this kind, and the clean ones")
    parser.add_argument("--rule", action="append", default=[], help="run only rules whose id starts with this")
    parser.add_argument("--show", action="store_true", help="print the violated rulings that no label covers")
    arguments = parser.parse_args()
    tally: Counter = Counter()
    for number, row in enumerate(read_rows(arguments.manifest)):
        defects = [
            each for each in row["defects"] if each["mechanical"] and each["kind"] in (arguments.kind or [each["kind"]])
        ]
        if row["format"] not in (arguments.format or [row["format"]]) or (
            arguments.kind and row["defects"] and not defects
        ):
            continue
        rulings = distinct_rulings(assess_row(arguments.repos, row, tuple(arguments.rule)))
        for defect in defects:
            about = [each for each in rulings if is_about(each, defect["token"])]
            tally.update({(defect["kind"], "all"): 1, (defect["kind"], "caught"): bool(about)})
            tally[defect["kind"], "blocked"] += any(each.blocking for each in about)
            if not any(each.blocking for each in about):
                print(
                    f"{'WARNED' if about else 'MISSED'} row {number}:{defect['line']} {defect['kind']} "
                    f"{defect['token']}"
                )
        for each in rulings:
            labelled = any(is_about(each, defect["token"]) for defect in row["defects"])
            if each.status == "violated" and not labelled and (arguments.show or not row["defects"]):
                mark = ("ALARM " if not row["defects"] else "") + ("blocks" if each.blocking else "warns")
                print(f"{mark} row {number}:{each.line} {each.rule}: {each.reason}\n    {each.quote[:200]}")
        if not row["defects"]:
            tally.update({("clean", "all"): 1})
            tally["clean", "blocked"] += any(each.blocking and each.status == "violated" for each in rulings)
    for kind in sorted({kind for kind, _ in tally}):
        print(
            f"{kind:12} of {tally[kind, 'all']:3}: {tally[kind, 'caught']:3} caught, {tally[kind, 'blocked']:3} blocked"
        )


if __name__ == "__main__":
    main()
