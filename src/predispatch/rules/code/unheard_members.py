"""Members that a block uses, that cannot be resolved, and that neither the tree nor the plan has anywhere else.

What is not resolved is not proven wrong, so these only warn.
"""

import posixpath
import re

from predispatch.claims.reading import Reading
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.ground.evidence import presence
from predispatch.packet.whole import FORMAT as DESIGN
from predispatch.resolve.habits import SEVERAL_WORDS
from predispatch.resolve.owned import is_own
from predispatch.resolve.values import Unknown
from predispatch.rules.code.call_doubts import among_stand_ins
from predispatch.rules.code.excuses import is_hedged
from predispatch.rules.code.prose import makes, naming
from predispatch.rules.code.site import Site
from predispatch.rules.names.lines import declared, is_comment, may_define
from predispatch.rules.names.lookup import is_sighted, not_found, unsearched
from predispatch.syntax.expressions import Member, dotted, last_name
from predispatch.syntax.facts import Sort

_LOOSE = lazy(r"\b(?:example|depends on|your)\b", re.I)


def rule_unheard_member(site: Site, member: Member) -> Ruling | None:
    """For a member of something whose type is not known, or one that an assignment would add."""
    name, claim = member.name, site.claim(member.name, member.line)
    inside = dotted(member.owner) in ("self", "this", "cls")
    if inside and _is_no_field(site, member) and not (_is_repeated(site, member) or is_hedged(site, claim)):
        reason = f"No struct beside the files that the plan names has a field `{name}`."
        fix = f"Use a field that is there, or add a step that defines `{name}`."
        return violated(claim, reason, presence(site.case.tree, site.unit.path or ""), fix=fix, blocking=False)
    if not SEVERAL_WORDS.search(name) or (inside and (name, last_name(member.owner)) in site.assigned):
        return None
    if (inside or _is_a_design(site)) and not _changes_old_code(site):
        return None
    if site.unit.facts.guarded(member.line, last_name(member.owner)) or not _is_unheard(site, claim):
        return None
    if _is_repeated(site, member) or _is_read_back(site, name) or not is_own(site.code, site.unit, member):
        return None
    reason = f"No code in the repository has `{name}`, and no step adds it."
    fix = f"Check what `{dotted(member.owner)}` has, or add a step that defines `{name}`."
    return violated(claim, reason, not_found(name), fix=fix, blocking=False)


def _is_repeated(site: Site, member: Member) -> bool:
    uses = site.unit.facts.uses
    return any(isinstance(each, Member) and each.name == member.name and each.line < member.line for each in uses)


def _is_no_field(site: Site, member: Member) -> bool:
    """Rust inherits no fields, so whichever type a method is for, the files around it must have the field."""
    name, path = member.name, site.unit.path or ""
    if site.unit.facts.language != "rust" or member.called or not name.isidentifier() or not _changes_old_code(site):
        return False
    if site.garbled(member.line, name) or not isinstance(site.code.value(site.unit, member.owner), Unknown):
        return False
    around = {posixpath.join(posixpath.dirname(each), "*.rs") for each in (path, *site.code.context)}
    paths = {each.path for each in site.case.tree.search(f"{name}:", *sorted(around))}
    units = [layer for each in sorted(paths) for layer in site.code.layers(each)]
    if any(each.name == name and each.sort is Sort.FIELD for unit in units for _, each in unit.facts.walk()):
        return False
    shown = (each.text for reading in _family(site) for each in reading.snippets if name in each.text)
    declares = any(re.search(rf"(?m)(?:^|pub |{{ )[ \t]*{name}: ", each) for each in shown)
    return not declares and not any(makes(each, name, False) for said in _family(site) for each in naming(said, name))


def _is_a_design(site: Site) -> bool:
    """It leaves helpers to whoever plans the work. So does the code in a plan's preamble or notes."""
    return site.case.packet.format == DESIGN or site.case.reading.shared


def _changes_old_code(site: Site) -> bool:
    path = site.unit.path
    return path is not None and site.case.tree.is_file(path)


def _is_unheard(site: Site, claim: Claim) -> bool:
    name, line, case = claim.subject, site.own_line(claim), site.case
    if site.garbled(line, name) or any(_introduces(site, each, name) for each in _family(site)):
        return False
    if any(
        name in each.text for each in case.reading.snippets if each.line < site.snippet.line and each.role is Role.NEW
    ):
        return False  # said once for a task
    if is_sighted(case, name) or unsearched(case.tree):
        return False
    if any(is_comment(each) and _LOOSE.search(each) for each in site.lines[max(line - 5, 0) : line]):
        return False
    return not (is_hedged(site, claim) or among_stand_ins(site, line))


def _family(site: Site) -> tuple[Reading, ...]:
    neighbours = site.case.neighbours
    return (*site.readings, *neighbours.shared(), *neighbours.finished(), *site.others)


def _introduces(site: Site, reading: Reading, name: str) -> bool:
    if name not in reading.packet.text and not reading.shared:
        return False
    if any(_binds(site, each, name) for each in reading.snippets if name in each.text):
        return True
    return any(naming(reading, name))  # the rules on prose have their own say


def _binds(site: Site, snippet: Snippet, name: str) -> bool:
    unit = site.code.snippet(snippet)
    if unit and any(name in scope.names for scope in unit.facts.scopes):
        return True
    lines = [each for each in snippet.text.split("\n") if has_word(name, each)]
    if unit is None or any(map(is_comment, lines)):
        return bool(lines)
    if unit.facts.errors:
        return any(may_define(name, each) or re.match(r"\s*(?:import|from|use) ", each) for each in lines)
    named = (*(each for _, each in unit.facts.walk()), *unit.facts.loose)
    keyed = any(re.search(rf"(?<![\w.]){name}[\"']?\??[:=]", each) or name in declared(each) for each in lines)
    return keyed or any(each.name == name for each in named)


def _is_read_back(site: Site, name: str) -> bool:
    """What the plan both sets and reads is an attribute of its own."""
    units = (site.code.snippet(each) for reading in _family(site) for each in reading.snippets if name in each.text)
    uses = (use for each in units if each for use in each.facts.uses)
    return len({each.stored for each in uses if isinstance(each, Member) and each.name == name}) > 1
