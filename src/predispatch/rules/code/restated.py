"""A function that a plan quotes as it is now is like the real one. No call is seen to fail, so it warns."""

import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_test
from predispatch.core.change import Role
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.resolve.find import by_name, in_file
from predispatch.resolve.habits import SEVERAL_WORDS
from predispatch.resolve.language import Signature
from predispatch.resolve.resolver import resolver
from predispatch.resolve.signatures import signature_of, spelled
from predispatch.resolve.values import Symbol, Unit
from predispatch.rules.case import Case
from predispatch.rules.code.excuses import is_hedged
from predispatch.rules.code.promises import touches
from predispatch.rules.code.prose import naming
from predispatch.rules.code.results import other_result
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import ANY_MORE, Definition, Parameter, Sort

_TO_COME = lazy(r"\b(?:new|after|will|target|planned|to (?:be|add|create)|(?:plan|task|phase) \d)", re.I)


def check(case: Case) -> Iterator[Ruling]:
    for snippet in (each for each in case.reading.snippets if each.role is Role.OLD and "(" in each.text):
        code = resolver(case.before)
        if unit := code.snippet(snippet):
            site = Site(case, code, unit, snippet)
            yield from filter(None, (_judge(site, *each) or _judge_result(site, *each) for each in functions_of(unit)))


def functions_of(unit: Unit) -> Iterator[tuple[str, Definition]]:
    """Each with the name of its type, where that is shown."""
    named = dict.fromkeys(unit.facts.loose, "") | {each: name.rpartition(".")[0] for name, each in unit.facts.walk()}
    return ((holder, each) for each, holder in named.items() if each.sort is Sort.FUNCTION)


def _real(site: Site, holder: str, name: str) -> list[Symbol]:
    """In the block's file, or else wherever a name that few would give twice is."""
    code, path, language = site.code, site.unit.path, site.unit.facts.language
    dotted = f"{holder}.{name}" if holder else name
    found = in_file(code, path, dotted) if path else []
    # A block with imports is a module, and another module may well have a function of the same name.
    if not found and (holder or (SEVERAL_WORDS.search(name.strip("_")) and not site.unit.facts.imports)):
        found = [each for each in by_name(code, dotted, language) if not is_test(each.unit.path or "")]
    return [each for each in found if each.definition.sort is Sort.FUNCTION]


def lacking(these: Signature, those: Signature) -> list[Parameter]:
    """The parameters of one that the other has under no like name."""
    if those.open or any(each.passing in ANY_MORE for each in those.parameters):
        return []
    names = [_plain(each.name) for each in those.parameters]
    named = (each for each in these.parameters if each.passing not in ANY_MORE and each.name.isidentifier())
    return [each for each in named if not any(_plain(each.name) in name or name in _plain(each.name) for name in names)]


def _plain(name: str) -> str:
    return name.replace("_", "").lower() if name.isidentifier() else ""


def _judge(site: Site, holder: str, definition: Definition) -> Ruling | None:
    """A quote may leave parameters out, or call them otherwise. It cannot have more of them."""
    name, shown = definition.name, signature_of(Symbol(site.unit, definition))
    if not shown.parameters or site.garbled(definition.line):
        return None
    every = list(map(signature_of, _real(site, holder, name)))
    if not every or not all(_invents(shown, each) for each in every):
        return None
    real, claim = every[0], site.claim(name, definition.line)
    extra = lacking(shown, real)[0].name
    if _may_come(site, definition, real, extra) or is_hedged(site, claim):
        return None
    reason = f"`{name}` is shown with `{extra}`, but it is `{name}({spelled(real)})`."
    return violated(claim, reason, site.cite(real.symbol), fix="Quote it as it is.", blocking=False)


def _judge_result(site: Site, holder: str, definition: Definition) -> Ruling | None:
    name, shown = definition.name, Symbol(site.unit, definition)
    every = _real(site, holder, name) if definition.type and not site.garbled(definition.line) else []
    strays = [None if each.planned else other_result(site.code, shown, each) for each in every]
    if not every or not all(strays):
        return None
    claim = site.claim(name, definition.line)
    if _may_come(site, definition, signature_of(every[0]), name) or is_hedged(site, claim):
        return None
    reason = f"`{name}` is shown as giving `{strays[0]}`, which it does not give."
    return violated(claim, reason, site.cite(every[0]), fix="Quote it as it is.", blocking=False)


def _invents(shown: Signature, real: Signature) -> bool:
    """Only in Python does a caller use a parameter's name."""
    by_keyword = shown.symbol.unit.facts.language == "python"
    return bool(lacking(shown, real)) and (by_keyword or len(shown.parameters) > len(real.parameters))


def is_to_come(site: Site, line: int) -> bool:
    """Whether what stands above a quoted line, or a comment beside it, says that it is yet to be written."""
    above = (each for each in site.lines[:line] if each.lstrip().startswith(("#", "//")))
    beside = re.split(r" (?:#|//) ", site.lines[line - 1], maxsplit=1)[1:]
    return any(map(_TO_COME.search, (site.snippet.lead, *above, *beside)))


def _may_come(site: Site, shown: Definition, real: Signature, parameter: str) -> bool:
    """A summary of interfaces also shows what this packet, or an earlier one, is to make."""
    path = real.symbol.unit.path or ""
    if site.case.drift(path) or is_to_come(site, shown.line):
        return True
    own, *earlier = site.readings
    adds = touches(own, (path,)) and any(naming(own, parameter))
    return adds or any(touches(each, (path,)) or any(naming(each, shown.name)) for each in earlier)
