"""A summary of the interfaces that a task builds on shows only what is there, or what another task makes."""

from collections.abc import Iterator

from predispatch.claims.names.shown import find_shown
from predispatch.core.change import Role
from predispatch.core.ruling import Ruling, violated
from predispatch.core.text import has_word
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.code.prose import makes, naming
from predispatch.rules.code.site import Site
from predispatch.rules.code.unheard import NOT_DOCS, binds, is_telling, quotes_other_code
from predispatch.rules.names.lookup import not_found
from predispatch.syntax.facts import TYPES, Definition, Sort

_SORTS = (Sort.FUNCTION, Sort.ALIAS, *TYPES)


def rule_summaries(case: Case, said: set[str]) -> Iterator[Ruling]:
    """`said` are the names that have a finding already."""
    starts = {block.line + 1 for block in case.reading.blocks if "interfaces" in block.tags}
    for snippet in (each for each in case.reading.snippets if each.line in starts and each.role is Role.OLD):
        code = resolver(case.before)
        if not (unit := code.snippet(snippet)):
            continue
        site = Site(case, code, unit, snippet)
        # One that is put in a file is for the rules on names.
        said.update(each.name for each in case.found(find_shown))
        for each in (*(each for _, each in unit.facts.walk()), *unit.facts.loose):
            if each.sort in _SORTS and each.name not in said and is_telling(each.name) and _is_invented(site, each):
                said.add(each.name)
                yield violated(
                    site.claim(each.name, each.line),
                    f"`{each.name}` is shown as being there, but no code has it, and no task makes it.",
                    not_found(each.name),
                    fix="Quote the code as it is, or add a step that makes it.",
                    blocking=False,
                )


def _is_invented(site: Site, shown: Definition) -> bool:
    case, name = site.case, shown.name
    if case.tree.has_word(name, *NOT_DOCS):
        return False
    if quotes_other_code(site, shown.line):
        return False
    if any(has_word(name, each.packet.text) for each in (*site.readings[1:], *case.neighbours.finished())):
        return False
    own = (case.reading, *case.neighbours.shared())
    new = (each for reading in own for each in reading.snippets if each.role is Role.NEW and name in each.text)
    made = any(makes(each, name, False) for reading in own for each in naming(reading, name))
    return not made and not any(binds(site, each, name) for each in new)
