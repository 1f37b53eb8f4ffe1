"""A type that a summary of interfaces quotes from a file has the members shown. No use is seen to fail, so it warns."""

import re
from collections.abc import Iterator

from predispatch.claims.names.shown import find_shown
from predispatch.core.change import Role
from predispatch.core.near import did_you_mean
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.resolve.find import in_file, type_of
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Instance, Missing, Symbol
from predispatch.rules.case import Case
from predispatch.rules.code.promises import touches
from predispatch.rules.code.prose import makes, naming
from predispatch.rules.code.restated import is_to_come
from predispatch.rules.code.site import Site
from predispatch.rules.code.unheard import is_telling
from predispatch.rules.names.lookup import is_sighted
from predispatch.syntax.expressions import Call, Expression, Literal, Member, dotted, last_name
from predispatch.syntax.facts import TYPES, Definition, Sort

_CONSTRUCTORS = ("__init__", "constructor", "new")
_PLAIN = ("str", "int", "float", "bool", "string", "number", "boolean", "String")
_OPTIONAL = lazy(r"(?:pub |readonly )?\w++(?:\?: .*|: (?:Optional\[.*|Option<.*|.* \| (?:None|null|undefined)))")
_MAY_SAY_SO = lazy(r"(?i)\?|option|none|null|undefined|\bany\b|\.\.\.")


def rule_summed_members(case: Case) -> Iterator[Ruling]:
    quoted = {each.snippet: each.path for each in case.found(find_shown) if each.snippet.role is Role.OLD}
    for snippet, path in quoted.items():
        code = resolver(case.before)
        if not path or not case.tree.is_file(path) or case.drift(path) or not (unit := code.snippet(snippet)):
            continue
        site = Site(case, code, unit, snippet)
        for shown in (each for each in unit.facts.definitions if each.sort in (*TYPES, Sort.EXTENSION)):
            real = [each for each in in_file(code, path, shown.name) if each.definition.sort in TYPES]
            if len(real) == 1 and not real[0].planned:
                yield from filter(None, (_judge(site, real[0], each) for each in shown.members))


def _judge(site: Site, real: Symbol, shown: Definition) -> Ruling | None:
    name, title, code = shown.name, real.definition.name, site.code
    if name in _CONSTRUCTORS or site.garbled(shown.line) or _may_come(site, real, shown):
        return None
    owner = type_of(code, real)
    answers = (
        code.member(each, name, called=called) for each in (owner, Instance(owner.symbols)) for called in (False, True)
    )
    claim, fix = site.claim(name, shown.line), "Quote the type as it is."
    if all(isinstance(each, Missing) for each in answers):
        if shown.sort is Sort.FUNCTION and is_telling(name) and not is_sighted(site.case, name):
            return None  # said by the rule on imports
        fix = f"{did_you_mean(name, members_of(code, owner).named)} {fix}".lstrip()
        reason = f"`{title}` is shown with `{name}`, which it does not have."
        return violated(claim, reason, site.cite(real), fix=fix, blocking=False)
    field = next((each for each in real.definition.members if each.name == name and each.sort is Sort.FIELD), None)
    if field is None or shown.sort is not Sort.FIELD:
        return None
    evidence = site.cite(Symbol(real.unit, field))
    if pair := _differ(_default(shown.value), _default(field.value)):
        reason = f"`{title}.{name}` is shown as `{pair[0]}`, but it is `{pair[1]}`."
    elif shown.annotated and _may_be_absent(evidence.excerpt) and not _MAY_SAY_SO.search(claim.quote):
        reason = f"`{title}.{name}` is shown as always having a value, but it may have none."
    elif _may_be_absent(claim.quote) and _is_plain(field, evidence.excerpt):
        reason = f"`{title}.{name}` is shown as one that may have no value, but it always has one."
    else:
        return None
    return violated(claim, reason, evidence, fix=fix, blocking=False)


def _may_be_absent(line: str) -> bool:
    return _OPTIONAL.fullmatch(re.split(r" = |#|//", line.strip(), maxsplit=1)[0].rstrip(" ;,")) is not None


def _is_plain(field: Definition, line: str) -> bool:
    """An alias may allow for no value without saying so."""
    return last_name(field.type) in _PLAIN and not _MAY_SAY_SO.search(line)


def _default(value: Expression) -> Expression:
    """`Field(default=3)` and `field(default=3)` stand for `3`."""
    if isinstance(value, Call) and last_name(value) in ("Field", "field"):
        return next((each.value for each in value.arguments if each.name in (None, "default")), None)
    return value


def _differ(shown: Expression, real: Expression) -> tuple[str, str] | None:
    """Two members of one enumeration, two truth values or two whole numbers. Other defaults have too many spellings."""
    if isinstance(shown, Member) and isinstance(real, Member) and dotted(shown.owner) == dotted(real.owner):
        return (dotted(shown), dotted(real)) if shown.name != real.name else None
    if isinstance(shown, Literal) and isinstance(real, Literal):
        texts = {shown.text.lower(), real.text.lower()}
        plain = texts == {"true", "false"} or (len(texts) == 2 and all(map(str.isdigit, texts)))
        return (shown.text, real.text) if plain else None
    return None


def _may_come(site: Site, real: Symbol, shown: Definition) -> bool:
    """A summary also shows what this task, or an earlier one, is to make."""
    own, *earlier = site.readings
    paths = (real.unit.path or "",)
    if is_to_come(site, shown.line):
        return True
    if any(touches(each, paths) and has_word(shown.name, each.packet.text) for each in earlier):
        return True
    return touches(own, paths) and any(makes(each, shown.name, True) for each in naming(own, shown.name))
