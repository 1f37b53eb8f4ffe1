"""What a test patches or spies on by a string exists."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.values import Instance, Lookup, Missing, Module, Type, Unit, Unknown, options_of
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.in_passing import noting, rule_in_passing
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site, rule_on
from predispatch.rules.code.stale_patches import rule_stale_patch
from predispatch.rules.code.stubs import Stub, stubs
from predispatch.rules.code.undefined import free_names
from predispatch.syntax.expressions import Call, Expression, Import, Literal, dotted
from predispatch.syntax.languages import language_of

_BY_PATH = lazy(r"(?:\w+\.)*(?:(?:mock\w*\.|^)patch(?:\.dict|\.multiple)?|monkeypatch\.(?:setattr|delattr))")
_BY_OWNER = lazy(r"(?:\w+\.)*(?:patch\.object|monkeypatch\.(?:setattr|delattr)|mocker\.spy|(?:vi|jest)\.spyOn)")
_MODULE = lazy(r"(?:vi|jest)\.(?:mock|doMock)")
_DOTTED = lazy(r"[A-Za-z_]\w*(?:\.\w+)+")


def check(case: Case) -> Iterator[Ruling]:
    said: set[str] = set()
    yield from noting(rule_on(case, _patches, _judge), said)
    yield from rule_in_passing(case, _patches, _judge, said)
    yield from rule_on(case, stubs, _judge_stub)


def _patches(unit: Unit) -> Iterator[Call]:
    calls = (each for each in unit.facts.uses if isinstance(each, Call) and each.arguments)
    # With these, a target that is missing is made.
    return (each for each in calls if not any(argument.name in ("create", "raising") for argument in each.arguments))


def _judge(site: Site, call: Call) -> Iterator[Ruling]:
    callee, (first, second, *_) = dotted(call), (*call.arguments, None)
    target = first.value.string if isinstance(first.value, Literal) else None
    name = second.value.string if second and isinstance(second.value, Literal) else None
    if target and _DOTTED.fullmatch(target) and _BY_PATH.fullmatch(callee) and site.unit.facts.language == "python":
        ruling = rule_name(site, site.claim(target, first.line), partial(_by_path, target))
        if ruling and ruling.status is Status.HELD:
            ruling = rule_stale_patch(site, call, target) or ruling
    elif target and _MODULE.fullmatch(callee) and not _is_virtual(call):
        ruling = rule_name(site, site.claim(target, first.line), partial(_module, target))
    elif second and name and not target and _BY_OWNER.fullmatch(callee):
        ruling = rule_name(site, site.claim(name, second.line), partial(_by_owner, first.value, name))
    else:
        return
    if ruling:
        yield ruling


def _judge_stub(site: Site, stub: Stub) -> Iterator[Ruling]:
    """A mock takes any name, so the test runs. But the method that the code calls is then not the one stubbed."""

    def look(at: Site) -> Lookup:
        made = at.code.settle(_by_path(stub.target, at))
        return at.code.member(Instance(made.symbols), stub.name) if isinstance(made, Type) else Unknown("not a class")

    ruling = rule_name(site, site.claim(stub.name, stub.line), look)
    if ruling and ruling.status is Status.VIOLATED:
        yield replace(ruling, blocking=False)


def _is_virtual(call: Call) -> bool:
    return len(call.arguments) > 2


def _module(target: str, site: Site) -> Lookup:
    answer = site.code.module(site.unit, Import(target, None, 1))
    # A runner lets such a mock pass, and then the real module runs. A plan that copies it makes nothing worse.
    if isinstance(answer, Missing) and any(
        "mock(" in each.excerpt for each in site.code.ground.search(target) if language_of(each.path)
    ):
        return Unknown(f"there is no module `{target}`, but existing tests mock it too")
    return answer


def _by_owner(owner: Expression, name: str, site: Site) -> Lookup:
    return _unless_brought_in(site, site.code.member(site.code.value(site.unit, owner), name))


def _unless_brought_in(site: Site, answer: Lookup) -> Lookup:
    """A test patches a name where it is used, and the code that comes to use it seldom shows its import."""
    if not isinstance(answer, Missing) or not isinstance(answer.owner, Module) or answer.owner.language != "python":
        return answer
    name, path = answer.name, answer.owner.path
    for reading in (each for each in site.readings if path in each.changed_paths):
        code = (each for each in reading.snippets if each.role is Role.NEW and not is_test_code(each.text))
        units = (site.code.snippet(each) for each in code if each.path == path or is_guessed(each))
        used = any(use.name == name for unit in units if unit for use in free_names(unit, broken=True))
        told = (each for each in naming(reading, name) if "patch" not in each.text and "mock" not in each.text.lower())
        if used or any(told):
            return Unknown(f"`{path}` has no `{name}` yet, but the plan may bring it in to use it there")
    return answer


def _by_path(target: str, site: Site) -> Lookup:
    head, *rest = target.split(".")
    code, unit = site.code, site.unit
    answer = code.module(unit, Import(f"{head}.{rest[0]}", None, 1)) if len(rest) > 1 else Missing(target)
    if isinstance(answer, Missing):
        answer = code.module(unit, Import(head, None, 1))
    else:
        rest = rest[1:]
    for part in rest:
        if isinstance(answer, Missing):
            break
        owner = code.settle(answer)
        answer = code.member(owner, part)
        # `patch` lets a builtin be replaced in any module.
        if isinstance(answer, Missing) and isinstance(options_of(owner)[0], Module):
            answer = code.language("python").builtin(unit, part) or answer
    return _unless_brought_in(site, answer)


RULE = Rule("mock-target", "What a test patches by name exists.", check)
