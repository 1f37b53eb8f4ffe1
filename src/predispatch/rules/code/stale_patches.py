"""A Python test patches a name where it is defined, though the code under test took its own copy at import."""

from collections.abc import Iterator

from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.resolve.evaluate import origin
from predispatch.resolve.sources import cite_line, text_of
from predispatch.resolve.values import Found, Module, Symbol, Unit
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Import, Member, Name
from predispatch.syntax.facts import Sort


def rule_stale_patch(site: Site, call: Call, target: str) -> Ruling | None:
    module, _, name = target.rpartition(".")
    home = site.code.module(site.unit, Import(module, None, 1))
    if not isinstance(home, Module) or site.snippet.text.count(f'.{name}"') != site.snippet.text.count(f'{target}"'):
        return None  # it may be patched in its other places too
    for tested in _tested(site, call):
        if (taken := _early_import(site, tested, name, home)) and not _uses_it_itself(site, home, name):
            user = tested.unit.path or ""
            reason = f"`{user}` imports `{name}` by name, so this patch does not reach `{tested.definition.name}`."
            evidence = cite_line(site.code.ground, *taken)
            fix = f"Patch `{name}` in the module of `{user}`, where it is used."
            return violated(site.claim(target, call.line), reason, evidence, fix=fix, blocking=False)
    return None


def _tested(site: Site, patch: Call) -> Iterator[Symbol]:
    """The project's functions and methods that the patching test calls."""
    facts = site.unit.facts
    tests = (each for _, each in facts.walk() if each.sort is Sort.FUNCTION and each.end_line >= patch.line)
    test = min(tests, key=lambda each: each.end_line, default=None)
    for call in test.calls if test and test.name.startswith("test") else ():
        callee = call.callee if call.line >= patch.line else None
        found = site.code.lookup(site.unit, callee) if isinstance(callee, Name | Member) else None
        symbol = origin(site.code, found.symbols[0], typed=False) if isinstance(found, Found) else None
        if symbol and symbol.definition.sort is Sort.FUNCTION and symbol.unit.facts is not facts:
            yield symbol


def _early_import(site: Site, tested: Symbol, name: str, home: Module) -> tuple[Unit, int] | None:
    """The line at the top of its module, if the function calls the name as that line binds it."""
    callees = (each.callee for each in tested.definition.calls)
    used = next((each for each in callees if isinstance(each, Name) and each.name == name), None)
    found = site.code.lookup(tested.unit, used) if used and tested.unit.path not in (None, home.path) else None
    if not isinstance(found, Found) or _imports_late(site, tested):
        return None
    unit, link = found.symbols[0].unit, found.symbols[0].definition.value
    early = isinstance(link, Import) and link.scope == 0 and link.name == name and unit.path == tested.unit.path
    return (unit, link.line) if isinstance(link, Import) and early else None


def _imports_late(site: Site, tested: Symbol) -> bool:
    """A module that is first imported, or reloaded, under the patch takes the double."""
    late = (each for each in site.unit.facts.imports if each.scope and each.name == tested.definition.name)
    return "reload(" in site.snippet.text or any(late)


def _uses_it_itself(site: Site, home: Module, name: str) -> bool:
    """Then the patch may be meant for that use."""
    lines = (each.lstrip() for each in text_of(site.code.ground, home.path).split("\n") if f"{name}(" in each)
    return any(has_word(name, each) and not each.startswith(("def ", "async def ", "class ")) for each in lines)
