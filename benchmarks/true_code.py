"""True code raises no alarm, and broken code does.

    python benchmarks/true_code.py LANGUAGE:REPOSITORY... [--files N] [--breaks N] [--seed S] [--show]

Working files of each repository's HEAD are quoted as a plan's snippets, and none may be `violated`. Then one import,
call or member at a time is broken, and a `violated` ruling on its line must catch it. Exits with 1 on any alarm.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from true_code_sites import Project

from predispatch.assess.api import assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.rules import all_rules, code
from predispatch.rules.code.findings import ALREADY_THERE
from predispatch.syntax.languages import language_of

KINDS = ("import", "call", "member")
HEADER = "# Quote a file\n\n### Task 1: Rewrite it\n\n**Files:**\n- Modify: `{path}`\n\n``````{fence}\n"
FIRST_LINE = HEADER.count("\n")
# Not the project's working code: samples of wrong code, copies of others' code, and what is generated.
NOT_WORKING = re.compile(
    r"(?:^|/)(?:vendor|third_party|node_modules|testdata|fixtures|examples?|docs|dist)/|\.min\.js$"
)
LARGEST = 60_000


def rulings(assessor: Assessor, path: str, data: bytes, only: tuple[str, ...]) -> list:
    plan = HEADER.format(path=path, fence=path.rpartition(".")[2]).encode() + data + b"\n``````\n"
    others = (rule.id for rule in all_rules() if rule.id not in only)
    assessor.policy = replace(assessor.policy, disabled=(*others, "nothing-checked"))
    report = assess_selection(assessor, assessor.targets.select(["-"], plan))
    if report.errors:
        raise report.errors[0]
    return [ruling for each in report.assessments for ruling in each.rulings]


def own_prefixes(assessor: Assessor, language: str) -> tuple[str, ...]:
    ground = assessor.ground
    if language == "go":
        return (re.search(r"^module (\S+)", ground.text("go.mod"), re.M)[1],)
    if language == "python":
        packages = (path.split("/")[:-1] for path in ground.named("__init__.py"))
        return (".", *(each[-1] + "." for each in packages if each[:-1] in ([], ["src"])))
    return ("crate::", "super::") if language == "rust" else (".",)


def measure(folder: Path, language: str, files: int, breaks: int, seed: int, show: bool = False) -> Counter:
    """Counts of each status on true code, and of `(kind, "broken")` and `(kind, "caught")`."""
    tally: Counter = Counter()
    draw = random.Random(seed)
    with Assessor.open(folder, Options(at="HEAD")) as assessor:
        ground = assessor.ground
        paths = [path for path in ground.files() if language_of(path) == language and not NOT_WORKING.search(path)]
        sources = {path: ground.read(path) for path in paths if ground.is_file(path)}
        quotable = [path for path, data in sources.items() if len(data) <= LARGEST]
        chosen = draw.sample(quotable, min(files, len(quotable)))
        for path in chosen:
            for ruling in rulings(assessor, path, sources[path], tuple(rule.id for rule in code.RULES)):
                # The product excuses a line that its file already has. That would be every line here, so it counts.
                status = "violated" if ALREADY_THERE in ruling.reason else str(ruling.status)
                tally[status] += 1
                if status == "violated":
                    print(f"ALARM {path}:{ruling.line - FIRST_LINE} {ruling.reason}\n    {ruling.quote}")
        project = Project(sources, own_prefixes(assessor, language)) if breaks else None
        sites = [each for path in chosen for each in project.breaks(path)] if project else []
        for kind in KINDS:
            pool = [each for each in sites if each.kind == kind]
            for site in draw.sample(pool, min(breaks, len(pool))):
                found = rulings(assessor, site.path, site.applied(sources[site.path]), (kind,))
                there = [each for each in found if each.line == site.line + FIRST_LINE]
                caught = any(each.status == "violated" for each in there)
                tally.update({(kind, "broken"): 1, (kind, "caught"): caught})
                if show and not caught:
                    line = site.applied(sources[site.path]).split(b"\n")[site.line - 1].strip().decode()
                    reason = next((each.reason for each in reversed(there) if each.status != "held"), "")
                    print(f"missed {kind} {site.path}:{site.line} {line[:110]} | {reason[:120]}")
    return tally


def row(title: str, tally: Counter) -> str:
    claims = tally["held"] + tally["violated"] + tally["unverifiable"]
    shares = (f"{tally[kind, 'caught']}/{tally[kind, 'broken']}" for kind in KINDS)
    held = f"{tally['held'] / max(claims, 1):.1%}"
    return f"| {title} | {claims:,} | {tally['violated']} | {held} | {' | '.join(shares)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", metavar="LANGUAGE:REPOSITORY")
    parser.add_argument("--files", type=int, default=60, help="quoted from each project")
    parser.add_argument("--breaks", type=int, default=50, help="of each kind, in each project")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each break that was missed")
    arguments = parser.parse_args()
    totals: dict[str, Counter] = {}
    rows = []
    for project in arguments.projects:
        language, _, folder = project.partition(":")
        tally = measure(Path(folder), language, arguments.files, arguments.breaks, arguments.seed, arguments.show)
        totals.setdefault(language, Counter()).update(tally)
        rows.append(row(Path(folder).name, tally))
    print("| Project | Claims | Violated | Held | Imports caught | Calls caught | Members caught |")
    print("|---" * 7 + "|", *rows, *(row(*each) for each in totals.items()), sep="\n")
    total = sum(totals.values(), Counter())
    print(row("all", total))
    return int(total["violated"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
