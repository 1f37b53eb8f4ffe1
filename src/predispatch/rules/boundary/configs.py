"""Which type a goal means by "the config"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from predispatch.claims.file_names import is_test
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Type
from predispatch.rules.case import Case
from predispatch.rules.names.lookup import packet_files
from predispatch.rules.names.owners import types_called
from predispatch.syntax.facts import TYPES
from predispatch.syntax.languages import language_of, pathspecs

CONFIG_TYPE = lazy(r"\w*(?:Config|Configuration|Settings|Options)")

_DECLARED = lazy(r"\b(?:class|struct|interface|type) (\w+)")


def config_types(case: Case, decided_by: Sequence[str]) -> list[Type]:
    path = next(iter(decided_by), None)
    groups = (
        [kind for title in titles[:20] for kind in types_called(case, title, path)]
        for titles in _titles(case, decided_by)
    )
    return next(filter(None, groups), [])


def _titles(case: Case, decided_by: Sequence[str]) -> Iterator[list[str]]:
    """Best first: the types in the deciding files, those that the packet or its files name, or the only one."""
    code = resolver(case.before)
    units = (
        unit for path in decided_by if language_of(path) and code.ground.is_file(path) for unit in code.layers(path)
    )
    defined = [each.name for unit in units for each in unit.facts.definitions if each.sort in TYPES]
    yield _configs(defined) or defined
    yield _configs(re.findall(r"\b[A-Z]\w++", case.packet.text))
    used: list[str] = []
    for path in case.found(packet_files):
        with suppress(OutOfReach):
            used += re.findall(r"\b[A-Z]\w++", code.ground.text(path))
    yield _configs(used)
    hits = (
        hit for stem in ("Config", "Settings") for hit in case.tree.search(stem, *pathspecs()) if not is_test(hit.path)
    )
    anywhere = _configs([found[1] for hit in hits if (found := _DECLARED.search(hit.excerpt))])
    yield anywhere if len(anywhere) == 1 else []


def _configs(names: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if CONFIG_TYPE.fullmatch(name)]
