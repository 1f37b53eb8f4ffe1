"""Packages that a block needs although it shows no import, since it uses a name that by custom is theirs."""

from collections.abc import Iterator

from predispatch.claims.customary import CUSTOMARY
from predispatch.core.text import has_word
from predispatch.rules.code.site import Site
from predispatch.rules.toolchain.plan_text import before_and_own, speaking_of
from predispatch.syntax.expressions import Call, Import, Member, Name
from predispatch.syntax.languages import pathspecs


def implied_imports(site: Site) -> Iterator[tuple[str, Import]]:
    """Each such name with the import that it lacks, at its first use."""
    facts = site.unit.facts
    customary = {
        name: module for name, module in CUSTOMARY.get(facts.language, {}).items() if name in site.snippet.text
    }
    for use in sorted(facts.uses, key=lambda each: each.line) if customary else ():
        head = use.owner if isinstance(use, Member) else use.callee
        name = head.name if isinstance(head, Name) else ""
        if name in customary and not (facts.language == "go" and isinstance(use, Call)):
            module = customary.pop(name)
            if not any(name in scope.names for scope in facts.scopes):
                yield name, Import(module, None, use.line)


def may_be_another(site: Site, name: str) -> bool:
    """Whether the project's code uses the name already, or the plan gets it from somewhere."""
    case, language = site.case, site.unit.facts.language
    hits = case.tree.search(name, *pathspecs(language), word=True)
    if any(
        f"{name}{mark}" in each.excerpt
        for each in hits
        for mark in "(."
        if not each.excerpt.lstrip().startswith(("#", "//", "*"))
    ):
        return True
    shown = (each for reading in speaking_of(before_and_own(case), name.lower()) for each in reading.snippets)
    units = (site.code.snippet(each) for each in shown if has_word(name, each.text))
    return any(name in scope.names for unit in units if unit for scope in unit.facts.scopes)
