"""Each first-party import resolves: the module, and each name taken from it."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.core.ruling import Ruling, unverifiable
from predispatch.resolve.values import Foreign, Found, Lookup, Missing, Module, Unit
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.findings import made_later
from predispatch.rules.code.site import Site, rule_on
from predispatch.syntax.expressions import Import
from predispatch.syntax.languages import language_of


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _imports, _judge)


def _imports(unit: Unit) -> Iterator[Import]:
    return iter(unit.facts.imports)


def _judge(site: Site, imported: Import) -> Iterator[Ruling]:
    def look(at: Site) -> Lookup:
        return at.code.lookup(at.unit, imported)

    module = site.code.module(site.unit, imported)
    whole = isinstance(module, Missing) or imported.name in (None, "*")
    subject = imported.module if whole else _bound_name(site, imported)
    line = _line_of_module(site, imported) if isinstance(module, Missing) else imported.line
    claim = site.claim(subject, line)
    if isinstance(module, Foreign):
        ruling = (
            made_later(site, site.claim(imported.module, line), partial(_is_ours, imported))
            if _may_be_made(site, imported)
            else None
        )
    elif isinstance(look(site), Missing) and (other := _resolves_from(site, imported)):
        ruling = unverifiable(claim, f"It resolves only if this code goes in `{other}`.")
    else:
        ruling = rule_name(site, claim, look)
    if ruling:
        yield ruling


def _may_be_made(site: Site, imported: Import) -> bool:
    """A Python module at the top looks just like a library."""
    return site.unit.facts.language == "python" and imported.module.partition(".")[0] not in sys.stdlib_module_names


def _is_ours(imported: Import, site: Site) -> bool:
    return isinstance(site.code.module(site.unit, imported), Module)


def _bound_name(site: Site, imported: Import) -> str:
    """A default import is known by the name that it is given."""
    names = site.unit.facts.scopes[imported.scope].names if imported.name == "default" else {}
    return next((name for name, named in names.items() if named[0].value is imported), imported.name or "")


def _line_of_module(site: Site, imported: Import) -> int:
    """An import of several lines has the module on its first, or in TypeScript on its last."""
    step = 1 if site.unit.facts.language == "typescript" else -1
    lines = range(imported.line, len(site.lines) + 1 if step > 0 else 0, step)
    return next((line for line in lines[:100] if imported.module in site.lines[line - 1]), imported.line)


def _resolves_from(site: Site, imported: Import) -> str | None:
    """A snippet's file is often a guess, so a relative import is tried from the packet's other files too."""
    if (
        not imported.module.startswith((".", "super", "self", "crate"))
        or site.snippet.path in site.snippet.text[:300].split()
    ):
        return None
    paths = dict.fromkeys(each.path for each in site.case.reading.changes if each.path != site.unit.path)
    for path in (each for each in paths if language_of(each) == site.unit.facts.language):
        if isinstance(site.code.lookup(replace(site.unit, path=path), imported), Found | Module):
            return path
    return None


RULE = Rule("import", "An import names a module that exists, and a name that it has.", check)
