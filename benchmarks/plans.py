"""Recall and false alarms on the labelled plans: `predispatch backtest --manifest`, with filters for tuning a rule.

python benchmarks/plans.py MANIFEST REPOS [--format NAME] [--kind KIND] [--rule PREFIX] [--show] [--jobs N]
"""

import argparse
from dataclasses import replace
from pathlib import Path

from predispatch.backtest.labelled import Result, score_manifest
from predispatch.backtest.manifest import read_manifest
from predispatch.backtest.past import Past
from predispatch.report.backtest import recall_lines
from predispatch.report.styled import print_lines


def show(number: int, result: Result, everything: bool) -> None:
    if result.error:
        print(f"ERROR row {number}: {result.error}")
    for each in result.defects:
        if each.defect.mechanical and not each.blocked:
            unfit = "".join(f" (not counted: {one.rule})" for one in each.rulings[:1] if not each.caught)
            mark = "WARNED" if each.caught else "MISSED"
            print(f"{mark} row {number}:{each.defect.line} {each.defect.kind} {each.defect.token}{unfit}")
    for each in result.unlabelled if everything or result.row.clean else ():
        mark = ("ALARM " if result.row.clean else "") + ("blocks" if each.blocking else "warns")
        print(f"{mark} row {number}:{each.line} {each.rule}: {each.reason}\n    {each.quote[:200]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("repos", type=Path)
    parser.add_argument("--format", action="append", help="only plans of this format")
    parser.add_argument("--kind", action="append", help="only plans with a defect of this kind, and the clean ones")
    parser.add_argument("--rule", action="append", default=[], help="run only rules whose id starts with this")
    parser.add_argument("--show", action="store_true", help="print the violated rulings that no label covers")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()

    def counts(defect) -> bool:
        return not arguments.kind or (defect.mechanical and defect.kind in arguments.kind)

    rows = {
        number: replace(row, repair_commit=None)
        for number, row in enumerate(read_manifest(arguments.manifest))
        if row.format in (arguments.format or [row.format]) and (row.clean or any(map(counts, row.defects)))
    }
    past = Past(only=tuple(arguments.rule))
    results = score_manifest([*rows.values()], arguments.repos, past=past, processes=arguments.jobs)
    results = [replace(each, defects=tuple(one for one in each.defects if counts(one.defect))) for each in results]
    for number, result in zip(rows, results, strict=True):
        show(number, result, arguments.show)
    print_lines(recall_lines(results))


if __name__ == "__main__":
    main()
