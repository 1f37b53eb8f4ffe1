"""A test that a command picks by name is there when the task is done."""

import re
from collections.abc import Iterator

from predispatch.claims.commands.operands import Operand, go_arguments, operands_of, pytest_arguments
from predispatch.claims.commands.places import find_operand
from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Output, Ruling, held, unverifiable, violated
from predispatch.resolve.sources import cite_line, layers, mentions, unreadable
from predispatch.rules.case import Case, Rule
from predispatch.rules.toolchain.plan_text import before_and_own, remembered, speaking_of, text_of
from predispatch.rules.toolchain.sites import Site, rule_on
from predispatch.syntax.facts import Sort
from predispatch.syntax.shell_words import is_literal

_DEFINITION = lazy(r"\s*+(?:async )?(?:def|class|func) (\w++)", re.I)
_WRITES_TESTS = lazy(
    r"\b(?:add|write|create|implement) (?:\S{1,60} ){0,4}?tests?\b|\b(?:unit|integration) tests? for\b"
)


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _judge)


def _judge(site: Site) -> Iterator[Ruling | None]:
    case, folder = site.case, site.call.folder.path
    pytest, go = pytest_arguments(site.call), go_arguments(site.call)
    if folder is None or not (pytest or go):
        return
    operands = operands_of(site.call)
    paths = [find_operand(case.after, case.reading.bearings, folder, each) for each in operands]
    for operand, path in zip(operands, paths, strict=True):
        if operand.test and all(map(is_literal, operand.test)) and path and path.endswith(".py"):
            yield _node(site, operand, path)
    found = [each for each in paths if each is not None]
    if len(found) < len(paths):
        return
    if pytest and found and all(each.endswith(".py") for each in found):
        yield from (_keyword(site, each, found) for each in pytest.values("-k") if re.fullmatch(r"\w+", each))
    for pattern in go.values("-run") if go else ():
        names = [each.strip("^$()").partition("/")[0] for each in pattern.split("|")]
        yield from (_go_test(site, each, len(names) == 1) for each in names if re.fullmatch(r"Test\w+", each))


def _node(site: Site, operand: Operand, path: str) -> Ruling:
    ground, name = site.case.after, operand.test[-1]
    claim, dotted = site.claim(name), ".".join(operand.test)
    defined = {
        (full if not unit.snippet else full.rpartition(".")[2]): (unit, each)
        for unit in layers(ground, path)
        for full, each in unit.facts.walk()
        if each.sort in (Sort.FUNCTION, Sort.CLASS)
    }
    planned = name in defined and defined[name][0].snippet
    if dotted in defined or planned:
        unit, definition = defined[name if planned else dotted]
        return held(claim, f"`{path}` has the test `{name}`.", cite_line(ground, unit, definition.line))
    if settled := _planned(site, claim, name, [path]):
        return settled
    owner = defined.get(operand.test[0]) if len(operand.test) > 1 else None
    same = [each for each in defined if each.rpartition(".")[2] == name]
    if why := unreadable(ground, path):
        return unverifiable(claim, f"{why}.")
    if (owner and owner[1].bases and "TestCase" not in str(owner[1].bases)) or (
        not same and any(each.name in (name, operand.test[0], "*") for each in layers(ground, path)[-1].facts.imports)
    ):
        return unverifiable(claim, f"`{path}` does not define `{name}`, but may inherit or import it.")
    near = same or nearest(dotted, [each for each in defined if "test" in each.lower()], cutoff=60)
    meant = near[0].replace(".", "::") if near else ""
    unit, line = (defined[near[0]][0], defined[near[0]][1].line) if near else (layers(ground, path)[-1], 1)
    return violated(
        claim,
        f"`{path}` has no test `{'::'.join(operand.test)}`, and no task adds one.",
        cite_line(ground, unit, line),
        fix=f"The nearest is `{meant}`." if near else "Name a test that is there, or say that this task writes it.",
        edits=site.respelled("::" + "::".join(operand.test), "::" + meant) if len(same) == 1 else (),
        blocking=site.step.purpose.ordered,
    )


def _keyword(site: Site, word: str, paths: list[str]) -> Ruling | None:
    ground, claim = site.case.after, site.claim(word)
    for path in paths:
        for unit in layers(ground, path):
            for name, definition in unit.facts.walk():
                if word.lower() in f"{path} {name}".lower():
                    return held(claim, f"`-k {word}` picks `{name}`.", cite_line(ground, unit, definition.line))
    if settled := _planned(site, claim, word, paths):
        return settled
    if any(
        unreadable(ground, path) or mentions(ground, path, word) or mentions(ground, path, "param") for path in paths
    ):
        return unverifiable(claim, f"No test is named like `{word}`, but a parameter or a mark may be.")
    return violated(
        claim,
        f"`-k {word}` picks no test in `{paths[0]}`, so pytest fails.",
        Output(f"git grep -i {word} -- {' '.join(paths)}", ""),
        fix="Use a part of the name of a test that is there, or that this task writes.",
        blocking=site.step.purpose.ordered,
    )


def _go_test(site: Site, name: str, alone: bool) -> Ruling:
    case, claim = site.case, site.claim(name)
    if hits := case.tree.search(f"func {name}", "*_test.go"):
        return held(claim, f"`-run {name}` picks a test.", hits[0])
    return _planned(site, claim, name, [each for each in case.after.changed_paths() if is_test(each)]) or violated(
        claim,
        f"No test is called `{name}`, and no task adds one. `go test` passes when it has nothing to run.",
        Output(f"git grep 'func {name}' -- '*_test.go'", ""),
        fix="Name a test that is there, or say that this task writes it.",
        blocking=alone and site.step.purpose.ordered,
    )


def _planned(site: Site, claim: Claim, name: str, paths: list[str]) -> Ruling | None:
    """A test that the plan shows or speaks of, or that may be among those that it writes without showing."""
    case = site.case
    for reading in speaking_of(before_and_own(case), name):
        for snippet in (each for each in reading.snippets if each.role is not Role.OLD):
            for at, line in enumerate(snippet.text.split("\n"), snippet.line):
                if (defined := _DEFINITION.match(line)) and name.lower() in defined[1].lower():
                    return held(claim, f"The plan writes `{name}`.", Excerpt(snippet.source, at, line))
        for sentence in (each for each in reading.sentences if name in each.text):
            if not re.search(r"pytest|go test", sentence.text) and any(case.after.changes(each) for each in paths):
                return held(claim, f"The plan writes `{name}`.", Excerpt(reading.packet.source, sentence.line, name))
    for path in paths:
        changes = case.after.changes(path)
        if {each.packet for each in changes} - {each.packet for each in changes if each.snippets}:
            return unverifiable(claim, f"`{name}` may be among the tests that the plan writes in `{path}`.")
    if site.stated or case.packet.native:
        return None
    if not paths and site.step.purpose.fails:
        return unverifiable(claim, f"`{name}` may be the failing test that this task writes.")
    if any(map(_asks_for_tests, (*before_and_own(case), *case.neighbours.finished(), *case.neighbours.unrelated()))):
        return unverifiable(claim, f"`{name}` may be among the tests that the plan asks for without showing them.")
    return None


def _asks_for_tests(reading: Reading) -> bool:
    def asks() -> bool:
        shows = any(re.search(r"\b(?:def test|func Test)", each.text) for each in reading.snippets)
        return not shows and _WRITES_TESTS.search(text_of(reading)) is not None

    return remembered(reading, _asks_for_tests, asks)


RULE = Rule("command-test", "A test that a command picks by name is there when the task is done.", check)
