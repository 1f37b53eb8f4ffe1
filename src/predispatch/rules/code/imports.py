"""Each first-party import resolves: the module, and each name taken from it."""

import posixpath
import sys
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.file_names import language_family
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, unverifiable
from predispatch.core.secrets import mask
from predispatch.core.text import clip, words
from predispatch.resolve.values import Foreign, Lookup, Missing, Module, Unit
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.findings import made_later
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.illustrated import rule_illustrated
from predispatch.rules.code.in_passing import noting, rule_in_passing
from predispatch.rules.code.outside import is_library, is_placeholder, maker_of
from predispatch.rules.code.site import Site, rule_on
from predispatch.rules.code.standard_names import rule_standard_name
from predispatch.rules.code.summaries import rule_summaries
from predispatch.rules.code.type_imports import rule_type_as_value, types_as_values
from predispatch.rules.code.undefined import free_names, rule_undefined
from predispatch.rules.code.unheard import rule_unheard
from predispatch.syntax.expressions import Import

_ASSETS = (".css", ".scss", ".sass", ".less", ".svg", ".png", ".jpg", ".webp")
_ENDINGS = ("", ".py", ".ts", ".tsx", ".js", ".jsx")
_NOT_PARSED = words("java kotlin scala swift ruby php csharp c gdscript elixir dart lua zig haskell clojure objc")


def check(case: Case) -> Iterator[Ruling]:
    said: set[str] = set()
    yield from noting(rule_on(case, _imports, _judge), said)
    yield from noting(rule_on(case, free_names, rule_undefined), said)
    yield from rule_in_passing(case, _imports, _judge, said)
    yield from noting(rule_unheard(case, said), said)
    yield from rule_summaries(case, said)
    yield from rule_illustrated(case, _imports, _judge)
    yield from rule_on(case, types_as_values, rule_type_as_value)
    for each in case.reading.snippets:
        if each.role is Role.NEW and language_family(each.language) in _NOT_PARSED and each.text.strip():
            quote = clip(mask(each.text.strip().partition("\n")[0][:2000]))
            claim = Claim(subject=each.path or each.language, line=each.line, quote=quote)
            yield unverifiable(claim, f"Code in `{each.language}` is not parsed, so nothing in this block was checked.")


def _imports(unit: Unit) -> Iterator[Import]:
    return iter(unit.facts.imports)


def _judge(site: Site, imported: Import) -> Iterator[Ruling]:
    def look(at: Site) -> Lookup:
        return at.code.lookup(at.unit, imported)

    module = site.code.module(site.unit, imported)
    if isinstance(module, Missing):
        # A Rust path is cut where it goes wrong, since several imports may share that part.
        path = "".join(imported.module.partition(f"::{module.name}")[:2])
        claim = site.claim(path, _line_of_module(site, path, imported.line))
    else:
        claim = site.claim(
            imported.module if imported.name in (None, "*") else _bound_name(site, imported), imported.line
        )
    if isinstance(module, Missing) and (maker := maker_of(site, module.path)):
        yield unverifiable(claim, f"There is no module `{module.name}` yet, but the plan may make it.", maker)
    elif isinstance(module, Missing) and _stands_in(site, module):
        yield unverifiable(claim, f"There is no module `{module.name}`, but its name reads as a placeholder.")
    elif ruling := _of_a_library(site, imported) if isinstance(module, Foreign) else rule_name(site, claim, look):
        yield replace(ruling, blocking=False) if ruling.blocking and _is_unsure(site, imported, module) else ruling


def _stands_in(site: Site, module: Missing) -> bool:
    """A module that another task makes is meant to the letter, whatever it is called."""
    name = posixpath.basename(module.path).partition(".")[0]
    if site.case.packet.native or not is_placeholder(module.name.replace(".", "/")):
        return False
    return not any(name in path for path in site.other_changes)


def _is_unsure(site: Site, imported: Import, module: Lookup) -> bool:
    """Whether a module's absence may do no harm, or may not be what the plan means."""
    if not isinstance(module, Missing) or module.owner is not None:
        return False
    # No compiler or test runner looks for a style sheet or a picture, so one may come a task later.
    if module.path.endswith(_ASSETS) and module.path in site.other_changes:
        return True
    return _starts_elsewhere(site, imported)


def _starts_elsewhere(site: Site, imported: Import) -> bool:
    """A relative import leads to something from another folder, and the file of this block is only a guess."""
    if not imported.module.startswith(".") or not is_guessed(site.snippet):
        return False
    tail = imported.module.lstrip("./")
    tail = tail.replace(".", "/") if site.unit.facts.language == "python" else tail.removesuffix(".js")
    # A file does not import the folder that it is in by that folder's name.
    adrift = site.snippet.path is None or posixpath.dirname(site.snippet.path).endswith(f"/{tail}")
    return adrift and any(site.code.ground.named(tail + ending) for ending in _ENDINGS)


def _of_a_library(site: Site, imported: Import) -> Ruling | None:
    return (rule_standard_name if site.unit.facts.language == "typescript" else _not_a_library)(site, imported)


def _not_a_library(site: Site, imported: Import) -> Ruling | None:
    """A Python module at the top that is not there yet looks just like a library."""
    top = imported.module.partition(".")[0]
    if site.unit.facts.language != "python" or top in sys.stdlib_module_names:
        return None
    early = made_later(
        site,
        site.claim(imported.module, imported.line),
        lambda path: top in path.removesuffix(".py").split("/"),
        lambda other: isinstance(other.code.module(other.unit, imported), Module),
    )
    return None if early is None or is_library(site, top) else early


def _bound_name(site: Site, imported: Import) -> str:
    """A default import is known by the name that it is given."""
    names = site.unit.facts.scopes[imported.scope].names if imported.name == "default" else {}
    return next((name for name, named in names.items() if named[0].value is imported), imported.name or "")


def _line_of_module(site: Site, module: str, start: int) -> int:
    """An import of several lines has the module on its first, or in TypeScript on its last."""
    step = 1 if site.unit.facts.language == "typescript" else -1
    lines = range(min(start, len(site.lines)), len(site.lines) + 1 if step > 0 else 0, step)
    return next((line for line in lines[:100] if module in site.lines[line - 1]), start)


RULE = Rule("import", "An import names a module that exists, and a name that it has.", check)
