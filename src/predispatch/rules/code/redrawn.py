"""A block that shows a real function only to place an edit in it, and gives it a parameter that nothing speaks of."""

from collections.abc import Iterator

from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.resolve.find import in_file
from predispatch.resolve.language import Signature
from predispatch.resolve.resolver import resolver
from predispatch.resolve.signatures import signature_of, spelled
from predispatch.resolve.values import Symbol, Unit
from predispatch.rules.code.excuses import is_hedged
from predispatch.rules.code.restated import functions_of, lacking
from predispatch.rules.code.site import Site
from predispatch.rules.code.versions import is_sketched
from predispatch.syntax.facts import Definition

_RESHAPES = lazy(r"(?i)\b(?:signatures?|param(?:eter)?s?|arg(?:ument)?s?|accept|pass|inject|thread|take)")


def functions(unit: Unit) -> Iterator[Definition]:
    return (each for _, each in functions_of(unit) if each.parameters and not each.open)


def judge(site: Site, definition: Definition) -> Iterator[Ruling]:
    path, name, shown = site.unit.path or "", definition.name, signature_of(Symbol(site.unit, definition))
    if not is_sketched(shown) or not site.case.tree.is_file(path) or site.garbled(definition.line):
        return
    holder = next(holder for holder, each in functions_of(site.unit) if each is definition)
    versions = in_file(resolver(site.case.before), path, f"{holder}.{name}" if holder else name)
    if len(versions) != 1 or versions[0].planned or versions[0].definition.sort is not definition.sort:
        return
    real, claim = signature_of(versions[0]), site.claim(name, definition.line)
    extra = [each.name for each in lacking(shown, real) if not each.optional]
    if not extra or len(shown.parameters) <= len(real.parameters) or site.case.drift(path):
        return
    if not (_is_meant(site, shown, extra) or is_hedged(site, claim)):
        reason = f"`{name}` is shown with `{extra[0]}`, but it is `{name}({spelled(real)})`, and no step changes that."
        fix = "Show it as it is, or say that the parameter is new and update its callers."
        yield violated(claim, reason, site.cite(real.symbol), fix=fix, blocking=False)


def _is_meant(site: Site, shown: Signature, extra: list[str]) -> bool:
    """The body uses the parameter, a comment stands by it, or the task speaks of it or of what the function takes."""
    definition = shown.symbol.definition
    lines = site.lines[max(definition.line - 2, 0) : definition.end_line]
    own = [each for each in lines if any(has_word(name, each) for name in extra)]
    if len(own) > len(extra) or any("#" in each or "//" in each for each in own):
        return True
    sentences = site.case.reading.sentences
    if any(has_word(name, each.text) for each in sentences for name in extra):
        return True
    about = (each.text for each in sentences if has_word(definition.name, each.text))
    return any(map(_RESHAPES.search, (site.snippet.lead, *lines[:1], *about)))
