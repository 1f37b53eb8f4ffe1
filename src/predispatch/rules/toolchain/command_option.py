"""A test runner is given no option that it refuses."""

from collections.abc import Iterator, Sequence

from predispatch.claims.commands.operands import tool_words
from predispatch.claims.commands.options import RUNNERS, SUSPECTS, Refusal, cargo_refusals, refusals
from predispatch.claims.commands.targets import Target, targets_of
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.ground.evidence import cite
from predispatch.ground.toolchain import node
from predispatch.ground.toolchain.documents import join, readable, section, texts
from predispatch.rules.case import Case, Rule
from predispatch.rules.toolchain.catalogues import CATALOGUES
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of
from predispatch.rules.toolchain.sites import Site, rule_on
from predispatch.syntax.shell import statements
from predispatch.syntax.shell_words import launched, program_name


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _judge)


def _judge(site: Site) -> Iterator[Ruling]:
    if site.call.launches:
        return
    program, *rest = tool_words(site.call)
    if program == "cargo" and rest[:1] == ["test"]:
        # Where nothing marks a command's end, its last words may be the sentence's.
        found = (each for each in cargo_refusals(rest[1:]) if each.word.startswith("-") or site.step.script.delimited)
        yield from (_ruling(site, each) for each in found)
    elif program in RUNNERS:
        yield from (_ruling(site, each) for each in refusals(program, rest))
    elif not SUSPECTS.isdisjoint(each.partition("=")[0] for each in rest):
        for target in (each for each in targets_of(site.call) if each.sort == "script"):
            if runs := _runner_of(site, target):
                yield from (_ruling(site, each, runs[1]) for each in refusals(runs[0], _passed_on(site, target)))


def _passed_on(site: Site, target: Target) -> Sequence[str]:
    """npm gives a script what follows `--`. The others give it what follows its name."""
    given, last = site.call.words, "--" if site.call.program == "npm" else target.name
    return given[given.index(last) + 1 :] if last in given else ()


def _runner_of(site: Site, target: Target) -> tuple[str, Excerpt] | None:
    """The runner that a script ends with, if that is the same in each package that the command may be meant for."""
    ground, catalogue, folder = site.case.after, CATALOGUES["script"], site.call.folder.path
    if folder is None:
        return None
    homes = catalogue.homes(ground, target, join(folder, target.folder)) or []
    if not (site.placed or target.package or target.folder):
        homes = catalogue.everywhere(ground)
    if any(map(ground.changes, homes)) and speaking_of(before_and_own(site.case), f'"{target.name}"'):
        return None  # the plan may rewrite the script
    scripts = {path: texts(section(readable(ground, path), "scripts").get(target.name)) for path in homes}
    runners = {path: _last_program(found[0]) for path, found in scripts.items() if found}
    if len(set(runners.values())) != 1 or not RUNNERS.issuperset(runners.values()):
        return None
    path, runner = next(iter(runners.items()))
    return runner, cite(ground, path, node.scripts(ground, path).entries[target.name].line)


def _last_program(script: str) -> str:
    last = next((each.commands[-1].words for each in reversed(list(statements(script))) if each.commands), ())
    while last and (inner := launched(last)):
        last = inner[1]
    return program_name(last[0]) if last and "--" not in last else ""


def _ruling(site: Site, refusal: Refusal, script: Excerpt | None = None) -> Ruling:
    claim = site.claim(refusal.word)
    subject = f"The script runs {refusal.runner}, which" if script else f"`{refusal.runner}`"
    return violated(
        claim,
        f"{subject} {refusal.why}, so the command fails before any test runs.",
        script or Excerpt(site.case.packet.source, claim.line, site.step.quote),
        fix=refusal.fix,
        blocking=site.step.purpose.ordered and not site.case.reading.shared,
    )


RULE = Rule("command-option", "A test runner is given no option that it refuses.", check)
