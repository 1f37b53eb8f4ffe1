"""What TypeScript brings in with `import type` is gone when the code runs."""

from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.resolve.values import Unit
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import fence_dialect
from predispatch.syntax.references import Reference, references

_CLAUSE = lazy(r"\bimport (type )?\{([^{}]*+)\}")


def types_as_values(unit: Unit) -> Iterator[Reference]:
    """The first use as a value of each name that the snippet binds only by such an import."""
    facts, snippet = unit.facts, unit.snippet
    if facts.language != "typescript" or snippet is None or facts.errors or "type " not in snippet.text:
        return
    listed = ((bool(each[1]), item.split()) for each in _CLAUSE.finditer(snippet.text) for item in each[2].split(","))
    names = {item[-1] for every, item in listed if item and (every or (item[0] == "type" and len(item) > 1))}
    for name in list(names):
        if [each.sort for scope in facts.scopes for each in scope.names.get(name, ())] != [Sort.IMPORT]:
            names.remove(name)
    dialect = fence_dialect(snippet.language, unit.path)
    for use in references(snippet.text, dialect, names.__contains__) if names and dialect else ():
        if not use.typed and (use.called or use.qualifies):
            names.remove(use.name)
            yield use


def rule_type_as_value(site: Site, use: Reference) -> Iterator[Ruling]:
    """It only warns: the compiler tells the worker what to change."""
    if not site.unit.facts.guarded(use.line):
        imported = site.claim(use.name, site.unit.facts.scopes[0].names[use.name][0].line)
        yield violated(
            site.claim(use.name, use.line),
            f"`{use.name}` is imported only as a type, and is used as a value.",
            Excerpt(site.snippet.source, imported.line, imported.quote),
            fix=f"Import `{use.name}` without `type`.",
            blocking=False,
        )
