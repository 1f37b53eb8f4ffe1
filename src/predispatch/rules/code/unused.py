"""Go does not compile a file with an import, or a function with a variable, that is never used.

These only warn: the compiler names the line, and the worker drops it.
"""

from collections.abc import Iterator

from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.core.text import has_word
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.site import Site, sites
from predispatch.rules.code.undefined import free_names, leaves_out
from predispatch.syntax.expressions import Import
from predispatch.syntax.facts import Definition, Sort
from predispatch.syntax.references import references


def check(case: Case) -> Iterator[Ruling]:
    if not any(each.language.startswith("go") for each in case.reading.snippets):
        return
    for site in sites(case):
        if site.unit.facts.language == "go" and not site.unit.facts.errors and not leaves_out(site):
            yield from _imports(site)
            yield from _variables(site)


def _imports(site: Site) -> Iterator[Ruling]:
    facts, path, ground = site.unit.facts, site.unit.path, site.code.ground
    if not facts.package or not facts.definitions or path is None or ground.origin(path) is not None:
        return
    if any(
        each.snippet and each.snippet != site.snippet and each.facts.package for each in site.code.layers(path)[-1:]
    ):
        return  # it may show the head of the file again, with only what is added
    rest = [each.text for each in site.case.reading.snippets if each != site.snippet and each.path in (None, path)]
    for name, (bound, *_) in facts.scopes[0].names.items():
        if not isinstance(bound.value, Import) or name == "C" or any(f"{name}." in each for each in rest):
            continue
        module = bound.value.module
        if any(references(site.snippet.text, "go", name.__eq__)) or not name.isidentifier():
            continue
        # A library's package may have another name than its path gives.
        if "." not in module.partition("/")[0] or not any(_unexplained(site)):
            yield _ruling(site, module, bound, f"`{module}` is imported and not used, so `{path}` does not compile.")


def _unexplained(site: Site) -> Iterator[str]:
    go = site.code.language("go")
    return (
        each.name for each in free_names(site.unit) if each.qualifies and not go.top(site.unit, 0, each.name, False)
    )


def _variables(site: Site) -> Iterator[Ruling]:
    facts = site.unit.facts
    functions = [
        each for each in facts.definitions if each.sort in (Sort.FUNCTION, Sort.EXTENSION) and each.name != "_"
    ]
    declared = (named[0] for scope in facts.scopes[1:] for named in scope.names.values())
    for local in (each for each in declared if each.sort is Sort.VARIABLE and each.at and each.name != "_"):
        around = next((each for each in functions if each.line <= local.line <= each.end_line), None)
        if around is None or "const " in "".join(site.lines[around.line : local.line]):
            continue
        after = "\n".join(site.lines[local.line - 1 : around.end_line]).partition(local.name)[2]
        comments = [line for line in site.lines[local.line : around.end_line] if line.strip()][-2:-1]
        if not has_word(local.name, after) and not any(each.lstrip().startswith("//") for each in comments):
            reason = f"`{local.name}` is declared and not used, so the code does not compile."
            yield _ruling(site, local.name, local, reason)


def _ruling(site: Site, subject: str, bound: Definition, reason: str) -> Ruling:
    claim = site.claim(subject, bound.line)
    shown = Excerpt(site.snippet.source, claim.line, claim.quote)
    return violated(claim, reason, shown, fix=f"Use `{subject}`, or drop it.", blocking=False)


RULE = Rule("unused", "Go code uses each import and each variable that it declares.", check)
