"""A script of the repository is given only the options that it has."""

import re
from collections.abc import Iterator

from predispatch.claims.commands.operands import Use, operands_of
from predispatch.claims.commands.places import find_operand
from predispatch.claims.commands.programs import INTERPRETERS
from predispatch.claims.commands.steps import find_steps
from predispatch.claims.reading import Reading
from predispatch.core.errors import OutOfReach
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, violated
from predispatch.ground.evidence import cite
from predispatch.rules.case import Case, Rule
from predispatch.rules.toolchain.long_options import long_options
from predispatch.rules.toolchain.plan_text import afterwards, before_and_own, speaking_of, text_of
from predispatch.rules.toolchain.sites import Site, rule_on

_DECLARED = lazy(r"""(?:["']|^[ \t]*+|\|)(--[a-z][a-z\d-]++)(?=["')|=])""", re.M)
# A script that hands its arguments on, or gets options from elsewhere, does not show all that it takes.
_OPEN = lazy(r"parse_known_args|parents ?=|REMAINDER|\$\{?[@*]|\((?:\w+, ?)?\w*parser[,)]|\*\) *+\n? *+\w+\+?=")
_FREE = ("--help", "--version")


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _judge)


def _judge(site: Site) -> Iterator[Ruling]:
    call = site.call
    if call.folder.path is None or call.launches or len(call.words) < 2 or site.step.purpose.fails:
        return
    if call.program in INTERPRETERS or "/" in call.words[0]:
        yield from _of_script(site, call.folder.path)


def _of_script(site: Site, folder: str) -> Iterator[Ruling]:
    case, given = site.case, site.call.words
    script = next((each for each in operands_of(site.call) if each.use is Use.RUN and each.path in given), None)
    options = long_options(given[given.index(script.path) + 1 :], _FREE) if script else []
    path = find_operand(case.after, case.reading.bearings, folder, script) if script and options else None
    if path is None or case.after.changes(path):
        return
    try:
        text = case.tree.text(path)
    except OutOfReach:
        return
    declared = {each[1]: text.count("\n", 0, each.end()) + 1 for each in _DECLARED.finditer(text)}
    for option in options:
        claim = site.claim(option)
        if option in declared:
            yield held(claim, f"`{path}` has `{option}`.", cite(case.tree, path, declared[option]))
        elif declared and not _OPEN.search(text) and not _spelling(option).search(text) and not _planned(case, option):
            near = nearest(option, declared, cutoff=50, limit=3)
            yield violated(
                claim,
                f"`{path}` has no option `{option}`, and no task adds it.",
                cite(case.tree, path, declared[near[0]] if near else min(declared.values())),
                fix=f"It takes {', '.join(f'`{each}`' for each in near or list(declared)[:5])}.",
                blocking=False,
            )


def _parts(word: str) -> list[str]:
    return word.removeprefix("--").removeprefix("no-").split("-")


def _spelling(word: str) -> re.Pattern[str]:
    return re.compile("[-_]?".join(_parts(word)), re.I)


def _planned(case: Case, word: str) -> bool:
    """Whether some task speaks of it other than by running it."""
    readings = speaking_of((*before_and_own(case), *afterwards(case)), _parts(word)[0])
    return any(_speaks_of(each, _spelling(word)) for each in readings)


def _speaks_of(reading: Reading, word: re.Pattern[str]) -> bool:
    run = sum(len(word.findall(step.statement.text)) for step in find_steps(reading) if step.purpose.ordered)
    return len(word.findall(text_of(reading))) > run


RULE = Rule("command-usage", "A script of the repository is given only the options that it has.", check)
