"""Members that are there, but that the code which uses them may not see."""

import posixpath
import re

from predispatch.claims.reading import Reading
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.resolve.values import Found, Symbol, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.prose import naming, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Member, dotted, last_name
from predispatch.syntax.facts import Sort

_OPENS = lazy(r"\b(?:pub|public\w*|expos\w+|export\w*|visib\w+|accessib\w+|private|protected|getter|accessor)\b", re.I)


def rule_privacy(site: Site, member: Member) -> Ruling | None:
    """It only warns: the worker adds one word, and would build the same thing."""
    hidden = _hidden(site, member)
    if hidden is None or "@ts-" in site.lines[max(min(member.line, len(site.lines)) - 2, 0)]:
        return None
    word = "protected" if hidden.definition.heritable else "private"
    reason = f"`{member.name}` is {word} in `{hidden.unit.path}`, and this code is outside its reach."
    claim, fix = site.claim(member.name, member.line), "Use a public member, or add a step that makes this one public."
    finding = Finding(claim, reason, (site.cite(hidden),), fix, slight=True, receiver=last_name(member.owner))

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        named = ((reading, each) for reading in readings for each in naming(reading, member.name))
        return next((said(reading, each) for reading, each in named if _OPENS.search(each.text)), None)

    return decide(site, finding, promise, lambda at: _hidden(at, member) is None)


def _hidden(site: Site, member: Member) -> Symbol | None:
    language = site.unit.facts.language
    found = site.code.lookup(site.unit, member) if language in _OUTSIDE else None
    if not isinstance(found, Found) or found.owner is None:
        return None
    declared = [each for each in found.symbols if not each.definition.assigned]
    # A plan's outline of a type often leaves such words out.
    if not declared or declared[-1].planned or not all(each.unit.path for each in declared):
        return None
    return declared[-1] if all(_OUTSIDE[language](site, member, each) for each in declared) else None


def _outside_class(site: Site, member: Member, symbol: Symbol) -> bool:
    """A class that the snippet shows around the use says more than its file does."""
    path = site.unit.path or ""
    if symbol.definition.public or path.endswith((".js", ".jsx", ".mjs", ".cjs")):
        return False
    around, holder = _class_at(site.unit, member.line), _class_at(symbol.unit, symbol.definition.line)
    if around == holder if around else path in ("", symbol.unit.path):
        return False
    if not symbol.definition.heritable:
        return True
    heirs = (each for unit in (site.unit, *(site.code.layers(path) if path else ())) for each in unit.facts.definitions)
    return dotted(member.owner) not in ("this", "super") and not any(
        each.sort is Sort.CLASS and each.bases for each in heirs
    )


def _class_at(unit: Unit, line: int) -> str:
    classes = (each for each in unit.facts.definitions if each.sort is Sort.CLASS)
    return next((each.name for each in classes if each.line <= line <= each.end_line), "")


def _outside_package(site: Site, member: Member, symbol: Symbol) -> bool:
    here, there = (posixpath.dirname(each.path or "") for each in (site.unit, symbol.unit))
    return (
        bool(site.unit.path)
        and member.name[0].islower()
        and (here != there or site.unit.facts.package.endswith("_test"))
    )


def _outside_module(site: Site, member: Member, symbol: Symbol) -> bool:
    """A module's descendants see all of it. What a trait or an enumeration lists needs no `pub`."""
    kind, (folder, name) = symbol.definition, posixpath.split(symbol.unit.path or "")
    holders = (each for each in symbol.unit.facts.definitions if kind in each.members)
    plain = any(each.sort is Sort.CLASS or (each.sort is Sort.EXTENSION and not each.bases) for each in holders)
    module = folder if name in ("mod.rs", "lib.rs", "main.rs") else posixpath.join(folder, name.removesuffix(".rs"))
    inside = site.unit.path in (None, symbol.unit.path) or (site.unit.path or "").startswith(f"{module}/")
    return plain and not kind.public and not inside


_OUTSIDE = {"typescript": _outside_class, "go": _outside_package, "rust": _outside_module}
